"""Locks rows that a batch has not locked for itself. Waiting for them would hold up every move in the batch."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, func


class RowsHeld(Exception):
    """Another transaction holds one of the rows. Nothing has been written."""


def lock_all(connection: Connection, wanted: Select[*tuple[Any, ...]]) -> Sequence[Any]:
    """Every row that is wanted, or else `RowsHeld`."""
    rows = connection.execute(wanted.with_for_update(skip_locked=True)).all()
    if connection.dialect.name == "postgresql":
        count = wanted.with_only_columns(func.count(), maintain_column_froms=True)
        if connection.execute(count).scalar_one() > len(rows):
            raise RowsHeld
    return rows
