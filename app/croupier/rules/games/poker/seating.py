"""Sitting down with chips, and leaving with them."""

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.game import Context
from croupier.rules.games.poker import clocks, dealer, events, leavers, stacks
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker.dealer import PokerOutcome
from croupier.rules.games.poker.state import PokerTable, Stack
from croupier.rules.table import Seat


def buy_in(table: PokerTable, seat: Seat, asked: int | None, context: Context) -> PokerOutcome:
    options, state, balance, now = table.options, table.state, context.balances[seat.player], context.now
    leaver = leavers.find(options, state, seat.player, now)
    coins = stacks.checked_buy_in(options, asked, balance, leavers.must_bring(options, state, leaver, now))
    # Whoever helps to start a game joins no round of blinds that is under way.
    posts = options.newcomers == "post" and state.hand is not None and len(state.stacks) > 1
    stack = Stack(seat.player, coins, bankroll=None if seat.bot_style is None else balance - coins, owes_blind=posts)
    if leaver:
        stack = leavers.recalled(stack, seat, leaver, now)
    return sit(table, seat, stack, context)


def sit(table: PokerTable, seat: Seat, stack: Stack, context: Context) -> PokerOutcome:
    options, state, place = table.options, table.state, table.seats.index(seat)
    others = tuple([each for each in leavers.recent(options, state, context.now) if each.player != seat.player])
    state = replace(state, stacks=(*state.stacks[:place], stack, *state.stacks[place:]), leavers=others)
    told = [events.bought_in(seat.player, stack.coins), *events.time_bank(options, stack)]
    if stack.away:
        told.append(events.moved(seat.player, None, "sitOut", by="House"))
    return dealer.step(table, state, context.now, told, money.stake(seat.player, stack.coins, None, "BuyIn"))


def leave(table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
    state, player, hand = table.state, seat.player, table.state.hand
    index = None if hand is None else hand.index_of(player)
    coins = state.stack_of(player).coins
    if hand is not None and index is not None:
        coins += 0 if hand.turn is None else hand.entrants[index].behind
        if hand.turn == index:
            state = stacks.with_stack(state, clocks.charged(table, hand, state.stack_of(player), context.now))
        hand = hand.with_entrant(index, left=True)
    remembered = () if table.tournament else leavers.with_leaver(table.options, state, seat, coins, context.now)
    others = tuple(stack for stack in state.stacks if stack.player != player)
    state = replace(state, stacks=others, hand=hand, leavers=remembered)
    told = events.cashed_out(player, coins)
    cash_out = [money.release(player, coins, None, "CashOut")] if coins else []
    if hand is None or index is None or hand.turn is None:
        return dealer.step(table, state, context.now, told, *cash_out)
    if hand.entrants[index].can_bet:
        hand = hands.play(hand, index, "fold", None, table.options, context.now)
        told.insert(0, events.played(hand, index, "House"))
    return dealer.after_play(table, state, hand, context, told, *cash_out)
