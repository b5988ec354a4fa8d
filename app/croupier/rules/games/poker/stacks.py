"""Chips between hands: buying in, topping up, and who is ready to be dealt in."""

from msgspec.structs import replace

from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import PokerState, PokerTable, Stack
from croupier.rules.refusal import Refusal

_USUAL_BIG_BLINDS = 100
_BOT_REBUYS_BELOW_BIG_BLINDS = 10


def usual_buy_in(options: PokerOptions, balance: int) -> int:
    return max(options.min_buy_in, min(_USUAL_BIG_BLINDS * options.big_blind, options.max_buy_in, balance))


def checked_buy_in(options: PokerOptions, asked: int | None, balance: int, left_with: int) -> int:
    """`left_with` is a stack that must come back, even if it is over the most buy-in."""
    coins = max(usual_buy_in(options, balance), left_with) if asked is None else asked
    least, most = max(options.min_buy_in, left_with), max(options.max_buy_in, left_with)
    if coins < left_with == least:
        raise Refusal("bad_amount", f"You left this table lately with {left_with}, and must bring at least that back")
    if not least <= coins <= most:
        raise Refusal("bad_amount", f"The buy-in at this table is from {least} to {most}")
    if coins > balance:
        limits = f"you must bring back the {least} that you left with"
        limits = limits if least == left_with else f"this table takes from {least} to {most}"
        raise Refusal("insufficient_balance", f"A balance of {balance} does not cover a buy-in of {coins}; {limits}")
    return coins


def top_up_limits(options: PokerOptions, chips: int) -> tuple[int, int]:
    """What the table lets a player add to `chips`. An empty stack buys in afresh."""
    return 1 if chips else options.min_buy_in, options.max_buy_in - chips


def bot_rebuy(options: PokerOptions, stack: Stack) -> int:
    """What the next deal will add to a bot's short stack."""
    short = min(options.min_buy_in, _BOT_REBUYS_BELOW_BIG_BLINDS * options.big_blind)
    if stack.bankroll is None or stack.coins >= short or stack.coins + stack.bankroll < options.min_buy_in:
        return 0
    return usual_buy_in(options, stack.coins + stack.bankroll) - stack.coins


def is_ready(options: PokerOptions, stack: Stack) -> bool:
    """Between hands only: during one, the chips are with the hand."""
    return not stack.sitting_out and (stack.coins > 0 or bot_rebuy(options, stack) > 0)


def ready(options: PokerOptions, state: PokerState) -> list[Stack]:
    return [stack for stack in state.stacks if is_ready(options, stack)]


def sat_out(table: PokerTable, stack: Stack, out: bool) -> Stack:
    return replace(stack, away=out) if table.tournament else replace(stack, sitting_out=out)


def bank_left(options: PokerOptions, stack: Stack) -> int:
    return options.time_bank_seconds - stack.bank_used


def with_stack(state: PokerState, changed: Stack) -> PokerState:
    return replace(state, stacks=tuple(changed if stack.player == changed.player else stack for stack in state.stacks))
