"""Tells whether a server is using a database, for a command that needs them all stopped."""

import time

from sqlalchemy import Connection, extract, func, select, text

from croupier.errors import SetupError
from croupier.storage.database import Database
from croupier.storage.schema import house

# A server records one every second.
_HEARTBEAT_WAIT_SECONDS = 1.5
# Each server keeps such a session. PostgreSQL may hide it from another user, who has only the heartbeat to go by.
_LISTENERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN croupier'"
)


def last_heartbeat(connection: Connection) -> int | None:
    beat_at: int | None = connection.scalar(select(house.c.beat_at))
    return beat_at


def require_stopped(database: Database) -> None:
    """For PostgreSQL, which has no lock file. It takes a moment if the last server has only just stopped."""
    with database.reading() as connection:
        beat_at = last_heartbeat(connection)
        now = float(connection.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one())
        if now - (beat_at or 0) / 1000 > 2 * _HEARTBEAT_WAIT_SECONDS and not connection.scalar(_LISTENERS):
            return
    time.sleep(_HEARTBEAT_WAIT_SECONDS)
    with database.reading() as connection:
        # A transaction would otherwise see the sessions as they were when it first looked.
        connection.execute(select(func.pg_stat_clear_snapshot()))
        if last_heartbeat(connection) != beat_at or connection.scalar(_LISTENERS):
            raise SetupError(f"a server is using {database}; stop it first")
