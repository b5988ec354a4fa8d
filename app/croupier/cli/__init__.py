"""The `croupier` command. Each subcommand imports what it needs, so that none pays for the others."""

import json
import sys
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from croupier.cli import arena, databases, verify
from croupier.cli.admin import admin
from croupier.cli.databases import DatabaseUrl
from croupier.cli.options import typed_options
from croupier.cli.output import fail, say
from croupier.errors import SetupError, as_reason
from croupier.registry import game_names

if TYPE_CHECKING:
    from croupier.settings import Settings

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

if TYPE_CHECKING:
    GameChoice = str
else:
    GameChoice = Literal[tuple(game_names())]


def _settings(**flags: Any) -> "Settings":
    """Flags go over variables. They come as text, so that both are judged alike."""
    from pydantic import ValidationError

    from croupier.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        reason = as_reason(first["msg"])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"CROUPIER_{name.upper()}"
        refused = "used" if name == "admin_key" else repr(first["input"])
        fail(f"{source} cannot be {refused}: {reason}", 2)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"croupier {version('croupier')}")
        raise typer.Exit


@cli.callback()
def croupier(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A play-money casino server: blackjack, craps and poker."""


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
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="With --sandbox: the same requests get the same cards and dice.")
    ] = None,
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
        seed=seed,
    )
    if settings.sandbox and not settings.throwaway:
        fail("--sandbox uses a throwaway database, so it refuses --database and CROUPIER_DATABASE", 2)
    if settings.sandbox and settings.workers > 1:
        fail("--sandbox runs one process, so it refuses --workers above 1", 2)
    from croupier import server
    from croupier.main import warn_of_ignored_variables

    warn_of_ignored_variables(settings)
    server.serve(settings)


for command in (*databases.COMMANDS, verify.verify, *arena.COMMANDS):
    cli.command()(command)
cli.add_typer(admin, name="admin")


@cli.command()
def play(
    game: GameChoice,
    url: Annotated[str | None, typer.Option(help="A server to join; by default a throwaway one is started.")] = None,
    bots: Annotated[int | None, typer.Option(min=0, max=19, help="How many house bots to seat.")] = None,
    table: Annotated[int | None, typer.Option(min=1, help="The table to join at --url, in place of the lobby.")] = None,
    tournament: Annotated[int | None, typer.Option(min=1, help="The poker tournament to enter at --url.")] = None,
    code: Annotated[str | None, typer.Option(help="The code of a private --table or --tournament.")] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="For a new table, such as variant=omaha in poker; repeatable."),
    ] = None,
) -> None:
    """Play in this terminal."""
    from croupier.terminal.play import play

    play(game, url, bots, table, code, typed_options(option), tournament)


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
            fail(str(error))
    sys.exit(130)
