"""The `croupier` command. Each subcommand imports what it needs, so that none pays for the others."""

import json
import sys
from contextlib import closing, suppress
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn

import typer

from croupier.errors import SetupError
from croupier.registry import game_names

if TYPE_CHECKING:
    from croupier.settings import Settings
    from croupier.storage.database import Database

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

DatabaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="sqlite:///croupier.db by default, or postgresql://...")
]

_MAX_FAULTS = 20
_MAX_ROUND_BYTES = 16 * 1024 * 1024


if TYPE_CHECKING:
    GameChoice = str
else:
    GameChoice = Literal[tuple(game_names())]


def _say(line: str, *, err: bool = False) -> None:
    """A line may quote a file or a server, which must not get to drive the terminal."""
    typer.echo("".join(char if char.isprintable() else ascii(char)[1:-1] for char in line), err=err)


def _fail(line: str, status: int = 1) -> NoReturn:
    _say(f"croupier: {line}", err=True)
    sys.exit(status)


def _settings(**flags: Any) -> "Settings":
    """Flags go over variables. They come as text, so that both are judged alike."""
    from pydantic import ValidationError

    from croupier.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        reason = first["msg"].replace("Input", "it").removeprefix("Value error, ")
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"CROUPIER_{name.upper()}"
        _fail(f"{source} cannot be {first['input']!r}: {reason}", 2)


def _database(flag: str | None) -> "closing[Database]":
    from croupier.settings import DatabaseSettings, unknown_variables
    from croupier.storage.database import Database

    for warning in unknown_variables():
        _say(f"croupier: warning: {warning}", err=True)
    return closing(Database(DatabaseSettings().database if flag is None else flag))


def _show_version(asked: bool) -> None:
    if asked:
        _say(f"croupier {version('croupier')}")
        raise typer.Exit


@cli.callback()
def croupier(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A play-money casino server: blackjack, craps and no-limit hold'em."""


@cli.command()
def serve(
    host: Annotated[str | None, typer.Option(metavar="H", help="localhost by default.")] = None,
    port: Annotated[str | None, typer.Option(metavar="P", help="54540 by default; 0 takes any free port.")] = None,
    database: DatabaseUrl = None,
    workers: Annotated[str | None, typer.Option(metavar="N", help="Processes; above 1 needs PostgreSQL.")] = None,
    auth: Annotated[str | None, typer.Option(metavar="MODE", help="auto (the default), required or open.")] = None,
    root_path: Annotated[
        str | None, typer.Option(metavar="PATH", help="The prefix that a proxy strips, such as /casino.")
    ] = None,
    sandbox: Annotated[bool, typer.Option("--sandbox", help="Scripted cards, coins and time; keeps no data.")] = False,
) -> None:
    """Run the server. Each flag is also a CROUPIER_* variable."""
    settings = _settings(
        host=host,
        port=port,
        database=database,
        workers=workers,
        auth=auth,
        root_path=root_path,
        sandbox=sandbox or None,
    )
    if settings.sandbox and not settings.throwaway:
        _fail("--sandbox uses a throwaway database, so it refuses --database and CROUPIER_DATABASE", 2)
    if settings.sandbox and settings.workers > 1:
        _fail("--sandbox runs one process, so it refuses --workers above 1", 2)
    from croupier import server
    from croupier.main import warn_of_ignored_variables

    warn_of_ignored_variables(settings)
    server.serve(settings)


@cli.command()
def audit(database: DatabaseUrl = None) -> None:
    """Exit 0 only if every coin is accounted for. Safe beside a running server."""
    from croupier.service.checks.audit import audit

    with _database(database) as opened:
        found = audit(opened)
    for game, coins in sorted(found.unread.items()):
        _say(f"The game {game} is not installed, so the {coins} coins on its tables are counted from the ledger alone.")
    for fault in found.faults[:_MAX_FAULTS]:
        _say(fault)
    if found.faults:
        _fail(f"the audit failed, with {len(found.faults)} fault{'s' * (len(found.faults) > 1)}")
    _say(
        f"Every coin is accounted for: {found.in_balances} in balances and {found.on_tables} on tables, "
        f"over {found.entries} ledger entries."
    )


@cli.command()
def backup(file: Path, database: DatabaseUrl = None) -> None:
    """Copy a SQLite database to a new FILE. Safe beside a running server."""
    from croupier.storage.backup import back_up

    with _database(database) as opened:
        kept = back_up(opened, file)
    _say(f"Backed up to {file}.")
    if kept:
        _say(kept.sentence)


@cli.command()
def restore(file: Path, database: DatabaseUrl = None) -> None:
    """Restore a SQLite backup, with new secrets. Stop the server first; the database that was there is kept."""
    from croupier.service.tables.reseed import reseed
    from croupier.storage.backup import restore

    with _database(database) as opened:
        reseeded, kept = restore(opened, file, prepare=reseed)
    _say(f"Restored {file} to {opened}.")
    if kept:
        _say(kept.sentence)
    for sentence in reseeded.sentences():
        _say(sentence)


@cli.command()
def reseed(database: DatabaseUrl = None) -> None:
    """Renew every secret that is not in a round in play. Run it after any restore but `croupier restore`."""
    from croupier.service.tables.reseed import reseed

    with _database(database) as opened:
        try:
            reseeded = reseed(opened)
        except KeyboardInterrupt:
            _fail("interrupted, so some tables may still have their old secrets; run croupier reseed again", 130)
    for sentence in reseeded.sentences():
        _say(sentence)


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _fetch(source: str) -> bytes:
    import httpx

    try:
        if source.lower().startswith(("http://", "https://")):
            # A proxy from the environment cannot reach this machine, and a client with its own transport uses none.
            direct = httpx.HTTPTransport() if _is_this_machine(httpx.URL(source).host) else None
            with httpx.Client(transport=direct, timeout=30) as client:
                return client.get(source).content
        with Path(source).open("rb") as file:
            return file.read(_MAX_ROUND_BYTES)
    except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        _fail(f"cannot read {source}: {getattr(error, 'strerror', None) or error}", 2)


@cli.command()
def verify(
    source: Annotated[str, typer.Argument(metavar="ROUND_URL_OR_FILE")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The Fairness.Commitment that you saw before the round.")
    ] = None,
) -> None:
    """Exit 0 only if a round's proof holds."""
    from croupier.rules.refusal import Disproof
    from croupier.service.checks import verify

    try:
        shown = verify.read_round(_fetch(source))
        steps = verify.verify(shown, commitment)
    except verify.NoRound as error:
        _fail(f"{source} is not a round: {error}", 2)
    except Disproof as disproof:
        _fail(f"round {shown['Id']} does not verify at the step '{disproof.step}': {disproof.sentence}")
    for step in steps:
        _say(f"ok  {step}")
    _say(f"Round {shown['Id']} is verified.")


@cli.command()
def play(
    game: GameChoice,
    url: Annotated[str | None, typer.Option(help="A server to join; by default a throwaway one is started.")] = None,
    bots: Annotated[int | None, typer.Option(min=0, max=19, help="How many house bots to seat.")] = None,
) -> None:
    """Play in this terminal."""
    from croupier.terminal.play import play

    play(game, url, bots)


@cli.command()
def openapi(
    socket: Annotated[bool, typer.Option("--socket", help="Print the JSON Schema of the socket's messages.")] = False,
) -> None:
    """Print the OpenAPI document."""
    from croupier.api.schemas.messages import json_schema
    from croupier.main import openapi_document

    typer.echo(json.dumps(json_schema() if socket else openapi_document(), indent=1))


def main() -> None:
    # The imports take a moment, in which Ctrl-C must be as quiet as it is later.
    with suppress(KeyboardInterrupt):
        try:
            cli(prog_name="croupier")
        except SetupError as error:
            _fail(str(error))
    sys.exit(130)
