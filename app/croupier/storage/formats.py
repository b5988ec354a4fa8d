"""Tables, rounds and events as the database holds them: JSON arrays that begin with a format version."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, Generic, Literal

import msgspec
from msgspec.structs import replace

from croupier.registry import installed_games
from croupier.rules import idleness, standings
from croupier.rules.events import Event
from croupier.rules.fairness import Chance
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.game import AnyTable, Result, Round
from croupier.rules.options import TableOptions, with_changes
from croupier.rules.table import Hosting, Idleness, Script, Seat, StateT, Table, TournamentLink

FORMAT: Literal[1] = 1

_encode = msgspec.json.Encoder().encode
_decode_any_round = msgspec.json.Decoder(tuple[Literal[1], Round[msgspec.Raw]]).decode
_decode_events = msgspec.json.Decoder(tuple[Literal[1], int, list[Event]]).decode


class StoredTable(msgspec.Struct, frozen=True, gc=False):
    """`revision` counts writes; `table.version` counts only those that players can see."""

    table: AnyTable
    revision: int
    due_at: Millis | None


class _Saved(Frozen, Generic[StateT], frozen=True):
    """The fields of a `Table` that change, in their stored order."""

    format: Literal[1]
    state: StateT
    chance: Chance
    coming_round: RoundId
    version: int
    round_id: RoundId | None
    seats: tuple[Seat, ...]
    departed: tuple[PlayerId, ...]
    last_results: tuple[tuple[PlayerId, RoundId, int], ...]
    scripts: tuple[Script, ...]
    company_since: Millis
    active_at: Millis
    attended: bool
    bots_at: Millis | None
    dismissed: tuple[PlayerId, ...]
    # None stands for a field that an earlier release did not store.
    unranked: tuple[PlayerId, ...] | None = None
    left_in_play: tuple[PlayerId, ...] = ()
    idleness: Idleness | None = None
    seq: int = 0
    hosting: Hosting = Hosting()
    renames: int = 0
    tournament: TournamentLink | None = None


_SAVED_FIELDS = _Saved.__struct_fields__[1:]
_saved_values = attrgetter(*_SAVED_FIELDS)


@cache
def _decoders(game: str) -> tuple[msgspec.json.Decoder[Any], msgspec.json.Decoder[Any]]:
    saved: Any = _Saved
    finished: Any = Round
    record: Any = finished[installed_games()[game].record_type]
    return msgspec.json.Decoder(saved[installed_games()[game].state_type]), msgspec.json.Decoder(
        tuple[Literal[1], record]
    )


def to_text(value: object) -> str:
    return _encode(value).decode()


@lru_cache(maxsize=1024)
def read_options(game: str, text: str) -> TableOptions:
    options: TableOptions = installed_games()[game].options_type.model_validate(msgspec.json.decode(text))
    return options


def write_table(table: AnyTable) -> str:
    return _encode((FORMAT, *_saved_values(table))).decode()


def read_table(row: Any) -> StoredTable:
    saved = _decoders(row.game)[0].decode(row.state)
    changing = dict(zip(_SAVED_FIELDS, _saved_values(saved), strict=True))
    table = Table(row.id, row.game, row.name, row.creator_id, read_options(row.game, row.options), **changing)
    if table.tournament:
        table = replace(table, options=with_changes(table.options, table.tournament.option_changes))
    if saved.unranked is None:
        table = replace(table, unranked=standings.assumed_unranked(table))
    if saved.idleness is None:
        table = replace(table, idleness=idleness.assumed(installed_games()[row.game], table))
    return StoredTable(table, row.revision, row.due_at)


def read_seats(row: Any) -> tuple[Seat, ...]:
    """Needs no game."""
    return msgspec.json.decode(row.state, type=_Saved[Any]).seats


def write_round(finished: Round[Any]) -> str:
    return _encode((FORMAT, finished)).decode()


def read_round(game: str, text: str) -> Round[Any]:
    finished: Round[Any] = _decoders(game)[1].decode(text)[1]
    return finished


def read_results(text: str) -> tuple[Result, ...]:
    """Of a round, without the cost of its record."""
    return _decode_any_round(text)[1].results


def write_events(time_of_day: int, events: list[Event]) -> str:
    return _encode((FORMAT, time_of_day, events)).decode()


def read_events(text: str) -> tuple[int, list[Event]]:
    """With their time of day. Needs no game."""
    return _decode_events(text)[1:]


def read_chance(text: str) -> Chance:
    return msgspec.json.decode(text, type=Chance)
