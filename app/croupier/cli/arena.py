"""The commands for bot writers. Their work is in `arena_match` and `arena_bot`, which only they import."""

import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.options import typed_options
from croupier.cli.output import fail

_MAX_ROUNDS = 10**9
_MAX_SECONDS = 3600

Game = Annotated[str, typer.Argument(metavar="GAME", help="poker, blackjack, craps or another installed game.")]
MoveSeconds = Annotated[str, typer.Option(metavar="T", help="The time for one move.")]
StartSeconds = Annotated[str, typer.Option(metavar="T", help="The time for a bot's process to start.")]
Log = Annotated[
    str | None, typer.Option(metavar="FILE", help="For the bots' prints and faults; by default a temporary file.")
]
_BOT_HELP = "FILE.py, house:STYLE or 'cmd:COMMAND'."


def _count(flag: str, typed: str, most: int) -> int:
    """Takes `20000`, `20,000`, `20_000`, `2e4`, `20k` and `1.5M`."""
    text = typed.strip().lower().replace("k", "e3").replace("m", "e6")
    is_number = re.fullmatch(r"[0-9]{1,3}([,_ ][0-9]{3})+|[0-9]+|[0-9]+(\.[0-9]+)?e[0-9]", text)
    number = float(re.sub("[,_ ]", "", text)) if is_number else 0.0
    if not (1 <= number <= most and number.is_integer()):
        fail(f"{flag} must be a whole number from 1 to {most:,}, not {typed}", 2)
    return int(number)


def _seconds(flag: str, typed: str) -> float:
    try:
        seconds = float(typed.strip().removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MAX_SECONDS:
        fail(f"{flag} must be above 0 and at most {_MAX_SECONDS} seconds, such as 0.5, not {typed}", 2)
    return seconds


def _path(typed: str | None) -> Path | None:
    return None if typed is None else Path(os.path.expanduser(typed))  # noqa: PTH111


def _require_posix() -> None:
    if os.name != "posix":
        fail("bots' processes need Linux or macOS; on Windows, run this in WSL, or use croupier.simulate", 2)


def match(
    game: Game,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=_BOT_HELP)],
    rounds: Annotated[str, typer.Option(metavar="N", help="For each table, with every seating counted.")] = "1000",
    seed: Annotated[str, typer.Option(metavar="S", help="Fixes the deals: a number or a text.")] = "0",
    seats: Annotated[str | None, typer.Option(metavar="N", help="Bots at a poker table; 2 by default.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A table option; repeatable.")] = None,
    move_seconds: MoveSeconds = "2",
    start_seconds: StartSeconds = "20",
    cores: Annotated[str | None, typer.Option(metavar="N", help="All by default.")] = None,
    json: Annotated[str | None, typer.Option(metavar="FILE", help="Write the result as JSON.")] = None,
    report: Annotated[str | None, typer.Option(metavar="FILE.html", help="Write a report.")] = None,
    hands: Annotated[str | None, typer.Option(metavar="FILE", help="Write every round: PHH or JSON Lines.")] = None,
    log: Log = None,
) -> None:
    """Play bots against each other on the same deals, and rank them."""
    _require_posix()
    from croupier.arena.match.plan import MAX_BOTS, make_plan
    from croupier.arena.match.workers import usable_cores
    from croupier.cli import arena_match

    count = _count("--rounds", rounds, _MAX_ROUNDS)
    size = None if seats is None else _count("--seats", seats, MAX_BOTS)
    try:
        plan = make_plan(game, bots, count, seed, size, typed_options(option))
    except ValueError as error:
        fail(str(error), 2)
    arena_match.run(
        plan,
        arena_match.Files(*map(_path, (json, report, hands, log))),
        usable_cores() if cores is None else _count("--cores", cores, 1024),
        _seconds("--move-seconds", move_seconds),
        _seconds("--start-seconds", start_seconds),
    )


def bot(
    game: Game,
    bot: Annotated[str, typer.Argument(metavar="BOT", help=_BOT_HELP)],
    url: Annotated[str | None, typer.Option(help="The server; by default CROUPIER_URL, else this machine.")] = None,
    table: Annotated[str | None, typer.Option(metavar="ID", help="By default one is found or made.")] = None,
    tournament: Annotated[str | None, typer.Option(metavar="ID", help="A poker tournament to enter.")] = None,
    code: Annotated[str | None, typer.Option(help="The code of a private --table or --tournament.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="For the table that is found or made; repeatable.")
    ] = None,
    rounds: Annotated[str | None, typer.Option(metavar="N", help="Leave after so many.")] = None,
    move_seconds: MoveSeconds = "10",
    start_seconds: StartSeconds = "20",
    log: Log = None,
) -> None:
    """Play a bot at a live table, or in a tournament.

    It plays as CROUPIER_TOKEN, or as CROUPIER_USERNAME with CROUPIER_PASSWORD, or else gets an account of its own.
    """
    _require_posix()
    from croupier.arena.choices import find_game, read_live_options
    from croupier.arena.programs.entrants import read_entrants
    from croupier.cli import arena_bot

    if code is not None and table is None and tournament is None:
        fail("--code needs --table or --tournament", 2)
    if tournament is not None and (table is not None or option or rounds is not None):
        fail("a tournament has its own tables and end, so --tournament cannot go with --table, --option or --rounds", 2)
    if option and table is not None:
        fail("--option chooses a table, so it cannot go with --table", 2)
    table_id = None if table is None else _count("--table", table, 10**15)
    tournament_id = None if tournament is None else _count("--tournament", tournament, 10**15)
    try:
        rules = find_game(game)
        if tournament_id and not rules.has_tournaments:
            fail(f"{rules.name} has no tournaments, so --tournament cannot be used", 2)
        (entrant,) = read_entrants(rules, [bot])
        options = read_live_options(rules, typed_options(option))
        place = arena_bot.Place(url, table_id, tournament_id, code and code.strip(), options)
    except ValueError as error:
        fail(str(error), 2)
    arena_bot.run(
        rules,
        entrant,
        place,
        None if rounds is None else _count("--rounds", rounds, _MAX_ROUNDS),
        (_seconds("--move-seconds", move_seconds), _seconds("--start-seconds", start_seconds)),
        _path(log),
    )


COMMANDS: list[Callable[..., None]] = [match, bot]
