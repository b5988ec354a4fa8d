"""Tables' events: one row for all those of a command.

They age in casino time, so that a reader can resume after an outage of any length.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select

from croupier.storage.bulk import Insert
from croupier.storage.schema import events

KEPT_FOR = 24 * 60 * 60 * 1000
PRUNED_AT_ONCE = 1000

_insert = Insert(events, "table_id", "last_seq", "record", "at")
_OF_TABLE = events.c.table_id == bindparam("table")
_END = select(func.min(events.c.last_seq)).where(_OF_TABLE, events.c.last_seq >= bindparam("last")).correlate(None)
_ROWS = select(*events.c["table_id", "last_seq", "record"]).where(_OF_TABLE).order_by(events.c.last_seq)
_BETWEEN = _ROWS.where(events.c.last_seq > bindparam("after"), events.c.last_seq <= _END.scalar_subquery())


class EventRow(NamedTuple):
    table: int
    last_seq: int
    record: str


def append(connection: Connection, rows: Sequence[EventRow], now: int) -> None:
    _insert(connection, [(*row, now) for row in rows])


def between(connection: Connection, table: int, after: int, last: int) -> list[EventRow]:
    """The rows that hold what is left of the events from `after + 1` to `last`."""
    return [EventRow(*row) for row in connection.execute(_BETWEEN, {"table": table, "after": after, "last": last})]


def oldest(connection: Connection, table: int) -> EventRow | None:
    row = connection.execute(_ROWS.limit(1), {"table": table}).first()
    return None if row is None else EventRow(*row)


def prune(connection: Connection, now: int) -> int:
    """Ids rise with time, so the oldest rows need no index of their own."""
    first = select(events.c.id).order_by(events.c.id).limit(PRUNED_AT_ONCE).correlate(None)
    old = select(events.c.id).where(events.c.id.in_(first), events.c.at <= now - KEPT_FOR)
    old = old.with_for_update(skip_locked=True).correlate(None)
    return connection.execute(delete(events).where(events.c.id.in_(old))).rowcount
