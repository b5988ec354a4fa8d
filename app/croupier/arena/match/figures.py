"""What a match found, as the terminal, the JSON file and the report show it."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Interval(NamedTuple):
    mean: float
    error: float | None
    """Half the width of the 95% interval, or None with too few deals to tell."""

    @property
    def is_significant(self) -> bool:
        return self.error is not None and abs(self.mean) > self.error

    @property
    def reversed(self) -> "Interval":
        return Interval(0.0 - self.mean, self.error)


class Point(NamedTuple):
    """Winnings so far, in big blinds or coins, and half the width of their 95% interval."""

    rounds: int
    won: float
    error: float


@dataclass
class Faults:
    timeouts: int = 0
    illegal: int = 0
    crashes: int = 0
    skipped: int = 0
    """How many of the others were counted without asking, for a bot that was dropped."""

    def add(self, more: "Faults") -> None:
        for name, count in vars(more).items():
            setattr(self, name, getattr(self, name) + count)


@dataclass(frozen=True)
class Standing:
    name: str
    rounds: int
    result: Interval
    faults: Faults
    curve: list[Point]


class Meeting(NamedTuple):
    rounds: int
    result: Interval


@dataclass(frozen=True)
class Figures:
    game: str
    title: str
    seed: int | str
    unit: str
    money: str
    """What the curves count."""
    seats: int
    options: dict[str, Any]
    is_complete: bool
    bots: list[Standing]
    """In the order given. The other fields name a bot by its place here."""
    pairs: dict[tuple[int, int], Meeting]
    """The first bot's result against the second, both ways round."""
    leads: dict[tuple[int, int], Interval]
    """The first bot's mean less the second's."""

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.bots)), key=lambda bot: (not self.bots[bot].rounds, -self.bots[bot].result.mean))

    def clear_from(self, rank: int) -> int:
        """The highest rank, from 0, from which the bot at `rank` has a significant lead over all the rest."""
        ranking = self.ranking
        for below in reversed(range(rank + 1, len(ranking))):
            lead = self.leads.get((ranking[rank], ranking[below]))
            if lead is None or not lead.is_significant:
                return below + 1
        return rank + 1

    @property
    def verdict(self) -> str:
        if len(self.bots) < 2:
            return ""
        first, second = self.ranking[:2]
        names, lead = (self.bots[first].name, self.bots[second].name), self.leads.get((first, second))
        if lead is None or lead.error is None:
            return "Too little was played to compare the bots."
        if lead.is_significant:
            return f"{names[0]} is ahead of {names[1]}, and the difference is significant."
        if lead == (0, 0):
            return f"{names[0]} and {names[1]} drew exactly, so the difference is not significant."
        return f"The difference between {names[0]} and {names[1]} is not significant. More rounds may tell them apart."

    @property
    def warnings(self) -> list[str]:
        """Why the ranking may mislead."""
        dropped = [bot for bot in self.bots if bot.faults.skipped]
        lines = [
            f"{bot.name} kept failing and was dropped: {bot.faults.skipped:,} of its faults are moves that it was "
            f"not asked for.{' If it is only slow, raise --move-seconds.' if bot.faults.timeouts else ''}"
            for bot in dropped
        ]
        if dropped and self.seats > 1 and len(self.bots) > self.seats:
            lines.append("A dropped bot's later opponents met only default moves. To be fair to all, leave it out.")
        if len({bot.rounds for bot in self.bots}) > 1:
            lines.append("The bots have not all played the same deals and opponents, so the ranking is uneven.")
        return lines


def signed(value: float, places: int) -> str:
    return f"{value:+,.{places}f}" if round(value, places) else f"{0:.{places}f}"


def margin(interval: Interval, places: int) -> str:
    return "?" if interval.error is None else f"{interval.error:,.{places}f}"
