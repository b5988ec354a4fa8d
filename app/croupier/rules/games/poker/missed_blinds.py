"""Who owes a big blind, because it passed their seat while they sat out or were away."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.games.poker import leavers
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import MAX_SEATS
from croupier.rules.games.poker.state import PokerState, PokerTable


def move_big_blind(
    table: PokerTable, state: PokerState, ready: Collection[int], big_blind: int, now: Millis
) -> tuple[PokerState, list[int]]:
    """The state once the big blind has moved to its seat, and the ready seats that post a missed one."""
    if state.hand is None:
        return state, []
    last = state.hand.positions.big_blind
    reached = [(last + step) % MAX_SEATS + 1 for step in range(steps(last, big_blind))]
    stacks, posting = list(state.stacks), []
    for place, (seat, stack) in enumerate(zip(table.seats, state.stacks, strict=True)):
        if stack.owes_blind or seat.number in reached or stack.former_seat in reached:
            stacks[place] = replace(stack, owes_blind=seat.number not in ready, former_seat=None)
            if seat.number in ready and seat.number != big_blind:
                posting.append(seat.number)
    away = leavers.recent(table.options, state, now)
    away = [replace(leaver, owes_blind=True) if leaver.seat in reached else leaver for leaver in away]
    return replace(state, stacks=tuple(stacks), leavers=tuple(away)), posting
