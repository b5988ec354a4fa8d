"""Runs `croupier bot`."""

import secrets
import signal
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

import typer

from croupier.arena.live import accounts, seats, tournament
from croupier.arena.live.house import HouseBot
from croupier.arena.live.player import Ask, LivePlayer
from croupier.arena.live.sitting import Ending, Sitting, Stay
from croupier.arena.outputs import check_outputs
from croupier.arena.programs.entrants import Entrant
from croupier.arena.programs.kinds import program
from croupier.arena.programs.log import BotLog, open_log
from croupier.arena.programs.pipes import reaping
from croupier.arena.programs.program import Supervision
from croupier.cli.output import fail, say
from croupier.client.client import Client
from croupier.client.errors import CroupierError, Forbidden, Refused
from croupier.client.plugin_games import GameClient
from croupier.errors import SetupError
from croupier.rules.game import AnyGame


class Place(NamedTuple):
    url: str | None
    table: int | None
    tournament: int | None
    code: str | None
    options: Mapping[str, Any]


class _Faults:
    """Logs each, and tells of the first."""

    def __init__(self, log: BotLog) -> None:
        self._log = log
        self.count = 0

    def __call__(self, text: str) -> None:
        self._log.fault(0, f"it {text}")
        self.count += 1
        if self.count == 1:
            say(f"The bot {text.splitlines()[0]}. It gets the default move; see {self._log.path}", err=True)


def _start(game: AnyGame, entrant: Entrant, supervision: Supervision, stack: ExitStack) -> Ask:
    if entrant.style:
        return HouseBot(game, entrant.style).decide
    bot = program(entrant, 0, supervision, secrets.token_hex(16))
    if not bot.check():
        raise SetupError(f"{entrant.typed} read nothing within {supervision.start_seconds:g} s; see --start-seconds")
    stack.callback(bot.finish)
    return bot.ask


def run(
    game: AnyGame, entrant: Entrant, place: Place, rounds: int | None, seconds: tuple[float, float], path: Path | None
) -> None:
    """`seconds` are for a move and for a start."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with ExitStack() as stack:
        try:
            check_outputs({"--log": path}, [entrant])
            client = stack.enter_context(Client(place.url, session=accounts.given_session()))
            log = stack.enter_context(open_log(path, [entrant.name]))
            decide = _start(game, entrant, Supervision(*seconds, stack.enter_context(reaping()), log), stack)
        except (SetupError, ValueError) as error:
            fail(str(error), 2)
        try:
            status = _play(client, game, entrant, place, rounds, decide, log)
        except CroupierError as error:
            fail(f"{error}{f' ({error.hint})' if error.hint else ''}")
    sys.exit(status)


def _play(
    client: Client, game: AnyGame, entrant: Entrant, place: Place, rounds: int | None, decide: Ask, log: BotLog
) -> int:
    tables, faults = seats.game_client(client, game), _Faults(log)
    with accounts.logged_in(client, entrant, Path(typer.get_app_dir("croupier")) / "bots") as credentials:
        name = client.me()["Username"]
        # A kept account that has gone broke could otherwise never play again.
        if credentials and not client.me()["Seats"]:
            with suppress(Refused, Forbidden):
                client.refill()
        stay = _find_stay(client, tables, game, place, rounds)
        try:
            say(f"{name} is playing {game.name} {stay.where} of {client.url}. Ctrl-C makes it leave.", err=True)
            ending = stay.play(LivePlayer(game, stay.seat, decide, faults), credentials)
        except KeyboardInterrupt:
            ending = Ending(stay.interrupt(), 130)
        except BaseException:
            stay.end()
            raise
        else:
            stay.end()
    figures = " ".join([*stay.figures, f"Faults: {faults.count:,}."])
    say(f"{name} {ending.words}. {figures}{'' if log.is_empty else f' Log: {log.path}'}")
    return ending.status


def _find_stay(client: Client, tables: GameClient, game: AnyGame, place: Place, rounds: int | None) -> Stay:
    if found := place.tournament or tournament.to_resume(client, game.name, place.table, place.code):
        if rounds is not None:
            raise SetupError(f"the bot plays tournament {found} until it is out, so --rounds cannot be used")
        tournament.enter(client, found, place.code)
        return tournament.TournamentStay(client, found, place.code)
    table = seats.take_seat(client, tables, game, place.table, place.code, place.options)
    return Sitting(client, tables.at(table), game, table, rounds)
