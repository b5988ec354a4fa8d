"""The blinds of each level."""

from itertools import count
from typing import NamedTuple

_STARTING_BIG_BLINDS = 75
_ENDING_BIG_BLINDS = 10


class Blinds(NamedTuple):
    small: int
    big: int
    ante: int


def usual_big_blinds(chips: int, entrants: int) -> list[int]:
    """Round numbers, from stacks of about 75 big blinds until all the chips together are ten."""
    ladder = [2, 4, 6, 10, 20, 30, 50]
    for power in count(1):
        if ladder[-1] >= chips * entrants:
            break
        ladder += [step * 10**power for step in (10, 15, 20, 30, 40, 60, 80)]
    first = max([place for place, big in enumerate(ladder) if big * _STARTING_BIG_BLINDS <= chips], default=0)
    last = next(place for place, big in enumerate(ladder) if big * _ENDING_BIG_BLINDS >= chips * entrants)
    return ladder[first : last + 1]


def continued(big_blinds: list[int], all_chips: int) -> list[int]:
    """The blind goes on doubling until it takes every chip, so that even a table of absent players comes to an end."""
    levels = list(big_blinds)
    while levels[-1] < all_chips:
        levels.append(min(2 * levels[-1], all_chips))
    return levels
