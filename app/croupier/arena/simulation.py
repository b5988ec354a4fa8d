"""`croupier.simulate`: bots play in the caller's own process."""

import inspect
import logging
import operator
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from croupier.arena.choices import HouseStyle, find_game, find_style, read_options
from croupier.arena.decisions import Decide
from croupier.arena.loop import Fault, play_deals
from croupier.arena.results import MatchResult, PairResult, Tally
from croupier.arena.table import OfflineTable
from croupier.rules.game import AnyGame
from croupier.rules.seeded import read_seed

_log = logging.getLogger("croupier.simulate")


def simulate(
    game: str, bots: Sequence[Decide | str], rounds: int, seed: int | str = 0, **options: object
) -> MatchResult:
    """Plays `rounds` rounds at one table, with a seat for each function `decide(view)` or house style in `bots`.

    `options` are the table's, as `bigBlind=10` or `big_blind=10`. A bad argument raises `ValueError` before any play.
    A bot that crashes or makes an illegal move gets the default move. That is counted, and its first fault of each
    kind is logged as a warning, a crash with its traceback.
    """
    rules, count, seed = find_game(game), _read_rounds(rounds), read_seed(seed)
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise ValueError('bots must be a list of functions and house styles, such as [decide, "house:caller"]')
    players = [_read_bot(rules, bot) for bot in bots]
    names = _names(players)
    # As in a match, a view does not tell a bot whom it plays.
    usernames = [f"Player {seat + 1}" for seat in range(len(players))]
    table = OfflineTable(rules, read_options(rules, options, len(players)), usernames, seed)
    tallies = [Tally() for _ in players]
    logged: set[tuple[int, str]] = set()
    for played, faults in play_deals(table, players, range(count)):
        for seat, tally in enumerate(tallies):
            tally.add(seat, played, faults)
        for fault in faults:
            if (fault.seat, fault.kind) not in logged:
                logged.add((fault.seat, fault.kind))
                _warn(names[fault.seat], played.deal, fault)
    results = [tally.result(name) for tally, name in zip(tallies, names, strict=True)]
    pairs: list[PairResult] = []
    if rules.duplicate and len(results) == 2:
        pairs.append({"Bots": names, "Rounds": count, "Mean": results[0]["Mean"], "Error": results[0]["Error"]})
    return {"Game": rules.name, "Seed": seed, "Unit": rules.unit, "Bots": results, "Pairs": pairs}


def _read_rounds(rounds: Any) -> int:
    """`1e5` is how people write a hundred thousand."""
    try:
        count = int(rounds) if isinstance(rounds, float) and rounds.is_integer() else operator.index(rounds)
    except TypeError:
        count = 0
    if count < 1 or rounds is True:
        raise ValueError(f"rounds must be a whole number from 1, not {rounds!r}")
    return count


def _read_bot(game: AnyGame, bot: Decide | str) -> Decide | HouseStyle:
    if isinstance(bot, str):
        return find_style(game, bot)
    if not callable(bot):
        raise ValueError(f"a bot is a function decide(view) or a house style, not {bot!r}")
    if inspect.iscoroutinefunction(bot):
        raise ValueError(f"the bot {_name(bot)} must be a plain function, not an async one")
    try:
        # Some callables that are written in C have no signature.
        with suppress(ValueError):
            inspect.signature(bot).bind(None)
    except TypeError:
        raise ValueError(f"the bot {_name(bot)} must take one argument, the view") from None
    return bot


def _name(bot: object) -> str:
    return f"house:{bot.name}" if isinstance(bot, HouseStyle) else getattr(bot, "__name__", type(bot).__name__)


def _names(bots: Sequence[Decide | HouseStyle]) -> list[str]:
    """The second bot of a name is `name #2`."""
    names = [_name(bot) for bot in bots]
    earlier = [names[:seat].count(name) for seat, name in enumerate(names)]
    return [f"{name} #{count + 1}" if count else name for name, count in zip(names, earlier, strict=True)]


def _warn(name: str, deal: int, fault: Fault) -> None:
    crashed = fault.kind == "Crashes"
    _log.warning(
        "%s %s in round %d, and got the default move; later ones are only counted: %s",
        name,
        "had a crash" if crashed else "made an illegal move",
        deal + 1,
        fault.error,
        exc_info=fault.error if crashed else None,
    )
