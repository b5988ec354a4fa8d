"""Tells the other servers on a PostgreSQL database which tables have changed. Only ever a wake-up."""

from collections.abc import Callable, Iterable

import psycopg
from sqlalchemy import Connection

from croupier.storage.database import Database
from croupier.storage.errors import StorageAway, cause

# A notice holds 8,000 bytes; the slow poll finds whatever does not fit.
_MAX_TABLES = 400


def announce(connection: Connection, sender: str, tables: Iterable[int]) -> None:
    """Sent at the commit."""
    words = [sender, *map(str, tables)][: _MAX_TABLES + 1]
    if len(words) > 1:
        connection.exec_driver_sql("SELECT pg_notify('croupier', %s)", (" ".join(words),))


async def listen(database: Database, me: str, wake: Callable[[int], None]) -> None:
    """Runs until the connection is lost."""
    try:
        async with await psycopg.AsyncConnection.connect(**database.driver_options(), autocommit=True) as connection:
            await connection.execute("LISTEN croupier")
            async for notice in connection.notifies():
                sender, *tables = notice.payload.split(" ")
                if sender != me:
                    for table in filter(str.isdecimal, tables):
                        wake(int(table))
    except psycopg.Error as error:
        raise StorageAway(cause(error)) from None
