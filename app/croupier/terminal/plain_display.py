"""Draws the view of any game from its keys alone: a line for each value, and a table for each list of objects."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from croupier.client.plugin_games import GameView
from croupier.terminal import drawing
from croupier.terminal.moves import spoken
from croupier.terminal.screen import printable
from croupier.wire.common import BaseView, BaseYou, Card

# The title, the status line and the menu show those of these keys that a player needs.
_VIEW_KEYS_LEFT_OUT = {*BaseView.__annotations__, "Game", "Options", "Finished", "Players", "You"}
_YOU_KEYS_LEFT_OUT = {*BaseYou.__annotations__, "Actions"}
_PLAYER_KEYS_LEFT_OUT = {"Id", "Username", "Seat", "Bot"}
_HEADINGS = {"PlayerId": "Player", "WinMoney": "Won"}
_MOST_ROWS = 8


def draw(view: GameView) -> RenderableType:
    you = view["You"] or {}
    facts = {key: value for key, value in view.items() if key not in _VIEW_KEYS_LEFT_OUT}
    facts |= {f"Your{key}": value for key, value in you.items() if key not in _YOU_KEYS_LEFT_OUT}
    names = {player["Id"]: drawing.name(player, you.get("Id")) for player in view["Players"]}
    players = [
        {"PlayerId": player["Id"]} | {key: value for key, value in player.items() if key not in _PLAYER_KEYS_LEFT_OUT}
        for player in view["Players"]
    ]
    lines: list[RenderableType] = []
    tables: list[RenderableType] = []
    for key, value in facts.items():
        if _is_list_of_objects(value):
            cut = f" (the last {_MOST_ROWS} of {len(value):,})" if len(value) > _MOST_ROWS else ""
            tables += [Text(), Text(_heading(key) + cut, "bold"), _table(value[-_MOST_ROWS:], names)]
        elif value not in (None, [], {}):
            lines.append(Text.assemble((f"{_heading(key)}: ", "bold"), _cell(key, value, names)))
    title = f"{view['Game'].capitalize()} · {view['Table']['Name']}"
    return drawing.felt(title, "", *lines, Text(), _table(players, names), *tables)


def in_words(key: str, value: object) -> str:
    return _cell(key, value, {}).plain


def _is_card(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= Card.__annotations__.keys()


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) and not _is_card(v) for v in value)


def _heading(key: str) -> str:
    return printable(_HEADINGS.get(key) or spoken(key).capitalize())


def _table(rows: Sequence[Mapping[str, Any]], names: Mapping[int, Text]) -> Table:
    keys = list(dict.fromkeys(key for row in rows for key in row))
    keys = [key for key in keys if any(row.get(key) is not None for row in rows)]
    table = drawing.rows()
    for key in keys:
        table.add_column(Text(_heading(key)))
    for row in rows:
        table.add_row(*(_cell(key, row.get(key), names) for key in keys))
    return table


def _cell(key: str, value: Any, names: Mapping[int, Text]) -> Text:
    if _is_card(value):
        return drawing.small_cards([cast(Card, value)])
    match value:
        case None:
            return Text()
        case bool():
            return Text("yes" if value else "no")
        case int() if key == "WinMoney":
            return drawing.net(value)
        case int() if key == "PlayerId" and value in names:
            return names[value]
        case int():
            return Text(f"{value:,}")
        case str() if key == "On":
            return Text(printable(spoken(value)))
        case list():
            return Text(" ").join(_cell(key, each, names) for each in value)
        case dict():
            shown = {inner: each for inner, each in value.items() if each is not None}
            return Text(", ").join(
                Text.assemble(f"{_heading(inner)} ", _cell(inner, each, names)) for inner, each in shown.items()
            )
    return Text(printable(str(value)))
