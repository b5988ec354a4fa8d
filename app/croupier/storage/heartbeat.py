"""The heartbeat that all servers share. A gap in it is downtime, which is added to every deadline."""

import time

from sqlalchemy import Connection, extract, func, select, update

from croupier.storage.schema import house


def record(connection: Connection, longest_gap: int) -> tuple[int, int]:
    """Gives the database's time and all downtime so far. A gap longer than `longest_gap` is downtime."""
    beat_at, paused = connection.execute(select(house.c.beat_at, house.c.paused).with_for_update()).one()
    if connection.dialect.name == "postgresql":
        now = int(connection.execute(select(extract("epoch", func.clock_timestamp()))).scalar_one() * 1000)
    else:
        now = time.time_ns() // 1_000_000
    # A clock that was set back gives a gap below zero, so that casino time goes on from where it was.
    if beat_at is not None and not 0 <= now - beat_at <= longest_gap:
        paused += now - beat_at
    connection.execute(update(house).values(beat_at=now, paused=paused))
    return now, paused
