"""`croupier admin`, which drives a running server's admin routes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, get_args

import typer
from rich.cells import cell_len

from croupier.cli.admin_input import confirm, find_id, find_player, named, read_amount, read_password
from croupier.cli.output import fail, say
from croupier.client.admin import AdminClient, HostPower
from croupier.client.errors import CroupierError, OutcomeUnknown, Unauthorized
from croupier.wire.admin import ManagedPlayer

admin = typer.Typer(no_args_is_help=True)

Url = Annotated[str | None, typer.Option(help="The server; by default CROUPIER_URL, or else http://localhost:54540.")]
Who = Annotated[str, typer.Argument(metavar="PLAYER", help="An id or a username; id:7 or name:7 says which.")]
TableId = Annotated[int, typer.Argument(metavar="TABLE", min=1)]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Limit = Annotated[int, typer.Option(min=1, max=200, help="The most rows to show.")]
Before = Annotated[int | None, typer.Option(metavar="ID", min=1, help="Go on from the last row of a page.")]

_PAGE = 20
_POWERS: dict[str, HostPower] = {power.lower(): power for power in get_args(HostPower)}
_ON_PLAYER = ("kick", "unban", "host", "mute", "unmute")


@admin.callback()
def group(url: Url = None) -> None:
    """Manage a running server, with the key in CROUPIER_ADMIN_KEY."""
    if url:
        os.environ["CROUPIER_URL"] = url


@contextmanager
def _client(url: str | None) -> Iterator[AdminClient]:
    try:
        client = AdminClient(url, retries=2)
    except ValueError as error:
        fail(str(error), 2)
    try:
        with client:
            yield client
    except Unauthorized:
        fail("the server does not accept the key in CROUPIER_ADMIN_KEY")
    except OutcomeUnknown as error:
        fail(f"{error}. See croupier admin log for whether it took effect")
    except CroupierError as error:
        fail(f"{error}. {error.hint}" if error.hint else str(error))
    except UnicodeError:
        fail("the text must be valid UTF-8", 2)


def _show(heads: Sequence[str], rows: Sequence[Sequence[object]], limit: int) -> None:
    """A row starts with its id."""
    lines = [heads, *(["-" if cell in (None, "") else str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip())
    if len(rows) == limit:
        say(f"For the next page, add --before {rows[-1][0]}", err=True)


def _show_players(found: Sequence[ManagedPlayer], limit: int) -> None:
    def row(player: ManagedPlayer) -> Sequence[object]:
        status = "erased" if player["Erased"] else "banned" if player["Banned"] else None
        tables = ",".join(str(seat["TableId"]) for seat in player["Seats"])
        known_as = (f"{player['Firstname']} {player['Lastname']}".strip(), player["Mail"], player["ExternalId"])
        return player["Id"], player["Username"], player["Balance"], status, tables, *known_as

    _show(("Id", "Username", "Balance", "Status", "Tables", "Name", "Mail", "ExternalId"), [*map(row, found)], limit)


@admin.command()
def players(
    text: Annotated[str, typer.Argument(help="An id, or part of a name, an address or an external id.")] = "",
    limit: Limit = _PAGE,
    before: Before = None,
    url: Url = None,
) -> None:
    """Find accounts, newest first."""
    with _client(url) as client:
        _show_players(client.players(text, limit=limit, before=before), limit)


@admin.command()
def show(player: Who, url: Url = None) -> None:
    """Show one account."""
    with _client(url) as client:
        _show_players([find_player(client, player)], _PAGE)


@admin.command()
def create(
    username: str,
    external_id: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own name for the account.")] = None,
    with_password: Annotated[bool, typer.Option("--password", help="Ask for one, or read it from a pipe.")] = False,
    url: Url = None,
) -> None:
    """Make an account, or find the one with that external id."""
    with _client(url) as client:
        typed = read_password() if with_password else None
        _show_players([client.create_player(username, external_id=external_id, password=typed)], _PAGE)


@admin.command()
def token(player: Who, url: Url = None) -> None:
    """Print a new token for a player."""
    with _client(url) as client:
        say(client.token(find_player(client, player)["Id"])["Token"])


# Or a negative amount would be taken for an option.
@admin.command(context_settings={"ignore_unknown_options": True})
def coins(
    player: Who,
    amount: str,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the log.")] = None,
    url: Url = None,
) -> None:
    """Give coins, or take them with a negative AMOUNT."""
    with _client(url) as client:
        paid = client.coins(find_player(client, player)["Id"], read_amount(amount), note)
    say(f"{named(paid)} now has a balance of {paid['Balance']}.")


@admin.command()
def password(player: Who, url: Url = None) -> None:
    """Set a password, typed or piped in, and revoke all tokens."""
    with _client(url) as client:
        changed = client.set_password(find_player(client, player)["Id"], read_password())
    say(f"{named(changed)} has a new password, and must log in again.")


@admin.command()
def rename(player: Who, username: str, url: Url = None) -> None:
    """Replace a username everywhere."""
    with _client(url) as client:
        found = find_player(client, player)
        say(f"{named(found)} is now called {client.rename(found['Id'], username)['Username']}.")


@admin.command()
def ban(player: Who, url: Url = None) -> None:
    """End a player's tokens and seats, and refuse their logins."""
    with _client(url) as client:
        say(f"{named(client.ban(find_player(client, player)['Id']))} is banned.")


@admin.command()
def unban(player: Who, url: Url = None) -> None:
    """Let a banned player log in again."""
    with _client(url) as client:
        say(f"{named(client.unban(find_player(client, player)['Id']))} may log in again.")


@admin.command()
def erase(player: Who, yes: Yes = False, url: Url = None) -> None:
    """Remove a person's names, address and chat for good."""
    with _client(url) as client:
        found = find_player(client, player)
        if not yes:
            confirm(f"Erase {named(found)}?")
        say(f"Player {found['Id']} is erased, and is shown as {client.erase(found['Id'])['Username']}.")


@admin.command()
def cancel_tournament(
    tournament_id: Annotated[int, typer.Argument(metavar="TOURNAMENT", min=1)], yes: Yes = False, url: Url = None
) -> None:
    """End a tournament, and give its buy-ins back."""
    with _client(url) as client:
        if not yes:
            confirm(f"Cancel tournament {tournament_id}?")
        client.cancel_tournament(tournament_id)
    say(f"Tournament {tournament_id} is cancelled, and its entrants have their buy-ins back, less any prizes paid.")


@admin.command()
def reset_leaderboard(yes: Yes = False, url: Url = None) -> None:
    """Start a new season."""
    with _client(url) as client:
        if not yes:
            confirm("Empty the leaderboard?")
        client.reset_leaderboard()
    say("The leaderboard is empty, and a new season has begun.")


@admin.command()
def log(limit: Limit = _PAGE, before: Before = None, url: Url = None) -> None:
    """Show what has been done with the key, newest first."""
    with _client(url) as client:
        entries = client.log(limit=limit, before=before)
    rows = [(e["Id"], e["At"], e["Action"], e["PlayerId"], e["TableId"], e["Amount"], e["Note"]) for e in entries]
    _show(("Id", "At", "Action", "Player", "Table", "Amount", "Note"), rows, limit)


@admin.command()
def table(
    table_id: TableId,
    power: Annotated[str, typer.Argument(help=f"One of {', '.join(_POWERS.values())}.")],
    player: Annotated[str | None, typer.Argument(help=f"For {', '.join(_ON_PLAYER)}.")] = None,
    and_ban: Annotated[bool, typer.Option("--ban", help="With kick: keep the player from coming back.")] = False,
    url: Url = None,
) -> None:
    """Use a host's power at any table."""
    if (wanted := _POWERS.get(power.lower().replace("-", ""))) is None:
        fail(f"there is no power {power}; choose from {', '.join(_POWERS.values())}", 2)
    if (wanted in _ON_PLAYER) != (player is not None):
        fail(f"{wanted} {'needs a' if player is None else 'takes no'} player", 2)
    if and_ban and wanted != "kick":
        fail("--ban goes only with kick", 2)
    with _client(url) as client:
        view = client.as_host(table_id, wanted, None if player is None else find_id(client, player), ban=and_ban)
    code = f", and its code is {view['Code']}" if wanted == "newCode" else ""
    say(f"Done. Table {table_id} is {view['Status'].lower()}, with player {view['HostId']} as its host{code}.")


@admin.command()
def chat(table_id: TableId, text: str, url: Url = None) -> None:
    """Speak at a table, as the operator."""
    with _client(url) as client:
        client.chat(table_id, text)
    say(f"Said at table {table_id}.")
