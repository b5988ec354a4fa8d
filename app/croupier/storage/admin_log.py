"""What has been done with the admin key."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, insert, select

from croupier.storage.schema import admin_log


def append(
    connection: Connection,
    at: int,
    action: str,
    *,
    player: int | None = None,
    table: int | None = None,
    amount: int | None = None,
    note: str | None = None,
) -> None:
    details = {"player_id": player, "table_id": table, "amount": amount, "note": note}
    connection.execute(insert(admin_log).values(at=at, action=action, **details))


def page(connection: Connection, before: int | None, limit: int) -> Sequence[Any]:
    query = select(admin_log) if before is None else select(admin_log).where(admin_log.c.id < before)
    return connection.execute(query.order_by(admin_log.c.id.desc()).limit(limit)).all()
