"""A match's figures as `--json` writes them: the keys of `croupier.MatchResult`, and a few more."""

from typing import Any

from typing_extensions import TypedDict

from croupier.arena.match.figures import Figures, Meeting, Standing
from croupier.arena.results import BotResult, PairResult


class JsonBot(BotResult):
    Skipped: int


class JsonPair(PairResult):
    Significant: bool


class JsonResult(TypedDict):
    """No subclass of `MatchResult`, since a `TypedDict` may not narrow a key."""

    Game: str
    Seed: int | str
    Unit: str
    Bots: list[JsonBot]
    Pairs: list[JsonPair]
    Seats: int
    Options: dict[str, Any]
    Complete: bool


def json_result(figures: Figures) -> JsonResult:
    return {
        "Game": figures.game,
        "Seed": figures.seed,
        "Unit": figures.unit,
        "Bots": [_bot(bot) for bot in figures.bots],
        "Pairs": [
            _pair(figures.bots[first], figures.bots[second], meeting)
            for (first, second), meeting in sorted(figures.pairs.items())
            if first < second
        ],
        "Seats": figures.seats,
        "Options": figures.options,
        "Complete": figures.is_complete,
    }


def _bot(bot: Standing) -> JsonBot:
    return {
        "Name": bot.name,
        "Rounds": bot.rounds,
        "Mean": bot.result.mean,
        "Error": bot.result.error,
        "Timeouts": bot.faults.timeouts,
        "Illegal": bot.faults.illegal,
        "Crashes": bot.faults.crashes,
        "Skipped": bot.faults.skipped,
    }


def _pair(first: Standing, second: Standing, meeting: Meeting) -> JsonPair:
    return {
        "Bots": [first.name, second.name],
        "Rounds": meeting.rounds,
        "Mean": meeting.result.mean,
        "Error": meeting.result.error,
        "Significant": meeting.result.is_significant,
    }
