"""Gets a bot a seat, and finds out why it lost it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

from croupier.arena.choices import options_in
from croupier.client.client import Client
from croupier.client.errors import CroupierError, Forbidden, NotFound, Refused
from croupier.client.plugin_games import GameClient
from croupier.errors import SetupError
from croupier.rules.game import AnyGame
from croupier.rules.options import CHOICE_NOTES

_TABLES_TO_TRY = 10
_REASONS = {
    "Kicked": "was kicked from",
    "Removed": "was removed by the operator from",
    "Absent": "was away too long, and lost its seat at",
    "Idle": "was idle too long, and lost its seat at",
}


def game_client(client: Client, game: AnyGame) -> GameClient:
    try:
        games = client.games()
    except NotFound:
        raise SetupError(f"there is no Croupier server at {client.url}; give its address without a page") from None
    for info in games:
        if info["Name"] == game.name:
            return client.game(info)
    raise SetupError(f"the server at {client.url} has no game {game.name}")


def take_seat(
    client: Client, tables: GameClient, game: AnyGame, table: int | None, code: str | None, options: Mapping[str, Any]
) -> int:
    """Gives the table's id. A seat that the account already has is taken up again."""
    me = client.me()
    held = [seat["TableId"] for seat in me["Seats"] if seat["Game"] == game.name]
    if table in held or (table is None and held):
        return table or held[-1]
    if table is not None:
        tables.join(table, also=True, code=code)
        return table
    for table in _open_tables(client, game, _wanted(game, options)):
        with suppress(Refused, Forbidden, NotFound):
            tables.join(table)
            break
    else:
        made = tables.create_table(f"{me['Username']}'s table"[:64], **options)
        table = made["Id"]
        tables.join(table, code=made.get("Code"))
    view = tables.at(table).refresh()
    if game.duplicate and game.bots and len(view["Players"]) == 1 and view["HostId"] == me["Id"]:
        with suppress(Refused):
            tables.at(table).add_bot()
    return table


def _wanted(game: AnyGame, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options given, and the form of the game that they make, so that a hold'em bot never strays into Omaha."""
    kind = game.options_type
    forms = [
        field.alias or name
        for name, field in kind.model_fields.items()
        if name not in kind.PACE and isinstance(notes := field.json_schema_extra, dict) and CHOICE_NOTES in notes
    ]
    shown = kind.model_validate(options).shown
    return {name: shown[name] for name in (*forms, *options)}


def _open_tables(client: Client, game: AnyGame, wanted: Mapping[str, Any]) -> Iterator[int]:
    """A game between players needs someone to play, or a table of the bot's own at which to seat a house bot."""
    for row in client.tables(game.name, sort="active", only_open=True, limit=_TABLES_TO_TRY):
        if row["People"] or row["Bots"] or row["CreatorId"] == client.player_id or not game.duplicate:
            with suppress(NotFound):
                view = client.table(row["Id"])
                shown = options_in(game, view).shown
                if view["Status"] == "Open" and all(shown[name] == value for name, value in wanted.items()):
                    yield row["Id"]


def why_unseated(client: Client, table: int, after: int) -> str:
    """`Closed`, or words that go between the bot's name and the table."""
    try:
        while events := client.past_events(table, after=after):
            for event in cast(list[dict[str, Any]], events):
                if event["Type"] == "Left" and event["PlayerId"] == client.player_id:
                    reason: str = event["Reason"]
                    return reason if reason == "Closed" else _REASONS.get(reason, "has left")
            after = events[-1]["Seq"]
    except NotFound:
        # Only a kick shuts a member out of a private table.
        return _REASONS["Kicked"]
    except CroupierError:
        pass
    return "no longer has a seat at"
