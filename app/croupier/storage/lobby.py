"""The lobby: which tables it lists, and in what order."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ARRAY, BigInteger, ColumnElement, Connection, Select, and_, any_, cast, func, or_, select, tuple_

from croupier.storage.schema import players, tables
from croupier.storage.tables import LISTED, installed, search_key

_PUBLIC = tables.c.access == "public"


class Filter(NamedTuple):
    game: str | None
    only_open: bool
    name: str


class Cutoffs(NamedTuple):
    """The first two are in casino time, and the rest are times of day."""

    now: int
    absent: int
    """A person last seen by then is absent."""
    playing: int
    """A table that has been active since then has play going on."""
    waiting: int
    """A table that has been active since then still comes first, if a person sits there."""
    emptied: int
    abandoned: int


def newest_first(
    connection: Connection, wanted: Filter, cutoffs: Cutoffs, before: int | None, limit: int
) -> Sequence[Any]:
    query = _listed(connection, wanted, cutoffs, tables.c.game)
    if before is not None:
        query = query.where(tables.c.id < before)
    # Not the bare column, or the database might read the lobby by the index on it, and then sort all of it.
    query = query.where(tables.c.active_at + 0 > cutoffs.abandoned)
    return connection.execute(query.order_by(tables.c.id.desc()).limit(limit)).all()


def active_first(
    connection: Connection, wanted: Filter, cutoffs: Cutoffs, before: int | None, limit: int
) -> Sequence[Any]:
    """Tables with people, and then the rest. A move does not reorder the first part, so that its pages hold still."""
    has_people = and_(tables.c.emptied_at.is_(None), tables.c.active_at > cutoffs.waiting)
    parts: list[tuple[ColumnElement[bool], list[ColumnElement[Any]]]] = [
        (has_people, [tables.c.active_at > cutoffs.playing, tables.c.playing, tables.c.id]),
        (and_(~has_people, tables.c.active_at > cutoffs.abandoned), [tables.c.active_at, tables.c.id]),
    ]
    rows: list[Any] = []
    for part, order in parts:
        # Not the bare column, or SQLite would read the lobby by the index on the game, and then sort all of it.
        query = _listed(connection, wanted, cutoffs, tables.c.game + "").where(part)
        if before is not None:
            place = connection.execute(select(*order, part).where(tables.c.id == before, _PUBLIC)).first()
            if place is None or (not place[-1] and part is has_people):
                continue
            query, before = query.where(tuple_(*order) < tuple(place[:-1])), None
        if len(rows) < limit:
            rows += connection.execute(query.order_by(*(each.desc() for each in order)).limit(limit - len(rows)))
    return rows


def _listed(connection: Connection, wanted: Filter, cutoffs: Cutoffs, game: ColumnElement[str]) -> Select[Any]:
    query = select(
        *tables.c["id", "name", "game", "creator_id", "seated", "options", "people", "active_at", "free_at"]
    ).where(LISTED, _PUBLIC, installed(), or_(tables.c.emptied_at.is_(None), tables.c.emptied_at > cutoffs.emptied))
    if wanted.game is not None:
        query = query.where(game == wanted.game)
    if key := search_key(wanted.name):
        query = query.where(tables.c.name_key.contains(key, autoescape=True))
    if wanted.only_open:
        query = query.where(or_(tables.c.free_at <= cutoffs.now, _longest_unseen(connection) <= cutoffs.absent))
    return query


def _longest_unseen(connection: Connection) -> ColumnElement[int]:
    """The earliest of the times when a table's people were last seen."""
    if connection.dialect.name == "postgresql":
        is_seated = players.c.id == any_(cast(func.translate(tables.c.people, "[]", "{}"), ARRAY(BigInteger)))
    else:
        is_seated = players.c.id.in_(select(func.json_each(tables.c.people).table_valued("value")))
    return select(func.min(players.c.seen_at)).where(is_seated).scalar_subquery()
