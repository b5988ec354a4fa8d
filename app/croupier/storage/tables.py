"""Game tables' rows."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, text, update

from croupier.registry import installed_games
from croupier.storage.bulk import Fetch, Insert, Update
from croupier.storage.schema import tables, visits
from croupier.storage.usernames import username_key

revisions = Fetch(tables, "id", "revision")
load = Fetch(tables, "id", "revision", "due_at", "game", "name", "creator_id", "options", "state")
save_states = Update(tables, "revision", "due_at", "state")
save_play = Update(tables, "revision", "due_at", "state", "free_at")
save_with_seating = Update(
    tables, "revision", "due_at", "state", "free_at", "seated", "people", "playing", "active_at", "emptied_at", "listed"
)

add_visits = Insert(visits, "player_id", "table_id", on_conflict="DO NOTHING")
# Spelt as in the partial indexes, or SQLite will not use them.
LISTED = text("listed")
_PRUNED_AT_ONCE = 1000


def installed() -> ColumnElement[bool]:
    # Not the bare column, or SQLite would read the lobby by the index on the game, and then sort all of it.
    return (tables.c.game + "").in_(installed_games())


def search_key(name: str) -> str:
    """The same in any letter case, Turkish included. It is stored, so a change needs a migration."""
    return username_key(name).replace("i\u0307", "i").replace("\u0131", "i")


def game_of(connection: Connection, table_id: int) -> str | None:
    game: str | None = connection.scalar(select(tables.c.game).where(tables.c.id == table_id))
    return game


def is_private(connection: Connection, table_id: int) -> bool:
    return bool(connection.scalar(select(tables.c.access == "private").where(tables.c.id == table_id)))


def games_in_lobby(connection: Connection) -> set[str]:
    return set(connection.scalars(select(tables.c.game).where(LISTED).distinct()))


def create(connection: Connection, game: str, name: str, creator: int, options: str, access: str, at: int) -> int:
    """The state is saved later in the same transaction, once the id is known."""
    blank = {"seated": 0, "emptied_at": at, "active_at": at, "listed": True, "revision": 0, "state": ""}
    names = {"name": name, "name_key": search_key(name)}
    statement = insert(tables).values(game=game, creator_id=creator, options=options, access=access, **names, **blank)
    return int(connection.execute(statement.returning(tables.c.id)).scalar_one())


def count_open(connection: Connection, creator: int) -> int:
    return connection.execute(
        select(func.count()).where(LISTED, installed(), tables.c.creator_id == creator)
    ).scalar_one()


def due(connection: Connection, until: int, limit: int) -> Sequence[Any]:
    query = select(tables.c.id, tables.c.due_at).where(tables.c.due_at <= until, installed())
    return connection.execute(query.order_by(tables.c.due_at).limit(limit)).all()


def unlist(connection: Connection, emptied_before: int, active_before: int) -> None:
    """Keeps long-empty and abandoned tables out of the lobby's indexes."""
    is_stale = or_(tables.c.emptied_at <= emptied_before, tables.c.active_at <= active_before)
    stale = select(tables.c.id).where(LISTED, is_stale).limit(_PRUNED_AT_ONCE)
    stale = stale.with_for_update(skip_locked=True, key_share=True)
    connection.execute(update(tables).where(tables.c.id.in_(stale.correlate(None))).values(listed=False))
