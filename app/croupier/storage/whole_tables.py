"""Reads and writes all the rows of any table, a batch at a time, on either database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Column, Connection, Table, func, select, text

from croupier.storage.bulk import Row

_ROWS_AT_ONCE = 1000

# Each gives the statements that drop a thing and make it again, in the order of making.
_POSTGRES_CHECKS = text("""
    SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid), 1 AS place
    FROM pg_index
    WHERE indrelid = to_regclass(quote_ident(:name)) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
        format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), 2
    FROM pg_constraint
    WHERE conrelid = to_regclass(quote_ident(:name)) AND contype = 'f'
    ORDER BY place
""")
_SQLITE_CHECKS = text("""
    SELECT printf('DROP INDEX "%w"', name), sql FROM sqlite_master
    WHERE type = 'index' AND tbl_name = :name AND sql IS NOT NULL
""")


def count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def read(connection: Connection, table: Table, columns: Sequence[Column[Any]]) -> Iterator[list[Row]]:
    query = select(*columns).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    with connection.execute(query) as result:
        for rows in result.partitions():
            yield list(map(tuple, rows))


def write(connection: Connection, table: Table, rows: list[Row]) -> None:
    """The rows have all the table's columns. On PostgreSQL this raises the driver's own errors."""
    quote = connection.dialect.identifier_preparer.quote
    into = f"{quote(table.name)} ({', '.join(quote(column.name) for column in table.c)})"
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"INSERT INTO {into} VALUES ({', '.join('?' * len(table.c))})", rows)
        return
    driver: Any = connection.connection.driver_connection
    try:
        # One COPY for each batch, because the driver keeps in memory all that the database has yet to take.
        with driver.cursor() as cursor, cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    except KeyboardInterrupt:
        # A connection in the middle of a COPY cannot even roll back.
        connection.invalidate()
        raise


@contextmanager
def without_indexes(connection: Connection, tables: Sequence[Table]) -> Iterator[None]:
    """Builds indexes and checks foreign keys once, at the end, which is far quicker than doing so for each row."""
    on_sqlite = connection.dialect.name == "sqlite"
    if on_sqlite:
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    query = _SQLITE_CHECKS if on_sqlite else _POSTGRES_CHECKS
    statements = [row for table in tables for row in connection.execute(query, {"name": table.name})]
    as_written = {"no_parameters": True}
    for drop, *_ in reversed(statements):
        connection.exec_driver_sql(drop, execution_options=as_written)
    yield
    for _, create, *_ in statements:
        connection.exec_driver_sql(create, execution_options=as_written)
    if not on_sqlite:
        # Until autovacuum came by, queries would be planned for empty tables.
        names = map(connection.dialect.identifier_preparer.format_table, tables)
        connection.exec_driver_sql(f"ANALYZE {', '.join(names)}")
