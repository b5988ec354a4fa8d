"""Deletes old rounds, and carries old ledger rows forward. Every sum that the audit takes stays as it was."""

from itertools import takewhile
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, delete, func, or_, select, text

from croupier.storage import results
from croupier.storage.bulk import Delete, Update
from croupier.storage.schema import CARRIED, ledger, retired_shoes, rounds

_LOCK = int.from_bytes(b"keepdays")
_LEGS = ("player_amount", "table_amount", "house_amount")

_owners = attrgetter("player_id", "table_id", "tournament_id")
_delete_entries = Delete(ledger, "id")
_carry = Update(ledger, "reason", "round_id", *_LEGS)


def take_turn(connection: Connection) -> bool:
    """Whether no other server is at this work, which then holds until the transaction ends."""
    is_alone = connection.dialect.name == "sqlite"
    return is_alone or bool(connection.scalar(select(func.pg_try_advisory_xact_lock(_LOCK))))


def carry_forward(connection: Connection, before: int, limit: int) -> int:
    """Adds the oldest rows into one for each player and table or tournament, and gives their number.

    The newest row of each group is the one that stays, so SQLite never uses an id again.
    """
    done_to = connection.scalar(select(func.max(ledger.c.id)).where(text(CARRIED))) or 0
    oldest = connection.execute(select(ledger).where(ledger.c.id > done_to).order_by(ledger.c.id).limit(limit)).all()
    old = list(takewhile(lambda row: row.at < before, oldest))
    if not old:
        return 0
    groups: dict[tuple[int, int | None, int | None], list[Any]] = {}
    for row in old:
        groups.setdefault(_owners(row), []).append(row)
    players, tables, _ = ({each for each in ids if each} for ids in zip(*groups, strict=True))
    at_tables = or_(ledger.c.table_id.in_(tables), ledger.c.table_id.is_(None))
    for row in connection.execute(select(ledger).where(text(CARRIED), ledger.c.player_id.in_(players), at_tables)):
        groups.get(_owners(row), []).insert(0, row)
    _delete_entries(connection, [(row.id,) for rows in groups.values() for row in rows[:-1]])
    _carry(connection, [(rows[-1].id, "CarriedForward", None, *_sums(rows)) for rows in groups.values()])
    return len(old)


def _sums(rows: list[Any]) -> list[int]:
    return [sum(getattr(row, leg) for row in rows) for leg in _LEGS]


def delete_rounds(connection: Connection, before: int, limit: int) -> int:
    """With each shoe that sealed no other round. Gives the number of rounds."""
    old = results.delete_old_rounds(connection, before, limit)
    for table, shoe in {(row.table_id, row.sealed_by) for row in old if row.sealed_by}:
        # A shoe's rounds follow each other, so any that are left come first.
        first = select(rounds.c.sealed_by).where(rounds.c.table_id == table).order_by(rounds.c.id).limit(1)
        if connection.scalar(first) != shoe:
            connection.execute(delete(retired_shoes).where(retired_shoes.c.commitment == shoe))
    return len(old)
