"""A seated player's moves, and the list of those that are open. Both ask the same questions."""

from msgspec.structs import replace

from croupier.rules import money, tournament_tables
from croupier.rules.frozen import PlayerId
from croupier.rules.game import Context, Outcome
from croupier.rules.games.poker import betting, clocks, dealer, events, stacks
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker.dealer import PokerOutcome
from croupier.rules.games.poker.state import Entrant, PokerState, PokerTable, Stack
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerAction, PokerPlay


def deal(table: PokerTable, player: PlayerId, context: Context) -> PokerOutcome:
    if reason := _no_deal(table):
        raise Refusal(*reason)
    return dealer.deal(table, context, player)


def listed(table: PokerTable, player: PlayerId, balance: int) -> list[PokerAction]:
    state = table.state
    stack, hand = state.stack_of(player), state.hand
    actions: list[PokerAction]
    sitting: PokerAction = {"Action": "sitIn" if stack.is_out else "sitOut", "Min": None, "Max": None}
    if hand and hand.turn is not None and hand.entrants[hand.turn].seat.player == player:
        open_ = betting.choices(hand, hand.entrants[hand.turn], table.options)
        actions = [{"Action": "call" if open_.to_call else "check", "Min": None, "Max": None}]
        if open_.no_raise is None:
            actions.append({"Action": open_.raise_name, "Min": open_.least, "Max": open_.most})
        if open_.all_in:
            actions.append({"Action": "allIn", "Min": None, "Max": None})
        return [*actions, {"Action": "fold", "Min": None, "Max": None}, sitting]
    chips, holds_cards = _standing(state, stack)
    actions = [] if _no_deal(table) else [{"Action": "deal", "Min": None, "Max": None}]
    if table.options.showdown == "muck" and not _no_show(table, player):
        actions.append({"Action": "show", "Min": None, "Max": None})
    if chips or holds_cards:
        actions.append(sitting)
    if not holds_cards and table.tournament is None:
        least, most = stacks.top_up_limits(table.options, chips)
        if least <= min(most, balance):
            actions.append({"Action": "topUp", "Min": least, "Max": min(most, balance)})
    return actions


def entrant_of(state: PokerState, player: PlayerId) -> Entrant | None:
    """The seated player's part in the hand in play."""
    hand = state.live_hand
    for entrant in hand.entrants if hand else ():
        if entrant.seat.player == player and not entrant.left:
            return entrant
    return None


def _standing(state: PokerState, stack: Stack) -> tuple[int, bool]:
    """The player's chips outside the pot, and whether they hold a live hand."""
    entrant = entrant_of(state, stack.player)
    return (stack.coins, False) if entrant is None else (stack.coins + entrant.behind, not entrant.folded)


def play(table: PokerTable, player: PlayerId, action: PokerPlay, coins: int | None, context: Context) -> PokerOutcome:
    state, hand = table.state, table.state.hand
    if hand is None or hand.turn is None:
        raise Refusal("no_hand", "No hand is in play; deal starts one")
    index, seat = hand.turn, hand.entrants[hand.turn].seat
    if seat.player != player:
        raise Refusal("not_your_turn", f"It is not your turn; the player in seat {seat.number} is to act")
    played = hands.play(hand, index, action, coins, table.options, context.now)
    told = [events.played(played, index, "Player")] if context.with_events else []
    before = state.stack_of(player)
    stack = clocks.charged(table, hand, before, context.now) if table.options.time_bank_seconds else before
    if stack.timeouts or stack is not before:
        state = stacks.with_stack(state, replace(stack, timeouts=0))
        told += events.time_bank(table.options, stack) if stack != before else []
    return dealer.after_play(table, state, played, context, told)


def show(table: PokerTable, player: PlayerId) -> PokerOutcome:
    if reason := _no_show(table, player):
        raise Refusal("cannot_show", reason)
    assert table.state.hand
    index = table.state.hand.index_of(player)
    assert index is not None
    hand = table.state.hand.with_entrant(index, showed=True)
    told = (events.moved(player, hand.id, "show"), events.revealed(hand, index))
    return Outcome(replace(table.state, hand=hand), events=told, amended=dealer.round_of(hand))


def _no_show(table: PokerTable, player: PlayerId) -> str | None:
    if table.options.showdown != "muck":
        return "Cards can be shown by choice only at a table with showdown=muck"
    hand = table.state.hand
    if hand is None or hand.turn is not None or (index := hand.index_of(player)) is None:
        return "You can show your cards from the end of a hand that you were dealt into until the next deal"
    entrant = hand.entrants[index]
    if entrant.showed or (hand.showdown and not (entrant.folded or entrant.mucked)):
        return "Your cards are shown already"
    return None


def _no_deal(table: PokerTable) -> tuple[str, str] | None:
    if table.state.live_hand:
        return "hand_in_play", "A hand is in play; the next can be dealt when it ends"
    if len(stacks.ready(table.options, table.state)) < 2:
        return "not_enough_players", "A hand needs two players who have chips and are not sitting out"
    return None


def sit_out(table: PokerTable, player: PlayerId, out: bool, context: Context) -> PokerOutcome:
    """Takes effect from the next deal. An empty stack is out already."""
    stack = table.state.stack_of(player)
    if not any(_standing(table.state, stack)):
        if out or table.tournament:
            return Outcome(table.state)
        raise Refusal("empty_stack", f"Your stack is empty; top up by at least {table.options.min_buy_in} first")
    if stack.is_out == out:
        return Outcome(table.state)
    state = stacks.with_stack(table.state, stacks.sat_out(table, replace(stack, timeouts=0), out))
    return dealer.step(table, state, context.now, [events.moved(player, None, "sitOut" if out else "sitIn")])


def top_up(table: PokerTable, player: PlayerId, coins: int, context: Context) -> PokerOutcome:
    tournament_tables.require_none(table, "chips cannot be bought there")
    stack = table.state.stack_of(player)
    chips, holds_cards = _standing(table.state, stack)
    if holds_cards:
        raise Refusal("hand_in_play", "You hold a live hand; top up once you have folded or it has ended")
    least, most = stacks.top_up_limits(table.options, chips)
    if most < least:
        raise Refusal("bad_amount", f"Your stack has reached the most buy-in of {table.options.max_buy_in}")
    if not least <= coins <= most:
        raise Refusal("bad_amount", f"A top-up of your stack of {chips} must be from {least} to {most}")
    balance = context.balances[stack.player]
    if coins > balance:
        raise Refusal("insufficient_balance", f"A balance of {balance} does not cover a top-up of {coins}")
    state = stacks.with_stack(table.state, replace(stack, coins=stack.coins + coins))
    told = [events.moved(player, None, "topUp", coins, stack=chips + coins)]
    return dealer.step(table, state, context.now, told, money.stake(stack.player, coins, None, "BuyIn"))
