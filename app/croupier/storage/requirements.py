"""What the server needs of a database. Without it, a start would succeed and requests would then fail."""

import sqlite3
from contextlib import closing

from sqlalchemy import Connection, func, select

from croupier.errors import SetupError
from croupier.storage import sequences
from croupier.storage.database import Database
from croupier.storage.schema import metadata, rounds

# For RETURNING. UPDATE FROM came with 3.33, and window functions and row values before that.
_OLDEST_SQLITE = (3, 35)
_OTHER_SQLITE = "use a Python with a newer SQLite, or PostgreSQL"


def check_sqlite() -> None:
    found = f"this Python's SQLite is {'.'.join(map(str, sqlite3.sqlite_version_info))}"
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(f"{found}, and Croupier needs {'.'.join(map(str, _OLDEST_SQLITE))} or later; {_OTHER_SQLITE}")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            # Before 3.38, a build has these functions only if it asked for them.
            connection.execute("SELECT value FROM json_each('[]')")
    except sqlite3.OperationalError:
        raise SetupError(f"{found}, built without the JSON functions that Croupier needs; {_OTHER_SQLITE}") from None


def check_encoding(connection: Connection, database: Database) -> None:
    encoding = connection.scalar(select(func.current_setting("server_encoding")))
    if encoding != "UTF8":
        raise SetupError(
            f"{database} is encoded in {encoding}, and Croupier needs UTF8; "
            "use a database made with createdb --encoding=UTF8 --template=template0"
        )


def check_sequences(connection: Connection, database: Database) -> None:
    """Logical replication, and most tools that copy rows into PostgreSQL, leave the sequences behind."""
    cures = []
    for table in metadata.sorted_tables:
        sequence = sequences.name(connection, table)
        if sequence is None or not sequences.is_readable(connection, sequence):
            continue
        # The rows first: other servers may be taking ids.
        highest = sequences.highest_id(connection, table)
        issued = sequences.last_issued(connection, sequence)
        # Each table holds the id of its coming round, so a sound sequence is ahead and the search is spared.
        if table is rounds and issued <= highest:
            highest = max(highest, sequences.highest_coming_round(connection))
        if issued < highest:
            cures.append(f"setval('{sequence}', {highest})")
    if cures:
        raise SetupError(
            f"{database} has sequences that are behind their tables; mend them with SELECT {', '.join(cures)}"
        )
