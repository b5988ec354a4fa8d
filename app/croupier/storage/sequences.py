"""Where new ids come from: PostgreSQL's sequences, and on SQLite the highest row and `house.last_round_id`."""

from sqlalchemy import Connection, Table, func, select, update

from croupier.storage.raw_tables import coming_round
from croupier.storage.schema import house, rounds, tables


def name(connection: Connection, table: Table) -> str | None:
    """Quoted for use in a statement. None on SQLite, and for a table that does not number its rows."""
    if connection.dialect.name != "postgresql" or (key := table.autoincrement_column) is None:
        return None
    found: str | None = connection.scalar(select(func.pg_get_serial_sequence(table.name, key.name)))
    return found


def is_readable(connection: Connection, sequence: str) -> bool:
    return bool(connection.scalar(select(func.has_sequence_privilege(sequence, "SELECT"))))


def last_issued(connection: Connection, sequence: str) -> int:
    return int(connection.exec_driver_sql(f"SELECT last_value - (NOT is_called)::int FROM {sequence}").scalar_one())


def highest_id(connection: Connection, table: Table) -> int:
    key = table.autoincrement_column
    return 0 if key is None else connection.scalar(select(func.max(key))) or 0


def highest_coming_round(connection: Connection) -> int:
    states = connection.scalars(select(tables.c.state).execution_options(yield_per=1000))
    return max(map(coming_round, states), default=0)


def last_used(connection: Connection, table: Table) -> int:
    """The highest id that may have been given out, even if its row is gone or is still to come."""
    used = [highest_id(connection, table)]
    if (sequence := name(connection, table)) and is_readable(connection, sequence):
        used.append(last_issued(connection, sequence))
    if table.name == rounds.name:
        used += [connection.execute(select(house.c.last_round_id)).scalar_one(), highest_coming_round(connection)]
    return max(used)


def continue_after(connection: Connection, table: Table, last: int) -> None:
    if sequence := name(connection, table):
        # Unlike setval, this is undone if the transaction is.
        connection.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART WITH {last + 1}")
    if table.name == rounds.name:
        connection.execute(update(house).values(last_round_id=last))
