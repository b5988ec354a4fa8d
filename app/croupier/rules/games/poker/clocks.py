"""The turn clock with its time bank, and the wait for the next deal."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.game import Context
from croupier.rules.games.poker import betting, dealer, events, stacks
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker.dealer import PokerOutcome
from croupier.rules.games.poker.state import Entrant, Hand, PokerTable, Stack
from croupier.rules.table import PATIENCE

_TIMEOUTS_TO_SIT_OUT = 2
_UNATTENDED_DEAL: Millis = 1000


def alarm(table: PokerTable) -> Millis | None:
    state, options, hand = table.state, table.options, table.state.hand
    if hand is None or hand.turn is None:
        return None if state.ready_since is None else state.ready_since + _wait_to_deal(table)
    if table.tournament and state.stack_of(hand.entrants[hand.turn].seat.player).away:
        return hand.turn_since
    deadline = table.turn_deadline(hand.turn_since, others_wait=True)
    if deadline is None or not options.time_bank_seconds:
        return deadline
    return deadline + stacks.bank_left(options, state.stack_of(hand.entrants[hand.turn].seat.player)) * 1000


def _wait_to_deal(table: PokerTable) -> Millis:
    """A tournament must end, so its hands come even where people are meant to ask for them."""
    if table.options.auto_deal_seconds:
        return table.options.auto_deal_seconds * 1000
    is_attended = any(not table.state.stack_of(player).away for player in table.people)
    return PATIENCE if is_attended else _UNATTENDED_DEAL


def charged(table: PokerTable, hand: Hand, stack: Stack, now: Millis) -> Stack:
    """The stack of the player to act, less each second of the time bank that they have begun."""
    deadline = table.turn_deadline(hand.turn_since, others_wait=True)
    if deadline is None or now <= deadline:
        return stack
    begun = (now - deadline + 999) // 1000
    return replace(stack, bank_used=min(stack.bank_used + begun, table.options.time_bank_seconds))


def default_action(hand: Hand, entrant: Entrant) -> str:
    return "fold" if betting.to_call(hand, entrant) else "check"


def tick(table: PokerTable, context: Context) -> PokerOutcome:
    state, options, hand = table.state, table.options, table.state.hand
    if hand is None or hand.turn is None:
        if dealer.deals_itself(table, state):
            return dealer.deal(table, context)
        return dealer.step(table, state, context.now, [events.NO_DEAL])
    index, entrant = hand.turn, hand.entrants[hand.turn]
    before = state.stack_of(entrant.seat.player)
    if before.away:
        hand = hands.play(hand, index, "fold", None, options, context.now)
        return dealer.after_play(table, state, hand, context, [events.played(hand, index, "House")])
    stack = charged(table, hand, before, context.now)
    if stack.bankroll is None:
        stack = replace(stack, timeouts=stack.timeouts + 1)
        stack = stacks.sat_out(table, stack, stack.is_out or stack.timeouts >= _TIMEOUTS_TO_SIT_OUT)
    hand = hands.play(hand, index, default_action(hand, entrant), None, options, context.now)
    told = [events.played(hand, index, "Clock")]
    if stack.bank_used != before.bank_used:
        told += events.time_bank(options, stack)
    if stack.is_out and not before.is_out:
        told.append(events.moved(stack.player, None, "sitOut", by="Clock"))
    return dealer.after_play(table, stacks.with_stack(state, stack), hand, context, told)
