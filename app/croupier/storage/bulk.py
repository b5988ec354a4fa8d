"""Statements that touch many rows at once, compiled once.

A batch runs a handful of these. Each is one round trip on PostgreSQL, and on SQLite one step rather than one
a row: the driver gives up the GIL at every step, and winning it back from a busy event loop costs more than the row.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
from sqlalchemy import Connection, CursorResult, Table
from sqlalchemy.dialects import postgresql

Row = tuple[Any, ...]

# Bounds SQLite's parameters, and the number of different statements that it has to prepare.
_MAX_ROWS = 32
_encode = msgspec.json.Encoder().encode


def _postgres_rows(table: Table, columns: Sequence[str]) -> str:
    """Rows from one JSON parameter, which is far cheaper to build than an array of each column."""
    fields = []
    for place, name in enumerate(columns):
        kind = table.c[name].type.compile(postgresql.dialect())  # type: ignore[no-untyped-call]
        field = f"decode(r ->> {place}, 'base64')" if kind == "BYTEA" else f"(r ->> {place})::{kind}"
        fields.append(f"{field} AS column{place + 1}")
    return f"SELECT {', '.join(fields)} FROM jsonb_array_elements(%s::jsonb) AS r"


class _Bulk:
    def __init__(self, table: Table, columns: Sequence[str], before: str, after: str) -> None:
        self._before, self._after = before, after
        self._row = f"({', '.join('?' * len(columns))})"
        self._postgres = before + _postgres_rows(table, columns) + after

    def __call__(self, connection: Connection, rows: Sequence[Row]) -> None:
        for _ in self._execute(connection, rows):
            pass

    def _execute(self, connection: Connection, rows: Sequence[Row]) -> Iterator[CursorResult[Any]]:
        if not rows:
            return
        if connection.dialect.name == "postgresql":
            yield connection.exec_driver_sql(self._postgres, (_encode(rows).decode(),))
            return
        for start in range(0, len(rows), _MAX_ROWS):
            some = rows[start : start + _MAX_ROWS]
            statement = f"{self._before}VALUES {', '.join([self._row] * len(some))}{self._after}"
            yield connection.exec_driver_sql(statement, tuple(chain.from_iterable(some)))


class Insert(_Bulk):
    def __init__(self, table: Table, *columns: str, on_conflict: str = "") -> None:
        after = f" ON CONFLICT {on_conflict}" if on_conflict else ""
        super().__init__(table, columns, f"INSERT INTO {table.name} ({', '.join(columns)}) ", after)


class Upsert(_Bulk):
    """An insert that gives the `returning` columns of the rows that it wrote, in no order."""

    def __init__(self, table: Table, *columns: str, on_conflict: str, returning: str) -> None:
        after = f" ON CONFLICT {on_conflict} RETURNING {returning}"
        super().__init__(table, columns, f"INSERT INTO {table.name} ({', '.join(columns)}) ", after)

    def written(self, connection: Connection, rows: Sequence[Row]) -> list[Any]:
        return [row for result in self._execute(connection, rows) for row in result.all()]


class Delete(_Bulk):
    """Each row is a key."""

    def __init__(self, table: Table, *key: str) -> None:
        # Without the SELECT, SQLite would read the whole table.
        before = f"DELETE FROM {table.name} WHERE ({', '.join(key)}) IN (SELECT * FROM ("
        super().__init__(table, key, before, ") AS old)")


class Update(_Bulk):
    """Each row is an id, then the new values."""

    def __init__(self, table: Table, *columns: str) -> None:
        changes = ", ".join(f"{name} = new.column{place}" for place, name in enumerate(columns, 2))
        before, after = f"UPDATE {table.name} SET {changes} FROM (", ") AS new WHERE id = new.column1"
        super().__init__(table, ("id", *columns), before, after)


class Fetch:
    """Rows by id, in id order, which is also the order in which they are locked."""

    def __init__(self, table: Table, *columns: str) -> None:
        select = f"SELECT {', '.join(table.c[name].name for name in columns)} FROM {table.name} WHERE id "
        self._postgres = select + "= ANY (%s::bigint[]) ORDER BY id"
        self._sqlite = select + "IN (SELECT value FROM json_each(?)) ORDER BY id"
        self._holders = f"SELECT id, xmax::text::bigint AS holder FROM {table.name} WHERE id = ANY (%s::bigint[])"

    def __call__(self, connection: Connection, ids: Iterable[int], *, lock: bool = False) -> Sequence[Any]:
        return self._fetch(connection, ids, " FOR NO KEY UPDATE" if lock else "")

    def lock_those_free(self, connection: Connection, ids: set[int]) -> set[int]:
        """Waits for nothing, and gives the ids that something else has locked."""
        free = {row.id for row in self._fetch(connection, ids, " FOR NO KEY UPDATE SKIP LOCKED")}
        return {row.id for row in self(connection, ids - free)}

    def last_holders(self, connection: Connection, ids: set[int]) -> dict[int, int]:
        """On PostgreSQL, the transaction that last locked each row, if any has. It may have ended."""
        rows = connection.exec_driver_sql(self._holders, (list(ids),)) if ids else ()
        return {row.id: row.holder for row in rows if row.holder}

    def _fetch(self, connection: Connection, ids: Iterable[int], locking: str) -> Sequence[Any]:
        listed = ",".join(map(str, ids))
        if not listed:
            return ()
        if connection.dialect.name == "postgresql":
            return connection.exec_driver_sql(self._postgres + locking, (f"{{{listed}}}",)).all()
        return connection.exec_driver_sql(self._sqlite, (f"[{listed}]",)).all()
