"""What has been done with the admin key."""

from sqlalchemy import Connection, insert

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
