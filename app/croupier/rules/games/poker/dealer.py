"""Hand after hand: sitting down and leaving, dealing, paying out, and the clocks."""

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.frozen import Millis
from croupier.rules.game import Context, Outcome, Result, Round
from croupier.rules.games.poker import betting, button, missed_blinds, stacks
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
    return step(table, state, context.now, money.stake(seat.player, coins, None, "BuyIn"))


def leave(table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
    state, player = table.state, seat.player
    coins = state.stack_of(player).coins
    others = tuple(stack for stack in state.stacks if stack.player != player)
    state = replace(state, stacks=others, leavers=missed_blinds.remember(state, seat, context.now))
    hand = state.hand
    index = None if hand is None else hand.index_of(player)
    if hand is None or index is None:
        return step(table, state, context.now, *_cash_out(seat, coins))
    entrant = hand.entrants[index]
    hand = replace(
        hand, entrants=tuple(replace(each, left=True) if each is entrant else each for each in hand.entrants)
    )
    if hand.turn is None:
        return step(table, replace(state, hand=hand), context.now, *_cash_out(seat, coins))
    if entrant.can_bet:
        hand = hands.play(hand, index, "fold", None, table.options.big_blind, context.now)
    return _after_play(table, state, hand, context.now, *_cash_out(seat, coins + entrant.behind))


def _cash_out(seat: Seat, coins: int) -> list[Transfer]:
    return [money.release(seat.player, coins, None, "CashOut")] if coins else []


def deal(table: PokerTable, context: Context) -> PokerOutcome:
    options = table.options
    state = replace(table.state, stacks=tuple(_recounted(stack, context) for stack in table.state.stacks))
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
    if len(players) < 2:
        return step(table, state, context.now)
    ready = [entrant.seat.number for entrant in players]
    if state.hand is None:
        positions = button.first_positions(table.seats[0].number, ready)
    else:
        positions = button.next_positions(state.hand.positions, ready)
    state = replace(state, stacks=tuple(dealt))
    state, missed = missed_blinds.move_big_blind(state, table.seats, ready, positions.big_blind, context.now)
    hand = hands.start(table, positions, players, missed, context.now)
    return replace(_after_play(table, state, hand, context.now, *rebuys), started=True, drew=True)


def _recounted(stack: Stack, context: Context) -> Stack:
    """The ledger has the last word on a bot's bankroll, so that a rebuy never overdraws it."""
    return stack if stack.bankroll is None else replace(stack, bankroll=context.balances[stack.player])


def play(table: PokerTable, hand: Hand, index: int, action: str, coins: int | None, now: Millis) -> PokerOutcome:
    state = table.state
    stack = state.stack_of(hand.entrants[index].seat.player)
    if stack.timeouts:
        state = stacks.with_stack(state, replace(stack, timeouts=0))
    return _after_play(table, state, hands.play(hand, index, action, coins, table.options.big_blind, now), now)


def _after_play(table: PokerTable, state: PokerState, hand: Hand, now: Millis, *transfers: Transfer) -> PokerOutcome:
    if hand.turn is not None:
        return Outcome(PokerState(state.stacks, hand, None, state.leavers), transfers)
    kept = {entrant.seat.player: entrant.behind + entrant.won for entrant in hand.entrants if not entrant.left}
    paid = tuple(replace(stack, coins=stack.coins + kept.get(stack.player, 0)) for stack in state.stacks)
    payouts = [
        money.release(entrant.seat.player, entrant.won + entrant.returned, hand.id, "Payout")
        for entrant in hand.entrants
        if entrant.left and entrant.won + entrant.returned
    ]
    by_seat = sorted(hand.entrants, key=lambda entrant: entrant.seat.number)
    finished = Round(hand.id, tuple(Result(entrant.seat, entrant.win) for entrant in by_seat), hand)
    state = PokerState(paid, hand, None, state.leavers)
    return replace(step(table, state, now, *transfers, *payouts), finished=finished)


def step(table: PokerTable, state: PokerState, now: Millis, *transfers: Transfer) -> PokerOutcome:
    """Starts or stops the wait for the next deal, as the new state calls for."""
    if not _deals_itself(table, state):
        state = replace(state, ready_since=None)
    elif state.ready_since is None:
        state = replace(state, ready_since=now)
    return Outcome(state, transfers)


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


def tick(table: PokerTable, context: Context) -> PokerOutcome:
    state, hand = table.state, table.state.hand
    if hand is None or hand.turn is None:
        return deal(table, context) if _deals_itself(table, state) else step(table, state, context.now)
    entrant = hand.entrants[hand.turn]
    stack = state.stack_of(entrant.seat.player)
    if stack.bankroll is None:
        timeouts = stack.timeouts + 1
        sitting_out = stack.sitting_out or timeouts >= _TIMEOUTS_TO_SIT_OUT
        state = stacks.with_stack(state, replace(stack, timeouts=timeouts, sitting_out=sitting_out))
    action = "fold" if betting.to_call(hand, entrant) else "check"
    hand = hands.play(hand, hand.turn, action, None, table.options.big_blind, context.now)
    return _after_play(table, state, hand, context.now)
