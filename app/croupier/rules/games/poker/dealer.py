"""Hand after hand: sitting down and leaving, dealing, paying out, and the clocks."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.events import Event
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Outcome, Result, Round
from croupier.rules.games.poker import betting, button, events, missed_blinds, stacks
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker.state import Entrant, Hand, PokerState, PokerTable, Stack
from croupier.rules.money import Transfer
from croupier.rules.table import Seat

PokerOutcome = Outcome[PokerState]

_TIMEOUTS_TO_SIT_OUT = 2


def sit(table: PokerTable, seat: Seat, buy_in: int | None, context: Context) -> PokerOutcome:
    balance = context.balances[seat.player]
    coins = stacks.checked_buy_in(table.options, buy_in, balance)
    new = Stack(seat.player, coins, bankroll=None if seat.bot_style is None else balance - coins)
    new, leavers = missed_blinds.recall(table.state, seat, new, context.now)
    others, place = table.state.stacks, table.seats.index(seat)
    state = replace(table.state, stacks=(*others[:place], new, *others[place:]), leavers=leavers)
    told = [events.bought_in(seat.player, coins)]
    return step(table, state, context.now, told, money.stake(seat.player, coins, None, "BuyIn"))


def leave(table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
    state, player = table.state, seat.player
    coins = state.stack_of(player).coins
    others = tuple(stack for stack in state.stacks if stack.player != player)
    state = replace(state, stacks=others, leavers=missed_blinds.remember(state, seat, context.now))
    hand = state.hand
    index = None if hand is None else hand.index_of(player)
    if hand is None or index is None:
        return step(table, state, context.now, events.cashed_out(player, coins), *_cash_out(seat, coins))
    entrant = hand.entrants[index]
    hand = replace(
        hand, entrants=tuple(replace(each, left=True) if each is entrant else each for each in hand.entrants)
    )
    if hand.turn is None:
        state = replace(state, hand=hand)
        return step(table, state, context.now, events.cashed_out(player, coins), *_cash_out(seat, coins))
    coins += entrant.behind
    told = events.cashed_out(player, coins)
    if entrant.can_bet:
        hand = hands.play(hand, index, "fold", None, table.options.big_blind, context.now)
        told.insert(0, events.played(hand, index, "House"))
    return _after_play(table, state, hand, context, told, *_cash_out(seat, coins))


def _cash_out(seat: Seat, coins: int) -> list[Transfer]:
    return [money.release(seat.player, coins, None, "CashOut")] if coins else []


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
    if state.hand is None:
        positions = button.first_positions(table.seats[0].number, ready)
    else:
        positions = button.next_positions(state.hand.positions, ready)
    state = replace(state, stacks=tuple(dealt))
    state, missed = missed_blinds.move_big_blind(state, table.seats, ready, positions.big_blind, context.now)
    hand = hands.start(table, positions, players, missed, context.now)
    if context.with_events:
        told += [events.bought_in(rebuy.player, rebuy.to_table) for rebuy in rebuys]
        told += events.dealt(hand)
    return replace(_after_play(table, state, hand, context, told, *rebuys), started=True, drew=True)


def with_button_moved(table: PokerTable, hands_played: int) -> PokerState:
    """A new table's state, as if that many hands had moved the button and no chips."""
    if not hands_played:
        return table.state
    ready = tuple([seat.number for seat in table.seats])
    positions = button.first_positions(ready[0], ready)
    for _ in range((hands_played - 1) % len(ready)):
        positions = button.next_positions(positions, ready)
    return replace(table.state, hand=Hand(0, table.chance, False, "", positions, ()))


def _recounted(stack: Stack, context: Context) -> Stack:
    """The ledger has the last word on a bot's bankroll, so that a rebuy never overdraws it."""
    return stack if stack.bankroll is None else replace(stack, bankroll=context.balances[stack.player])


def play(table: PokerTable, hand: Hand, index: int, action: str, coins: int | None, context: Context) -> PokerOutcome:
    state = table.state
    stack = state.stack_of(hand.entrants[index].seat.player)
    if stack.timeouts:
        state = stacks.with_stack(state, replace(stack, timeouts=0))
    hand = hands.play(hand, index, action, coins, table.options.big_blind, context.now)
    told = [events.played(hand, index, "Player")] if context.with_events else []
    return _after_play(table, state, hand, context, told)


def _after_play(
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
    by_seat = sorted(hand.entrants, key=lambda entrant: entrant.seat.number)
    finished = Round(hand.id, tuple(Result(entrant.seat, entrant.win) for entrant in by_seat), hand)
    state = PokerState(paid, hand, None, state.leavers)
    return replace(step(table, state, context.now, all_told, *transfers, *payouts), finished=finished)


def step(
    table: PokerTable, state: PokerState, now: Millis, told: Sequence[Event], *transfers: Transfer
) -> PokerOutcome:
    """Starts or stops the wait for the next deal, as the new state calls for."""
    if not _deals_itself(table, state):
        state = replace(state, ready_since=None)
    elif state.ready_since is None:
        state = replace(state, ready_since=now)
    return Outcome(state, transfers, events=tuple(told))


def _deals_itself(table: PokerTable, state: PokerState) -> bool:
    """Absent people sit out before long, so bots alone never keep a table going."""
    if not table.options.auto_deal_seconds or state.live_hand:
        return False
    ready = stacks.ready(table.options, state)
    return len(ready) > 1 and (table.attended or any(stack.bankroll is None for stack in ready))


def alarm(table: PokerTable) -> Millis | None:
    state = table.state
    if hand := state.live_hand:
        return table.turn_deadline(hand.turn_since, others_wait=True)
    return None if state.ready_since is None else state.ready_since + table.options.auto_deal_seconds * 1000


def default_action(hand: Hand, entrant: Entrant) -> str:
    return "fold" if betting.to_call(hand, entrant) else "check"


def tick(table: PokerTable, context: Context) -> PokerOutcome:
    state, hand = table.state, table.state.hand
    if hand is None or hand.turn is None:
        if _deals_itself(table, state):
            return deal(table, context)
        return step(table, state, context.now, [events.NO_DEAL])
    index, entrant = hand.turn, hand.entrants[hand.turn]
    hand = hands.play(hand, index, default_action(hand, entrant), None, table.options.big_blind, context.now)
    told = [events.played(hand, index, "Clock")]
    stack = state.stack_of(entrant.seat.player)
    if stack.bankroll is None:
        timeouts = stack.timeouts + 1
        sitting_out = stack.sitting_out or timeouts >= _TIMEOUTS_TO_SIT_OUT
        state = stacks.with_stack(state, replace(stack, timeouts=timeouts, sitting_out=sitting_out))
        if sitting_out and not stack.sitting_out:
            told.append(events.moved(stack.player, None, "sitOut", by="Clock"))
    return _after_play(table, state, hand, context, told)
