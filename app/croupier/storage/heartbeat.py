"""The heartbeat that all servers share. A gap in it is downtime, which is added to every deadline."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, extract, func, select, update

from croupier.storage.schema import house

_LAST = select(house.c.beat_at, house.c.paused)


class Heartbeat(NamedTuple):
    at: int
    """The database's time."""
    paused: int
    """All downtime so far."""
    saved: bool


def record(connection: Connection, longest_gap: int, previous: Heartbeat | None = None) -> Heartbeat:
    """A gap longer than `longest_gap` is downtime. While the row is locked, a server goes by its `previous` one."""
    locked = connection.execute(_LAST.with_for_update(skip_locked=True)).first()
    last_at, paused = locked or connection.execute(_LAST).one()
    if previous and not previous.saved and previous.at > (last_at or 0):
        last_at, paused = previous.at, previous.paused
    if connection.dialect.name == "postgresql":
        now = int(connection.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one() * 1000)
    else:
        now = time.time_ns() // 1_000_000
    # A clock that was set back gives a gap below zero, so that casino time goes on from where it was.
    if last_at is not None and not 0 <= now - last_at <= longest_gap:
        paused += now - last_at
    if locked:
        connection.execute(update(house).values(beat_at=now, paused=paused))
    return Heartbeat(now, paused, saved=bool(locked))
