"""Tournaments' rows, and which players have had to do with each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, select, text, union_all

from croupier.rules.frozen import Millis
from croupier.rules.tournaments.options import TournamentOptions
from croupier.rules.tournaments.state import Tournament, TournamentState
from croupier.storage.bulk import Fetch, Insert, Update
from croupier.storage.formats import FORMAT, to_text
from croupier.storage.schema import PUBLIC, UNFINISHED, entries, tournaments
from croupier.wire.tournaments import TournamentStatus

ids = Fetch(tournaments, "id")
_fetch = Fetch(tournaments, "id", "name", "host_id", "options", "state")
_save = Update(tournaments, "status", "starts_by", "due_at", "state")
_decode = msgspec.json.Decoder(tuple[Literal[1], TournamentState]).decode

mark_entries = Insert(
    entries,
    *("player_id", "tournament_id", "at_stake"),
    on_conflict="(player_id, tournament_id) DO UPDATE SET at_stake = excluded.at_stake",
)


class Filter(NamedTuple):
    status: TournamentStatus | None = None
    player: int | None = None
    """Gives those that this player has created or entered, in place of the public ones."""


@lru_cache(maxsize=256)
def _read_options(stored: str) -> TournamentOptions:
    return TournamentOptions.model_validate(msgspec.json.decode(stored))


def read(row: Any) -> Tournament:
    return Tournament(row.id, row.name, row.host_id, _read_options(row.options), _decode(row.state)[1])


def load(connection: Connection, wanted: Iterable[int], *, lock: bool = False) -> dict[int, Tournament]:
    return {row.id: read(row) for row in _fetch(connection, wanted, lock=lock)}


def create(connection: Connection, name: str, host: int, options: TournamentOptions) -> int:
    """The state is saved later in the same transaction."""
    row = {"name": name, "host_id": host, "options": to_text(options.shown), "access": options.access}
    statement = insert(tournaments).values(**row, status="Open", state="").returning(tournaments.c.id)
    return int(connection.execute(statement).scalar_one())


def save(connection: Connection, changed: Iterable[Tournament]) -> None:
    rows = []
    for tournament in changed:
        state = tournament.state
        starts_by = state.starts_by if state.status == "Open" else None
        rows.append((tournament.id, state.status, starts_by, tournament.next_level_at, to_text((FORMAT, state))))
    _save(connection, rows)


_DUE = (
    union_all(
        select(tournaments.c.id, tournaments.c.due_at).where(tournaments.c.due_at <= bindparam("until")),
        select(tournaments.c.id, tournaments.c.starts_by - bindparam("paused")).where(
            tournaments.c.starts_by <= bindparam("time_of_day")
        ),
    )
    .order_by("due_at")
    .limit(bindparam("limit"))
)


def due(connection: Connection, until: Millis, paused: Millis, limit: int) -> Sequence[Any]:
    """Ids with casino times. A start keeps to the time of day, whatever downtime there has been."""
    return connection.execute(
        _DUE, {"until": until, "paused": paused, "time_of_day": until + paused, "limit": limit}
    ).all()


def page(connection: Connection, wanted: Filter, before: int | None, limit: int) -> Sequence[Any]:
    """Newest first."""
    if wanted.player is None:
        # Spelt as in the partial indexes, or they go unused.
        key, query = tournaments.c.id, select(tournaments).where(text(PUBLIC))
    else:
        key, query = (
            entries.c.tournament_id,
            select(tournaments).join(entries).where(entries.c.player_id == wanted.player),
        )
    if wanted.status is not None:
        query = query.where(tournaments.c.status == wanted.status)
    if before is not None:
        query = query.where(key < before)
    return connection.execute(query.order_by(key.desc()).limit(limit)).all()


def count_hosted(connection: Connection, host: int) -> int:
    """Those that are not over."""
    # Spelt as in the partial index, or it goes unused.
    return connection.execute(select(func.count()).where(text(UNFINISHED), tournaments.c.host_id == host)).scalar_one()


def at_stake(connection: Connection, player: int) -> Sequence[int]:
    """The tournaments that a player is still in."""
    own = select(entries.c.tournament_id).where(text("at_stake"), entries.c.player_id == player)
    return connection.scalars(own.order_by(entries.c.tournament_id)).all()


def all_rows(connection: Connection) -> Iterable[Any]:
    return connection.execute(select(tournaments).order_by(tournaments.c.id).execution_options(yield_per=100))
