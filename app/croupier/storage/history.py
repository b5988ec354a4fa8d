"""Finished rounds and retired shoes."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select, update

from croupier.storage.bulk import Insert
from croupier.storage.schema import house, retired_shoes, rounds, tables

add_rounds = Insert(rounds, "id", "table_id", "at", "sealed_by", "record")
add_shoes = Insert(retired_shoes, "commitment", "chance")

_ROUNDS = select(rounds, tables.c.game, tables.c.options, retired_shoes.c.chance).select_from(
    rounds.join(tables).outerjoin(retired_shoes, retired_shoes.c.commitment == rounds.c.sealed_by)
)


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


def page(connection: Connection, table: int, before: int | None, limit: int) -> Sequence[Any]:
    query = _ROUNDS.where(rounds.c.table_id == table)
    if before is not None:
        query = query.where(rounds.c.id < before)
    return connection.execute(query.order_by(rounds.c.id.desc()).limit(limit)).all()
