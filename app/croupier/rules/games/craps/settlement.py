"""What one roll does to a bet."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from croupier.rules.games.craps.kinds import BOX_NUMBERS, KINDS, LOSE, PUSH, Bonus, Dice, Kind
from croupier.rules.games.craps.state import Bet
from croupier.wire.craps import BetKind, BetOutcome, RollResult


def next_point(point: int | None, dice: Dice) -> int | None:
    total = dice[0] + dice[1]
    if point is None:
        return total if total in BOX_NUMBERS else None
    return None if total in (point, 7) else point


def result_of(point: int | None, dice: Dice) -> RollResult | None:
    total = dice[0] + dice[1]
    if point is not None:
        return "SevenOut" if total == 7 else "PointMade" if total == point else None
    return "PointSet" if total in BOX_NUMBERS else "Natural" if total in (7, 11) else "Craps"


def is_off(bet: Bet, point: int | None) -> bool:
    return point is None and not bet.works_on_come_out and KINDS[bet.on].on_come_out != "works"


def is_working(bet: Bet, point: int | None) -> bool:
    """Whether a roll with this point can decide the bet. A bonus on points is decided only by a seven-out."""
    bonus = KINDS[bet.on].bonus
    return point is not None or not (is_off(bet, point) or (bonus and bonus.as_points))


def resolve(bet: Bet, point: int | None, dice: Dice, kinds: Mapping[BetKind, Kind]) -> tuple[int | None, Bet | None]:
    """The bet's net win, if the roll decides it, and what stays on the table."""
    kind, total = kinds[bet.on], dice[0] + dice[1]
    if kind.bonus:
        return _collect(bet, kind.bonus, point, total)
    off = is_off(bet, point)
    if off and kind.on_come_out == "off":
        return None, bet
    ratio = kind.terms[bet.number].get(dice)
    if ratio is None:
        return None, replace(bet, number=total) if kind.travels and bet.number is None else bet
    win = _win(bet, PUSH if off else ratio)
    return win, bet if kind.stays_up and win > 0 else None


def outcome_of(bet: Bet, win: int, point: int | None) -> BetOutcome:
    if win:
        return "Win" if win > 0 else "Lose"
    return "Returned" if is_off(bet, point) else "Push"


def commission(bet: Bet, win: int) -> int | None:
    """How many more coins true odds would have paid. None unless the bet won, and is of a kind that is charged."""
    odds = KINDS[bet.on].before_commission
    return _win(bet, odds[bet.number]) - win if odds and bet.number and win > 0 else None


def is_spared(bet: Bet, dice: Dice) -> bool:
    """Whether these dice, on a come-out, would decide the bet if it were not off."""
    kind = KINDS[bet.on]
    return kind.on_come_out == "off" and dice in kind.terms[bet.number]


def _collect(bet: Bet, bonus: Bonus, point: int | None, total: int) -> tuple[int | None, Bet | None]:
    hits = bet.hits or ()
    if total in bonus.numbers and total not in hits and (total == point or not bonus.as_points):
        hits = tuple(sorted((*hits, total)))
    ended = (total == 7 and point is not None) if bonus.as_points else (total == 7 or hits == bonus.numbers)
    if ended:
        return _win(bet, bonus.pays.get(len(hits), LOSE)), None
    return None, replace(bet, hits=hits)


def _win(bet: Bet, ratio: Fraction | int) -> int:
    """Exact, then rounded down."""
    return bet.coins * ratio.numerator // ratio.denominator
