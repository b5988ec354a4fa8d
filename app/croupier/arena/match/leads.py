"""The difference between two bots' means, with an interval that allows for their having had the same deals."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from operator import mul

from croupier.arena.match.figures import Interval
from croupier.arena.match.session import Score
from croupier.arena.results import DIGITS, student_t


def _samples(values: Sequence[int], carries_over: Sequence[bool]) -> list[int]:
    """Rounds that depend on each other are summed."""
    sums, is_joined = [0], True
    for value, carries in zip(values, carries_over, strict=True):
        if is_joined:
            sums[-1] += value
        else:
            sums.append(value)
        is_joined = carries
    return sums


class Lead:
    """Keeps the sums, and the sums of products, of four whole numbers: each bot's win and bet in a sample."""

    def __init__(self) -> None:
        self._count = 0
        self._sums = [0] * 4
        self._products = [[0] * 4 for _ in range(4)]

    def add(self, first: Score, second: Score) -> None:
        """Their parts in one block of deals, which in a stopped match may differ in length."""
        length = max(len(first.wins), len(second.wins))
        columns = [each + [0] * (length - len(each)) for each in (first.wins, first.bets, second.wins, second.bets)]
        joined = {deal for score in (first, second) for deal, carries in enumerate(score.carries_over) if carries}
        if joined:
            columns = [_samples(column, [deal in joined for deal in range(length)]) for column in columns]
        self._count += len(columns[0])
        for row, column in enumerate(columns):
            self._sums[row] += sum(column)
            for place, other in enumerate(columns):
                self._products[row][place] += sum(map(mul, column, other))

    @property
    def interval(self) -> Interval | None:
        win, bet, other_win, other_bet = self._sums
        if not (bet and other_bet):
            return None
        mean = float(round(100 * (Fraction(win, bet) - Fraction(other_win, other_bet)), DIGITS))
        if self._count < 2:
            return Interval(mean, None)
        # How much the difference of the two ratios moves with each of the four sums.
        slopes = (Fraction(1, bet), Fraction(-win, bet**2), Fraction(-1, other_bet), Fraction(other_win, other_bet**2))
        squares = sum(slope * sum(map(mul, slopes, row)) for slope, row in zip(slopes, self._products, strict=True))
        deviation = sqrt(squares * self._count / (self._count - 1))
        return Interval(mean, round(100 * student_t(self._count - 1) * deviation, DIGITS))
