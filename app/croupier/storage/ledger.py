"""The ledger, which play only ever adds to, and the sums that the audit holds against it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Connection, bindparam, func, select, text

from croupier.storage.bulk import Insert
from croupier.storage.schema import CARRIED, ledger, players, results, rounds, tables, totals

_ROUNDS_AT_ONCE = 500

append = Insert(
    ledger,
    *("player_id", "table_id", "round_id", "reason", "player_amount", "table_amount", "house_amount"),
    *("at", "tournament_id"),
)


def page(connection: Connection, player: int, before: int | None, limit: int) -> Sequence[Any]:
    """The rows that have been carried forward, which come last, are given as one."""
    # Spelt as in the partial index, or it goes unused.
    own = select().where(ledger.c.player_id == player, text("player_amount <> 0"))
    if before is not None:
        own = own.where(ledger.c.id < before)
    query = own.add_columns(*ledger.c["id", "player_amount", "reason", "table_id", "round_id", "at", "tournament_id"])
    rows = connection.execute(query.order_by(ledger.c.id.desc()).limit(limit)).all()
    if not rows or rows[-1].reason != "CarriedForward":
        return rows
    sums = own.add_columns(func.min(ledger.c.id), func.sum(ledger.c.player_amount), func.max(ledger.c.at))
    key, amount, at = connection.execute(sums.where(text(CARRIED))).one()
    recent = [row for row in rows if row.reason != "CarriedForward"]
    return [*recent, (key, int(amount), "CarriedForward", None, None, at, None)]


def balance(connection: Connection, player: int) -> int:
    return int(connection.execute(select(players.c.balance).where(players.c.id == player)).scalar_one())


def unbalanced(connection: Connection) -> Sequence[int]:
    legs = ledger.c.player_amount + ledger.c.table_amount + ledger.c.house_amount
    return connection.scalars(select(ledger.c.id).where(legs != 0)).all()


def unrecorded_rounds(connection: Connection) -> Sequence[int]:
    """Rounds that the ledger has settled, and the history does not have."""
    recorded = select(rounds.c.id).where(rounds.c.id == ledger.c.round_id).exists()
    settled = select(ledger.c.round_id).where(ledger.c.reason.in_(("Payout", "Loss")), ~recorded)
    if connection.scalar(select(ledger.c.id).where(text(CARRIED)).limit(1)):
        # An old round may have been deleted before its entries are carried forward.
        settled = settled.where(ledger.c.at > select(func.min(rounds.c.at)).scalar_subquery())
    return connection.scalars(settled.distinct()).all()


def _sums(connection: Connection, owner: Column[int], amount: Column[int], *where: Any) -> dict[int | None, int]:
    query = select(owner, func.sum(amount)).where(*where).group_by(owner)
    return {key: int(total) for key, total in connection.execute(query)}


def sums_by_player(connection: Connection) -> dict[int | None, int]:
    return _sums(connection, ledger.c.player_id, ledger.c.player_amount)


def sums_by_table(connection: Connection) -> dict[int | None, int]:
    return _sums(connection, ledger.c.table_id, ledger.c.table_amount, ledger.c.tournament_id.is_(None))


def sums_by_tournament_and_player(connection: Connection) -> Iterable[Any]:
    key = ledger.c["tournament_id", "player_id"]
    query = select(*key, func.sum(ledger.c.table_amount)).where(ledger.c.tournament_id.is_not(None))
    return connection.execute(query.group_by(*key).execution_options(yield_per=1000))


def sums_by_table_and_player(connection: Connection) -> Iterable[Any]:
    """In the order of the tables."""
    query = select(
        *ledger.c["table_id", "player_id"],
        func.sum(ledger.c.player_amount).label("to_player"),
        func.sum(ledger.c.table_amount).label("to_table"),
        func.max(func.abs(ledger.c.house_amount)).label("with_house"),
    ).where(ledger.c.table_id.is_not(None))
    key = ledger.c["table_id", "player_id"]
    return connection.execute(query.group_by(*key).order_by(*key).execution_options(yield_per=1000))


_ROUNDS_AFTER = (
    select(*rounds.c["id", "record"])
    .where(rounds.c.table_id == bindparam("table"), rounds.c.id > bindparam("after"))
    .order_by(rounds.c.id)
    .limit(_ROUNDS_AT_ONCE)
)


def table_rounds(connection: Connection, table: int) -> Iterator[Any]:
    """By pages, since a cursor would cost each of many small tables three trips to PostgreSQL."""
    after = 0
    while True:
        rows = connection.execute(_ROUNDS_AFTER, {"table": table, "after": after}).all()
        yield from rows
        if len(rows) < _ROUNDS_AT_ONCE:
            return
        after = rows[-1].id


_FIRST_KEPT = (
    select(results.c.win_before)
    .where(*(results.c[key] == totals.c[key] for key in ("table_id", "player_id", "series")))
    .order_by(results.c.at, results.c.round_id)
    .limit(1)
)
_DELETED_WINS = select(totals.c.player_id, func.coalesce(_FIRST_KEPT.scalar_subquery(), totals.c.win)).where(
    totals.c.table_id == bindparam("table")
)


def deleted_wins(connection: Connection, table: int) -> Iterable[Any]:
    """Players, and what they won in those of a table's rounds that have been deleted."""
    return connection.execute(_DELETED_WINS, {"table": table}).all()


def house_total(connection: Connection) -> tuple[int, int]:
    """The number of entries, and the house's side of them."""
    count, total = connection.execute(select(func.count(), func.sum(ledger.c.house_amount))).one()
    return count, int(total or 0)


def all_balances(connection: Connection) -> Iterable[Any]:
    return connection.execute(select(*players.c["id", "balance", "seats"]).execution_options(yield_per=1000))


def all_tables(connection: Connection) -> Iterable[Any]:
    return connection.execute(select(tables).order_by(tables.c.id).execution_options(yield_per=1000))
