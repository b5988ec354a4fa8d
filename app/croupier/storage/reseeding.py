"""Records which secrets are still to be renewed: all those of a SQLite file, or those of single tables."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from croupier.registry import installed_games
from croupier.storage.schema import tables
from croupier.storage.sqlite_files import BACKUP_MARK

POSTPONED = 2**62
"""The `due_at` of a table that could not be read. No clock reaches it, and a start finds it by the index."""

_AT_ONCE = 200


def is_marked(connection: Connection) -> bool:
    return (
        connection.dialect.name == "sqlite"
        and connection.exec_driver_sql("PRAGMA user_version").scalar_one() == BACKUP_MARK
    )


def set_mark(connection: Connection, marked: bool) -> None:
    """PostgreSQL has no mark: a server that is already running there would not see it."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {BACKUP_MARK if marked else 0}")


def next_tables(connection: Connection, after: int, *, only_postponed: bool) -> Sequence[int]:
    """A batch of ids, in order."""
    query = select(tables.c.id).where(tables.c.id > after)
    if only_postponed:
        query = query.where(tables.c.due_at == POSTPONED, tables.c.game.in_(installed_games()))
    return connection.scalars(query.order_by(tables.c.id).limit(_AT_ONCE)).all()
