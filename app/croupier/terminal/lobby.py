"""Gets a player who has logged in to a seat."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import CroupierError, Forbidden, NotFound, Refused
from croupier.client.plugin_games import GameClient
from croupier.terminal import drawing
from croupier.terminal.game_parts import GameParts
from croupier.terminal.screen import Screen, Unclear, explain, letters, printable, whole_number
from croupier.terminal.server_game import ServerGame
from croupier.wire.lobby import LobbyTable

_TABLES_LISTED = 15
_WHICH_TABLE = "Please enter a table's number, or new."


def take_seat(
    screen: Screen,
    client: Client,
    game: ServerGame,
    parts: GameParts,
    table: int | None,
    code: str | None,
    options: Mapping[str, Any],
) -> bool:
    """Whether the seat is at a new table. The lobby is shown unless `table` gives a seat or `options` a new table."""
    game_client, player = game.client_for(client), client.me()
    if player["Balance"] == 0 and not player["Seats"]:
        _refill(screen, client)
    if options:
        open_table(screen, game_client, _ask_table_name(screen), options)
        return True
    if table is not None:
        try:
            game_client.join(table, code=code)
            return False
        except (Refused, Forbidden, NotFound) as refusal:
            screen.say(_why_not_seated(refusal), "yellow")
    # Of several seats, the last is the one that a join would give up.
    own = next((taken["TableId"] for taken in reversed(player["Seats"]) if taken["Game"] == game.name), None)
    while True:
        # An older server lists the newest first, and has no other order.
        tables = client.tables(game.name, sort="active" if game.info else None, limit=_TABLES_LISTED)
        table_id = _choose_table(screen, game, parts, tables, own)
        try:
            if table_id is not None:
                game_client.join(table_id)
                return False
            with screen.backable() if tables or own else nullcontext():
                open_table(screen, game_client, _ask_table_name(screen), {})
                return True
        except (Refused, Forbidden, NotFound) as refusal:
            screen.say(_why_not_seated(refusal), "yellow")


def _ask_table_name(screen: Screen) -> str:
    name = screen.ask("Name of the new table:", str.strip, "Type any name, or press Enter for a plain one.")
    return name or "Terminal table"


def open_table(screen: Screen, game_client: GameClient, name: str, options: Mapping[str, Any]) -> None:
    table = game_client.create_table(name, **options)
    game_client.join(table["Id"], code=table.get("Code"))
    if code := table.get("Code"):
        screen.say(f"Others join with --table {table['Id']} --code {code}")


def _why_not_seated(refusal: CroupierError) -> str:
    advice = ". A private table needs --table and its present --code." if refusal.code == "unknown_table" else ""
    return explain(refusal) + advice


def check_room_for_bots(game: str, bots: int | None, seats: int) -> None:
    if bots is not None and not 0 <= bots < seats:
        raise Refused(f"A {game} table has room for 0 to {seats - 1} bots.")


def add_bots(screen: Screen, client: Client, game: ServerGame, bots: int | None) -> None:
    if not game.has_bots:
        if bots:
            screen.line("This game has no bots. Press Enter to go on.")
        return
    game_client = game.client_for(client)
    view = game_client.refresh()
    free = view["Options"]["seats"] - len(view["Players"])
    if bots is None and free:
        bots = screen.number("How many bots?", 0, free, 0)
    try:
        for _ in range(min(bots or 0, free)):
            game_client.add_bot()
    except (Refused, Forbidden) as refusal:
        screen.line(f"{explain(refusal)}. Press Enter to go on.")


def _refill(screen: Screen, client: Client) -> None:
    try:
        screen.say(f"The house tops you up to {client.refill()['Balance']:,} coins.")
    except (Refused, Forbidden) as refusal:
        screen.say(explain(refusal), "yellow")


def _seated(table: LobbyTable) -> str:
    """An older server does not count people apart from bots."""
    if table.get("People") is None:
        return f"{table['Seated']} of {table['Seats']}"
    people, bots = table["People"], table["Bots"]
    facts = [
        f"{people} {'person' if people == 1 else 'people'}" if people else "",
        f"{bots} {'bot' if bots == 1 else 'bots'}" if bots else "",
        "" if table["Open"] else "full",
    ]
    return ", ".join(filter(None, facts)) or "nobody"


def _choose_table(
    screen: Screen, game: ServerGame, parts: GameParts, tables: list[LobbyTable], own: int | None
) -> int | None:
    """None is a new table."""
    if tables:
        listing = drawing.rows("Table>", "Name", "Seated", *(["Game"] if parts.kind_of else []))
        for table in tables:
            kind = [Text(parts.kind_of(game.notes, table.get("Options", {})).title)] if parts.kind_of else []
            listing.add_row(str(table["Id"]), Text(printable(table["Name"])), _seated(table), *kind)
        screen.show(drawing.felt("Lobby", "", listing))
    elif own is None:
        screen.say("No table is open yet.")
        return None

    def understand(answer: str) -> int | None:
        if letters(answer) in ("n", "new"):
            return None
        table_id = whole_number(answer) if answer.strip() else own
        if table_id is None:
            raise Unclear(_WHICH_TABLE)
        return table_id

    back = "" if own is None else f"; Enter for your seat at table {own}"
    return screen.ask(f"Which table? (its number, or new{back})", understand, _WHICH_TABLE)
