"""Each player's rounds and winnings at a table in a period: their totals at its end, less those at its start."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Executable, bindparam, cast, func, select

from croupier.storage.history import Period
from croupier.storage.schema import players, results, totals


def of_table(connection: Connection, table: int, period: Period, limit: int) -> Sequence[Any]:
    """Best first. It costs a few index seeks for each player, however many rounds there are."""
    query = _query(has_start=period.start is not None, has_end=period.end is not None)
    return connection.execute(query, {"table": table, "limit": limit, **period._asdict()}).all()


@cache
def _query(*, has_start: bool, has_end: bool) -> Executable:
    def in_period(name: str) -> ColumnElement[int]:
        amount = _total_at("end", name) if has_end else totals.c[name]
        return cast(func.sum(amount - _total_at("start", name) if has_start else amount), BigInteger).label(name)

    summed = select(totals.c.player_id, in_period("rounds"), in_period("win"))
    summed = summed.where(totals.c.table_id == bindparam("table")).group_by(totals.c.player_id)
    if has_start:
        summed = summed.where(totals.c.last_at >= bindparam("start"))
    # Or the seeks might be repeated for the filter and for the order.
    sums = summed.cte("sums").prefix_with("MATERIALIZED")
    own = players.c.id == sums.c.player_id
    name = select(players.c.username).where(own).scalar_subquery().label("username")
    is_bot = select(players.c.password_hash.is_(None)).where(own).scalar_subquery().label("is_bot")
    query = select(sums, name, is_bot).where(sums.c.rounds > 0)
    return query.order_by(sums.c.win.desc(), sums.c.player_id).limit(bindparam("limit"))


def _total_at(moment: str, name: str) -> ColumnElement[int]:
    """A series' total before its first result from that moment on. With no such result, it is the whole total."""
    first = select(results.c[f"{name}_before"]).where(
        results.c.table_id == totals.c.table_id,
        results.c.player_id == totals.c.player_id,
        results.c.series == totals.c.series,
        results.c.at >= bindparam(moment),
    )
    return func.coalesce(first.order_by(results.c.at, results.c.round_id).limit(1).scalar_subquery(), totals.c[name])
