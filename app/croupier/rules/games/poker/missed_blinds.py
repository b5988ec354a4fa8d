"""Who owes a big blind, because it passed their seat while they sat out or were away."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import MAX_SEATS
from croupier.rules.games.poker.state import Leaver, PokerState, Stack
from croupier.rules.table import Seat

REMEMBERED_FOR: Millis = 60 * 60 * 1000
# The state is written at every move, so it must stay small however many players pass through.
MOST_REMEMBERED = 32


def remember(state: PokerState, seat: Seat, now: Millis) -> tuple[Leaver, ...]:
    """The leavers once this seat's player has left. Bots do not choose when to go, so they are left out."""
    if state.hand is None or seat.bot_style is not None:
        return state.leavers
    stack = state.stack_of(seat.player)
    leaver = Leaver(seat.player, stack.former_seat or seat.number, now, stack.owes_blind)
    return (*_recent(state, now), leaver)[-MOST_REMEMBERED:]


def recall(state: PokerState, seat: Seat, stack: Stack, now: Millis) -> tuple[Stack, tuple[Leaver, ...]]:
    """A new stack with what its player left behind, and the other leavers."""
    recent = _recent(state, now)
    for leaver in recent:
        if leaver.player == seat.player:
            former_seat = None if leaver.seat == seat.number else leaver.seat
            stack = replace(stack, owes_blind=leaver.owes_blind, former_seat=former_seat)
    return stack, tuple(leaver for leaver in recent if leaver.player != seat.player)


def move_big_blind(
    state: PokerState, seats: tuple[Seat, ...], ready: Collection[int], big_blind: int, now: Millis
) -> tuple[PokerState, list[int]]:
    """The state once the big blind has moved to its seat, and the ready seats that post a missed one."""
    if state.hand is None:
        return state, []
    last = state.hand.positions.big_blind
    reached = [(last + step) % MAX_SEATS + 1 for step in range(steps(last, big_blind))]
    stacks, posting = list(state.stacks), []
    for place, (seat, stack) in enumerate(zip(seats, state.stacks, strict=True)):
        if stack.owes_blind or seat.number in reached or stack.former_seat in reached:
            stacks[place] = replace(stack, owes_blind=seat.number not in ready, former_seat=None)
            if seat.number in ready and seat.number != big_blind:
                posting.append(seat.number)
    leavers = [replace(each, owes_blind=True) if each.seat in reached else each for each in _recent(state, now)]
    return replace(state, stacks=tuple(stacks), leavers=tuple(leavers)), posting


def _recent(state: PokerState, now: Millis) -> list[Leaver]:
    return [leaver for leaver in state.leavers if now - leaver.left_at <= REMEMBERED_FOR]
