"""The wheel, and the bets of the layout."""

from collections.abc import Iterable
from typing import Literal

from croupier.plugin import Stream

POCKETS = 37
RED = {1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36}

Kind = Literal[
    "red", "black", "odd", "even", "low", "high", "dozen", "column",
    "straight", "split", "splitDown", "zeroSplit", "street", "trio", "corner", "firstFour", "sixLine",
]  # fmt: skip


def _shape(firsts: Iterable[int], *steps: int) -> dict[int | None, set[int]]:
    """A bet of one shape, by the lowest number that it covers."""
    return {first: {first + step for step in steps} for first in firsts}


_ALL = range(1, POCKETS)

COVERS: dict[Kind, dict[int | None, set[int]]] = {
    "red": {None: RED},
    "black": {None: set(_ALL) - RED},
    "odd": {None: set(_ALL[::2])},
    "even": {None: set(_ALL[1::2])},
    "low": {None: set(_ALL[:18])},
    "high": {None: set(_ALL[18:])},
    "dozen": {dozen: set(_ALL[12 * dozen - 12 : 12 * dozen]) for dozen in (1, 2, 3)},
    "column": {column: set(_ALL[column - 1 :: 3]) for column in (1, 2, 3)},
    "straight": _shape(range(POCKETS), 0),
    "split": _shape((first for first in _ALL if first % 3), 0, 1),
    "splitDown": _shape(_ALL[:-3], 0, 3),
    "zeroSplit": {other: {0, other} for other in (1, 2, 3)},
    "street": _shape(_ALL[::3], 0, 1, 2),
    "trio": {other: {0, other, other + 1} for other in (1, 2)},
    "corner": _shape((first for first in _ALL[:-3] if first % 3), 0, 1, 3, 4),
    "firstFour": {None: {0, 1, 2, 3}},
    "sixLine": _shape(_ALL[:-3:3], *range(6)),
}
"""The pockets that win each kind of bet, by its `number`."""


def net_win(on: Kind, number: int | None, coins: int, pocket: int) -> int:
    """Every bet pays as if the wheel had no zero."""
    covered = COVERS[on][number]
    return coins * (36 // len(covered) - 1) if pocket in covered else -coins


def pocket_of(key: str) -> int:
    return Stream(key, "wheel").below(POCKETS)
