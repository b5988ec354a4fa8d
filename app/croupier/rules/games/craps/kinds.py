"""The layout, as data: when each bet may be made, which rolls decide it, and what it pays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from croupier.wire.craps import BetKind

Dice = tuple[int, int]
Terms = Mapping[Dice, Fraction]
"""The net win for each coin staked, on each roll that decides a bet."""

FACES = range(1, 7)
ROLLS: tuple[Dice, ...] = tuple(product(FACES, FACES))
LOSE, PUSH, EVEN = Fraction(-1), Fraction(0), Fraction(1)
COMMISSION = Fraction(5, 100)


def _mirrored(four: Fraction, five: Fraction, six: Fraction) -> dict[int, Fraction]:
    return {4: four, 5: five, 6: six, 8: six, 9: five, 10: four}


TRUE_ODDS = _mirrored(Fraction(2), Fraction(3, 2), Fraction(6, 5))
PLACE_ODDS = _mirrored(Fraction(9, 5), Fraction(7, 5), Fraction(7, 6))
THREE_FOUR_FIVE = _mirrored(Fraction(3), Fraction(4), Fraction(5))
BOX_NUMBERS = tuple(TRUE_ODDS)


@dataclass(frozen=True, slots=True)
class Bonus:
    """Collects different numbers over many rolls, and pays by how many it has at the end."""

    numbers: tuple[int, ...]
    pays: Mapping[int, int]
    as_points: bool = False
    """Only a made point counts, and only a seven-out ends it. Otherwise any 7 does, or a full set."""


@dataclass(frozen=True, slots=True)
class Kind:
    terms: Mapping[int | None, Terms] = field(default_factory=dict)
    """By the bet's number."""
    opens: Literal["always", "comeOut", "point", "firstRoll"] = "always"
    instead: str = ""
    """What to bet while this kind is closed."""
    numbers: tuple[int, ...] = ()
    """The numbers that a player may name."""
    either_way_round: bool = False
    """The number is two dice, so 52 is 25."""
    takes_point: bool = False
    """With no number named, it goes on the point."""
    becomes: BetKind | None = None
    travels: bool = False
    """Its first roll, unless that decides it, gives it a number."""
    contract: bool = False
    """Once it has a number it cannot be taken down."""
    backs: BetKind | None = None
    """The line bet that these odds go behind."""
    laid: bool = False
    """Odds whose limit is on the win, not on the stake."""
    on_come_out: Literal["works", "off", "returned"] = "works"
    """Unless the bet's owner has it work."""
    stays_up: bool = False
    before_commission: Mapping[int, Fraction] = field(default_factory=dict)
    """By the bet's number, what a win would pay with no commission. `terms` has it taken off already."""
    bonus: Bonus | None = None


def _terms(pays: Mapping[int, Fraction | int], loses: Iterable[int] = range(2, 13)) -> Terms:
    """By total. Unless told which totals lose, it is a one-roll bet."""
    by_total = dict.fromkeys(loses, LOSE) | {total: Fraction(ratio) for total, ratio in pays.items()}
    return {dice: by_total[sum(dice)] for dice in ROLLS if sum(dice) in by_total}


def _before_seven(pays: Mapping[int, Fraction]) -> dict[int | None, Terms]:
    return {number: _terms({number: ratio}, [7]) for number, ratio in pays.items()}


def _seven_before(pays: Mapping[int, Fraction]) -> dict[int | None, Terms]:
    return {number: _terms({7: ratio}, [number]) for number, ratio in pays.items()}


def _hard(number: int, pays: int) -> Terms:
    return {**_terms({}, [7, number]), (number // 2, number // 2): Fraction(pays)}


def _hop(low: int, high: int) -> Terms:
    return {**_terms({}), **dict.fromkeys([(low, high), (high, low)], Fraction(30 if low == high else 15))}


def _one_roll(pays: Mapping[int, int]) -> Kind:
    return Kind({None: _terms(pays)})


def _equal_parts(*parts: Kind) -> Kind:
    return Kind({None: {dice: sum((part.terms[None][dice] for part in parts), PUSH) / len(parts) for dice in ROLLS}})


def _field(twelve: int) -> Kind:
    return _one_roll({2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: twelve})


_FLAT = dict.fromkeys(BOX_NUMBERS, EVEN)
_RIGHT = {None: _terms({7: 1, 11: 1}, [2, 3, 12]), **_before_seven(_FLAT)}
_WRONG = {None: _terms({2: 1, 3: 1, 12: PUSH}, [7, 11]), **_seven_before(_FLAT)}
_TAKEN = _before_seven(TRUE_ODDS)
_AGAINST = {number: 1 / odds for number, odds in TRUE_ODDS.items()}
_LAID = _seven_before(_AGAINST)
_BUY = _before_seven({number: odds - COMMISSION for number, odds in TRUE_ODDS.items()})
_LAY = _seven_before({number: (1 - COMMISSION) / odds for number, odds in TRUE_ODDS.items()})
_HARD: dict[int | None, Terms] = {4: _hard(4, 7), 6: _hard(6, 9), 8: _hard(8, 9), 10: _hard(10, 7)}
_HOPS = {10 * low + high: _hop(low, high) for low, high in ROLLS if low <= high}
_TWO, _THREE, _ELEVEN, _TWELVE = _one_roll({2: 30}), _one_roll({3: 15}), _one_roll({11: 15}), _one_roll({12: 30})
_SEVEN, _CRAPS = _one_roll({7: 4}), _one_roll({2: 7, 3: 7, 12: 7})
_SMALL, _TALL = (2, 3, 4, 5, 6), (8, 9, 10, 11, 12)
_FOR_OR_AGAINST = "bet put for the point, or lay against it"

KINDS: Mapping[BetKind, Kind] = {
    "pass": Kind(_RIGHT, "comeOut", _FOR_OR_AGAINST, travels=True, contract=True),
    "dontPass": Kind(_WRONG, "comeOut", _FOR_OR_AGAINST, travels=True),
    "come": Kind(_RIGHT, "point", "bet pass", travels=True, contract=True),
    "dontCome": Kind(_WRONG, "point", "bet dontPass", travels=True),
    "put": Kind(_RIGHT, "point", "bet pass", BOX_NUMBERS, takes_point=True, becomes="come"),
    "passOdds": Kind(_TAKEN, "point", "bet pass", takes_point=True, backs="pass"),
    "dontPassOdds": Kind(_LAID, "point", "bet dontPass", takes_point=True, backs="dontPass", laid=True),
    "comeOdds": Kind(_TAKEN, numbers=BOX_NUMBERS, backs="come", on_come_out="returned"),
    "dontComeOdds": Kind(_LAID, numbers=BOX_NUMBERS, backs="dontCome", laid=True),
    "place": Kind(_before_seven(PLACE_ODDS), numbers=BOX_NUMBERS, on_come_out="off", stays_up=True),
    "buy": Kind(_BUY, numbers=BOX_NUMBERS, on_come_out="off", before_commission=TRUE_ODDS),
    "lay": Kind(_LAY, numbers=BOX_NUMBERS, takes_point=True, before_commission=_AGAINST),
    "field": _field(2),
    "hard": Kind(_HARD, numbers=(4, 6, 8, 10)),
    "big6": Kind({None: _RIGHT[6]}),
    "big8": Kind({None: _RIGHT[8]}),
    "anySeven": _SEVEN,
    "anyCraps": _CRAPS,
    "two": _TWO,
    "three": _THREE,
    "eleven": _ELEVEN,
    "twelve": _TWELVE,
    "hop": Kind(dict(_HOPS.items()), numbers=tuple(_HOPS), either_way_round=True),
    "horn": _equal_parts(_TWO, _THREE, _ELEVEN, _TWELVE),
    "world": _equal_parts(_TWO, _THREE, _ELEVEN, _TWELVE, _SEVEN),
    "crapsEleven": _equal_parts(_CRAPS, _ELEVEN),
    "all": Kind(opens="comeOut", bonus=Bonus(_SMALL + _TALL, {10: 150})),
    "tall": Kind(opens="comeOut", bonus=Bonus(_TALL, {5: 30})),
    "small": Kind(opens="comeOut", bonus=Bonus(_SMALL, {5: 30})),
    "fire": Kind(opens="firstRoll", bonus=Bonus(BOX_NUMBERS, {4: 24, 5: 249, 6: 999}, as_points=True)),
}


@cache
def kinds_at(field_twelve: int) -> Mapping[BetKind, Kind]:
    """The layout of a table whose field pays this on 12."""
    return {**KINDS, "field": _field(field_twelve)}
