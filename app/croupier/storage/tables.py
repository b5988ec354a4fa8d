"""Game tables' rows, and the lobby."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, text, update

from croupier.registry import installed_games
from croupier.storage.bulk import Fetch, Update
from croupier.storage.schema import tables

revisions = Fetch(tables, "id", "revision")
load = Fetch(tables, "id", "revision", "due_at", "game", "name", "creator_id", "options", "state")
save_states = Update(tables, "revision", "due_at", "state")
save_with_seating = Update(tables, "revision", "due_at", "state", "seated", "emptied_at", "listed")

# Spelt as in the partial indexes, or SQLite will not use them.
_LISTED = text("listed")
_PRUNED_AT_ONCE = 1000


def _installed() -> ColumnElement[bool]:
    # Not the bare column, or SQLite would read the lobby by the index on the game, and then sort all of it.
    return (tables.c.game + "").in_(installed_games())


def game_of(connection: Connection, table_id: int) -> str | None:
    game: str | None = connection.scalar(select(tables.c.game).where(tables.c.id == table_id))
    return game


def games_in_lobby(connection: Connection) -> set[str]:
    return set(connection.scalars(select(tables.c.game).where(_LISTED).distinct()))


def create(connection: Connection, game: str, name: str, creator: int, options: str, at: int) -> int:
    """The state is saved later in the same transaction, once the id is known."""
    blank = {"seated": 0, "emptied_at": at, "listed": True, "revision": 0, "state": ""}
    statement = insert(tables).values(game=game, name=name, creator_id=creator, options=options, **blank)
    return int(connection.execute(statement.returning(tables.c.id)).scalar_one())


def lobby(
    connection: Connection, game: str | None, emptied_after: int, before: int | None, limit: int
) -> Sequence[Any]:
    query = select(tables.c.id, tables.c.name, tables.c.game, tables.c.creator_id, tables.c.seated, tables.c.options)
    query = query.where(_LISTED, _installed(), or_(tables.c.emptied_at.is_(None), tables.c.emptied_at > emptied_after))
    if game is not None:
        query = query.where(tables.c.game == game)
    if before is not None:
        query = query.where(tables.c.id < before)
    return connection.execute(query.order_by(tables.c.id.desc()).limit(limit)).all()


def count_open(connection: Connection, creator: int) -> int:
    return connection.execute(
        select(func.count()).where(_LISTED, _installed(), tables.c.creator_id == creator)
    ).scalar_one()


def due(connection: Connection, until: int, limit: int) -> Sequence[Any]:
    query = select(tables.c.id, tables.c.due_at).where(tables.c.due_at <= until, _installed())
    return connection.execute(query.order_by(tables.c.due_at).limit(limit)).all()


def unlist(connection: Connection, emptied_before: int) -> None:
    """Keeps long-empty tables out of the lobby's indexes."""
    stale = select(tables.c.id).where(_LISTED, tables.c.emptied_at <= emptied_before).limit(_PRUNED_AT_ONCE)
    stale = stale.with_for_update(skip_locked=True, key_share=True)
    connection.execute(update(tables).where(tables.c.id.in_(stale.correlate(None))).values(listed=False))
