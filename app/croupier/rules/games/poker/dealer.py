"""Hand after hand: dealing, and paying out."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.events import Event
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Outcome, Result, Round
from croupier.rules.games.poker import button, events, leavers, missed_blinds, stacks
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker.state import Entrant, Hand, PokerState, PokerTable, Stack
from croupier.rules.money import Transfer

PokerOutcome = Outcome[PokerState]


def deal(table: PokerTable, context: Context, asked_by: PlayerId | None = None) -> PokerOutcome:
    options = table.options
    state = replace(table.state, stacks=tuple([_recounted(stack, context) for stack in table.state.stacks]))
    players: list[Entrant] = []
    rebuys: list[Transfer] = []
    dealt: list[Stack] = []
    for seat, stack in zip(table.seats, state.stacks, strict=True):
        if stacks.is_ready(options, stack):
            rebuy = stacks.bot_rebuy(options, stack)
            players.append(Entrant(seat, stack.coins + rebuy))
            stack = replace(stack, coins=0, bankroll=stack.bankroll and stack.bankroll - rebuy)
            if rebuy:
                rebuys.append(money.stake(seat.player, rebuy, None, "BuyIn"))
        dealt.append(stack)
    round_id = table.coming_round if len(players) > 1 else None
    told = [] if asked_by is None else [events.moved(asked_by, round_id, "deal")]
    if round_id is None:
        return step(table, state, context.now, [*told, events.NO_DEAL])
    ready = tuple([entrant.seat.number for entrant in players])
    last = None if state.hand is None else state.hand.positions
    positions = button.positions(options, last, table.seats[0].number, ready)
    state = replace(state, stacks=tuple(dealt))
    state, missed = missed_blinds.move_big_blind(table, state, ready, positions.big_blind, context.now)
    hand = hands.start(table, positions, players, missed, context.now)
    if context.with_events:
        told += [events.bought_in(rebuy.player, rebuy.to_table) for rebuy in rebuys]
        told += events.dealt(hand, options)
    return replace(after_play(table, state, hand, context, told, *rebuys), started=True, drew=True)


def with_button_moved(table: PokerTable, hands_played: int) -> PokerState:
    """A new table's state, as if that many hands had moved the button and no chips."""
    if not hands_played:
        return table.state
    ready = tuple([seat.number for seat in table.seats])
    positions = button.positions(table.options, None, ready[0], ready)
    for _ in range((hands_played - 1) % len(ready)):
        positions = button.positions(table.options, positions, ready[0], ready)
    return replace(table.state, hand=Hand(0, table.chance, False, "", positions, ()))


def _recounted(stack: Stack, context: Context) -> Stack:
    """The ledger has the last word on a bot's bankroll, so that a rebuy never overdraws it."""
    return stack if stack.bankroll is None else replace(stack, bankroll=context.balances[stack.player])


def after_play(
    table: PokerTable, state: PokerState, hand: Hand, context: Context, told: list[Event], *transfers: Transfer
) -> PokerOutcome:
    all_told = (*told, *events.followed(table.state.live_hand, hand)) if context.with_events else ()
    if hand.turn is not None:
        return Outcome(PokerState(state.stacks, hand, None, state.leavers), transfers, events=all_told)
    kept = {entrant.seat.player: entrant.behind + entrant.won for entrant in hand.entrants if not entrant.left}
    paid = tuple([replace(stack, coins=stack.coins + kept.get(stack.player, 0)) for stack in state.stacks])
    payouts = [
        money.release(entrant.seat.player, entrant.won + entrant.returned, hand.id, "Payout")
        for entrant in hand.entrants
        if entrant.left and entrant.won + entrant.returned
    ]
    state = PokerState(paid, hand, None, leavers.with_winnings(state.leavers, hand) if payouts else state.leavers)
    return replace(step(table, state, context.now, all_told, *transfers, *payouts), finished=round_of(hand))


def round_of(hand: Hand) -> Round[Hand]:
    by_seat = sorted(hand.entrants, key=lambda entrant: entrant.seat.number)
    return Round(hand.id, tuple([Result(entrant.seat, entrant.win) for entrant in by_seat]), hand)


def step(
    table: PokerTable, state: PokerState, now: Millis, told: Sequence[Event], *transfers: Transfer
) -> PokerOutcome:
    """Starts or stops the wait for the next deal, as the new state calls for."""
    if not deals_itself(table, state):
        state = replace(state, ready_since=None)
    elif state.ready_since is None:
        state = replace(state, ready_since=now)
    return Outcome(state, transfers, events=tuple(told))


def deals_itself(table: PokerTable, state: PokerState) -> bool:
    """Absent people sit out before long, so bots alone never keep a table going."""
    if not (table.options.auto_deal_seconds or table.tournament) or state.live_hand:
        return False
    ready = stacks.ready(table.options, state)
    return len(ready) > 1 and (table.attended or any(stack.bankroll is None for stack in ready))
