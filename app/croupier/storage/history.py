"""Finished rounds and retired shoes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select, update

from croupier.storage.bulk import Insert, Update
from croupier.storage.schema import house, retired_shoes, rounds, tables

add_rounds = Insert(rounds, "id", "table_id", "at", "sealed_by", "record")
amend_rounds = Update(rounds, "record")
add_shoes = Insert(retired_shoes, "commitment", "chance")

_ROUNDS = select(rounds, tables.c.game, tables.c.options, retired_shoes.c.chance).select_from(
    rounds.join(tables).outerjoin(retired_shoes, retired_shoes.c.commitment == rounds.c.sealed_by)
)
_SEARCHED_AT_ONCE = 2000


class Period(NamedTuple):
    """Times of day. `start` is included and `end` is not. None sets no bound."""

    start: int | None = None
    end: int | None = None


def reserve_round_ids(connection: Connection, count: int) -> list[int]:
    """In rising order. A round has its id before it has a row, so that bets can name it."""
    if connection.dialect.name == "postgresql":
        statement = "SELECT nextval('rounds_id_seq') FROM generate_series(1, %s::integer)"
        return sorted(connection.exec_driver_sql(statement, (count,)).scalars())
    reserve = update(house).values(last_round_id=house.c.last_round_id + count).returning(house.c.last_round_id)
    last = connection.execute(reserve).scalar_one()
    return list(range(last - count + 1, last + 1))


def one_round(connection: Connection, round_id: int) -> Any:
    return connection.execute(_ROUNDS.where(rounds.c.id == round_id)).first()


def page(connection: Connection, table: int, before: int | None, limit: int, after: int | None = None) -> Sequence[Any]:
    """Newest first, or oldest first with `after`."""
    query = _ROUNDS.where(rounds.c.table_id == table)
    if before is not None:
        query = query.where(rounds.c.id < before)
    query = (
        query.order_by(rounds.c.id.desc()) if after is None else query.where(rounds.c.id > after).order_by(rounds.c.id)
    )
    return connection.execute(query.limit(limit)).all()


def by_ids(connection: Connection, ids: Sequence[int]) -> Sequence[Any]:
    """Newest first."""
    return connection.execute(_ROUNDS.where(rounds.c.id.in_(ids)).order_by(rounds.c.id.desc())).all()


def last_id(connection: Connection, table: int) -> int:
    """Zero if the table has no round."""
    return connection.scalar(select(func.max(rounds.c.id)).where(rounds.c.table_id == table)) or 0


def in_period(
    connection: Connection, table: int, period: Period, after: int, last: int, limit: int
) -> tuple[Sequence[Any], int]:
    """Some of the period's rounds between two ids, oldest first, and the `after` from which to go on.

    The time of day can step back, so ids do not tell where a period lies. Each call searches a limited stretch.
    """
    ahead = (rounds.c.table_id == table, rounds.c.id > after)
    if period != Period():
        stretch = select(rounds.c.id).where(*ahead).order_by(rounds.c.id).offset(_SEARCHED_AT_ONCE).limit(1)
        last = min(last, connection.scalar(stretch) or last)
    query = _ROUNDS.where(*ahead, rounds.c.id <= last)
    # Not the bare column, or the index of all tables' rounds by time might be read instead.
    if period.start is not None:
        query = query.where(rounds.c.at + 0 >= period.start)
    if period.end is not None:
        query = query.where(rounds.c.at + 0 < period.end)
    rows = connection.execute(query.order_by(rounds.c.id).limit(limit)).all()
    return rows, rows[-1].id if len(rows) == limit else last
