"""The ledger, which is only ever added to, and the sums that the audit holds against it."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Column, Connection, func, select, text

from croupier.storage.bulk import Insert
from croupier.storage.schema import ledger, players, rounds, tables

append = Insert(
    ledger, "player_id", "table_id", "round_id", "reason", "player_amount", "table_amount", "house_amount", "at"
)


def page(connection: Connection, player: int, before: int | None, limit: int) -> Sequence[Any]:
    query = select(*ledger.c["id", "player_amount", "reason", "table_id", "round_id", "at"])
    # Spelt as in the partial index, or it goes unused.
    query = query.where(ledger.c.player_id == player, text("player_amount <> 0"))
    if before is not None:
        query = query.where(ledger.c.id < before)
    return connection.execute(query.order_by(ledger.c.id.desc()).limit(limit)).all()


def unbalanced(connection: Connection) -> Sequence[int]:
    legs = ledger.c.player_amount + ledger.c.table_amount + ledger.c.house_amount
    return connection.scalars(select(ledger.c.id).where(legs != 0)).all()


def unrecorded_rounds(connection: Connection) -> Sequence[int]:
    """Rounds that the ledger has settled, and the history does not have."""
    recorded = select(rounds.c.id).where(rounds.c.id == ledger.c.round_id).exists()
    settled = select(ledger.c.round_id).where(ledger.c.reason.in_(("Payout", "Loss")), ~recorded)
    return connection.scalars(settled.distinct()).all()


def _sums(connection: Connection, owner: Column[int], amount: Column[int]) -> dict[int | None, int]:
    return {key: int(total) for key, total in connection.execute(select(owner, func.sum(amount)).group_by(owner))}


def sums_by_player(connection: Connection) -> dict[int | None, int]:
    return _sums(connection, ledger.c.player_id, ledger.c.player_amount)


def sums_by_table(connection: Connection) -> dict[int | None, int]:
    return _sums(connection, ledger.c.table_id, ledger.c.table_amount)


def house_total(connection: Connection) -> tuple[int, int]:
    """The number of entries, and the house's side of them."""
    count, total = connection.execute(select(func.count(), func.sum(ledger.c.house_amount))).one()
    return count, int(total or 0)


def all_balances(connection: Connection) -> Iterable[Any]:
    return connection.execute(select(*players.c["id", "balance", "seats"]).execution_options(yield_per=1000))


def all_tables(connection: Connection) -> Iterable[Any]:
    return connection.execute(select(tables).execution_options(yield_per=1000))
