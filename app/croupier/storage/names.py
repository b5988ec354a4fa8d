"""Puts a player's new name into a table, a round, a row of events or a stored answer.

All goes by structure. The same letters may be a seed, a move or somebody's chat, and those stay as they are.
"""

import dataclasses
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from croupier.registry import installed_games
from croupier.rules.events import Event
from croupier.rules.game import AnyTable
from croupier.rules.table import Seat
from croupier.storage import formats, raw_tables
from croupier.storage.tables import search_key

_SCALARS = frozenset((int, str, bool, float, type(None)))
_IDS = re.compile(rb'Id":([0-9]{1,18})')
_ERASED_KEYS = {"Firstname": "", "Lastname": "", "Mail": "", "ExternalId": None}
# The browser names a table after no more of a username than this.
_NAME_IN_TABLE = 48


class NewName(NamedTuple):
    player: int
    username: str
    erased: bool = False
    former: tuple[str, ...] = ()
    """The names that may still be stored."""


def plain_table_name(table: int) -> str:
    return f"Table {table}"


def table_name(new: NewName, table: int, creator: int, name: str) -> str:
    return plain_table_name(table) if creator == new.player and _must_go(new, name) else name


def tournament_name(new: NewName, tournament: int, host: int, name: str) -> str:
    return f"Tournament {tournament}" if host == new.player and _must_go(new, name) else name


def _must_go(new: NewName, name: str) -> bool:
    """A name is its creator's text. It goes if they are erased, or if it holds a name that they have lost."""
    lost = [old for old in new.former if search_key(old) != search_key(new.username)]
    return new.erased or any(search_key(old[:_NAME_IN_TABLE]) in search_key(name) for old in lost)


def in_table(new: NewName, table: AnyTable) -> AnyTable:
    """It keeps its `Version`, and equals `table` if that holds no old name."""
    name = table_name(new, table.id, table.creator, table.name)
    return replace(table, name=name, seats=_in_typed(new, table.seats), state=_in_typed(new, table.state))


def in_stored_table(new: NewName, state: str) -> str:
    """For a table that cannot be read with its game. A damaged one stays as it is."""
    try:
        return raw_tables.after_rename(_in_untyped(new, msgspec.json.decode(state)))
    except (msgspec.DecodeError, LookupError, TypeError):
        return state


def in_round(new: NewName, game: str, record: str) -> str:
    """A damaged round stays as it is."""
    if game in installed_games():
        with suppress(msgspec.DecodeError):
            return formats.write_round(_in_typed(new, formats.read_round(game, record)))
    with suppress(msgspec.DecodeError):
        return formats.to_text(_in_untyped(new, msgspec.json.decode(record)))
    return record


def in_events(new: NewName, record: str) -> str:
    """A damaged row stays as it is."""
    try:
        time_of_day, events = formats.read_events(record)
    except msgspec.DecodeError:
        return record
    return formats.write_events(time_of_day, [_in_event(new, event) for event in events])


def in_answer(new: NewName, body: bytes, plain_tables: Collection[int]) -> bytes:
    """`plain_tables` are those that have lost their names."""
    # Few answers concern the player, and this search costs far less than decoding.
    if not any(key == new.player or key in plain_tables for key in map(int, _IDS.findall(body))):
        return body
    answer = msgspec.json.decode(body)
    renamed = _in_wire(new, answer, plain_tables)
    return body if renamed == answer else msgspec.json.encode(renamed)


def _in_typed(new: NewName, value: Any) -> Any:
    """Every `Seat`, at any depth of anything that a game can store."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Seat):
        return replace(value, username=new.username) if value.player == new.player else value
    if isinstance(value, Struct):
        fields = zip(value.__struct_fields__, astuple(value), strict=True)
        return replace(value, **{name: _in_typed(new, field) for name, field in fields})
    if isinstance(value, dict):
        return {key: _in_typed(new, each) for key, each in value.items()}
    if isinstance(value, tuple | list | set | frozenset):
        # A named tuple is made by `_make`.
        return getattr(value, "_make", type(value))([_in_typed(new, each) for each in value])
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in dataclasses.fields(value) if field.init]
        return dataclasses.replace(value, **{name: _in_typed(new, getattr(value, name)) for name in names})
    return value


def _in_untyped(new: NewName, value: Any) -> Any:
    """Without the game's types a bet may have the shape of a seat, so the name in it must be a former one too."""
    match value:
        case [int(number), new.player, str(name), None] if name in new.former:
            return [number, new.player, new.username, None]
        case list():
            return [_in_untyped(new, each) for each in value]
        case dict():
            return {key: _in_untyped(new, each) for key, each in value.items()}
    return value


def _in_event(new: NewName, event: Event) -> Event:
    def renamed(keys: dict[str, Any]) -> dict[str, Any]:
        shown: dict[str, Any] = _in_wire(new, keys | {"PlayerId": event.player}, ())
        if new.erased and (event.type, event.player) == ("Chat", new.player):
            shown["Text"] = ""
        return {key: shown[key] for key in keys}

    return replace(event, keys=renamed(event.keys), own_keys=event.own_keys and renamed(event.own_keys))


def _in_wire(new: NewName, value: Any, plain_tables: Collection[int]) -> Any:
    """The wire has a `Username` beside its player's id, and a table's `Name` beside the table's."""
    if isinstance(value, list):
        return [_in_wire(new, each, plain_tables) for each in value]
    if not isinstance(value, dict):
        return value
    value = {key: _in_wire(new, each, plain_tables) for key, each in value.items()}
    if "Username" in value and value.get("PlayerId", value.get("Id")) == new.player:
        value["Username"] = new.username
        if new.erased:
            value |= {key: blank for key, blank in _ERASED_KEYS.items() if key in value}
    if {"Id", "Name", "HostId", "Entrants"} <= value.keys():
        value["Name"] = tournament_name(new, value["Id"], value["HostId"], value["Name"])
    for table in (value.get("Table"), value.get("table")):
        if isinstance(table, dict) and "Name" in table and table.get("Id") in plain_tables:
            table["Name"] = plain_table_name(table["Id"])
    return value
