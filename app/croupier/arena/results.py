"""The figures of a simulation or a match: means, their 95% intervals, and faults."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

from typing_extensions import TypedDict

from croupier.arena.loop import Fault, FaultKind
from croupier.arena.rounds import Played

DIGITS = 4
_NORMAL = 1.959964
# Student's t for 1 to 5 degrees of freedom, where the series in `student_t` is too low.
_FIRST_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


class BotResult(TypedDict):
    """`Mean` is in the result's `Unit`. `Error` is half the width of its 95% interval; None with too little play."""

    Name: str
    Rounds: int
    Mean: float
    Error: float | None
    Timeouts: int
    Illegal: int
    Crashes: int


class PairResult(TypedDict):
    """What the first of two bots won from the second."""

    Bots: list[str]
    Rounds: int
    Mean: float
    Error: float | None


class MatchResult(TypedDict):
    """`Bots` are in the order given."""

    Game: str
    Seed: int | str
    Unit: str
    Bots: list[BotResult]
    Pairs: list[PairResult]


@dataclass
class Estimate:
    """100 times the coins won over the coins bet, from independent samples.

    Rounds that depend on each other are one sample: add a duplicate deal once, with the sums over its seatings.
    The sums are whole numbers, so the order of the samples changes nothing.
    """

    samples: int = 0
    win: int = 0
    bet: int = 0
    win_squares: int = 0
    bet_squares: int = 0
    products: int = 0

    def add(self, win: int, bet: int) -> None:
        if win or bet:
            self.samples += 1
            self.win += win
            self.bet += bet
            self.win_squares += win * win
            self.bet_squares += bet * bet
            self.products += win * bet

    @property
    def mean(self) -> float:
        # Adding zero turns -0.0 into 0.0.
        return round(100 * self.win / self.bet, DIGITS) + 0.0 if self.bet else 0.0

    @property
    def error(self) -> float | None:
        """Half the width of the ratio estimator's 95% interval. With equal bets, that is Student's interval."""
        count, win, bet = self.samples, self.win, self.bet
        if count < 2 or not bet:
            return None
        # The sum of the squares of each win less its bet's share of all wins, times `bet` squared.
        residuals = self.win_squares * bet**2 - 2 * self.products * win * bet + self.bet_squares * win**2
        return round(100 * student_t(count - 1) * sqrt(residuals * count / ((count - 1) * bet**4)), DIGITS)


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    return _NORMAL + 2.37227 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 1.5895 / freedom**4


@dataclass
class Tally:
    """One bot's figures so far."""

    rounds: int = 0
    estimate: Estimate = field(default_factory=Estimate)
    faults: Counter[FaultKind] = field(default_factory=Counter)
    _win: int = 0
    _bet: int = 0

    def add(self, seat: int, played: Played, faults: Iterable[Fault]) -> None:
        """Counts the seat's part in a round."""
        self.rounds += 1
        self._win += played.wins[seat]
        self._bet += played.bets[seat]
        if not played.carries_over:
            self.estimate.add(self._win, self._bet)
            self._win = self._bet = 0
        for fault in faults:
            if fault.seat == seat:
                self.faults[fault.kind] += 1

    def result(self, name: str) -> BotResult:
        return {
            "Name": name,
            "Rounds": self.rounds,
            "Mean": self.estimate.mean,
            "Error": self.estimate.error,
            "Timeouts": self.faults["Timeouts"],
            "Illegal": self.faults["Illegal"],
            "Crashes": self.faults["Crashes"],
        }
