"""The dead-button rule: the big blind moves on by one player each hand, and the rest follows it."""

from collections.abc import Sequence
from functools import lru_cache

from croupier.rules.games.poker.options import MAX_SEATS, PokerOptions
from croupier.rules.games.poker.state import NO_SEAT, Positions


def steps(start: int, seat: int) -> int:
    """How far `seat` lies to the left of `start`; `start` itself is a whole turn away."""
    return (seat - start - 1) % MAX_SEATS + 1


def positions(options: PokerOptions, last: Positions | None, lowest_occupied: int, ready: tuple[int, ...]) -> Positions:
    """For the hand after `last`."""
    if options.blind_by == "button":
        button = ready[0] if last is None else _after(last.button, ready)
        return Positions(button, NO_SEAT, button)
    return _first_positions(lowest_occupied, ready) if last is None else _next_positions(last, ready)


def _first_positions(lowest_occupied: int, ready: Sequence[int]) -> Positions:
    if len(ready) == 2:
        return Positions(ready[0], ready[0], ready[1])
    small_blind = _after(lowest_occupied, ready)
    return Positions(lowest_occupied, small_blind, _after(small_blind, ready))


@lru_cache(maxsize=1024)
def _next_positions(last: Positions, ready: tuple[int, ...]) -> Positions:
    big_blind = _after(last.big_blind, ready)
    if len(ready) == 2:
        button = _after(big_blind, ready)
        return Positions(button, button, big_blind)
    button, small_blind = last.small_blind, last.big_blind
    # The big blind has reached the button's seat, or passed it because it is empty.
    if steps(small_blind, button) <= steps(small_blind, big_blind):
        button = min(ready, key=lambda seat: steps(seat, small_blind))
    return Positions(button, small_blind, big_blind)


def _after(start: int, ready: Sequence[int]) -> int:
    return min(ready, key=lambda seat: steps(start, seat))
