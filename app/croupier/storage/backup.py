"""A copy of a SQLite database that is safe to take while a server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from croupier.errors import SetupError
from croupier.storage.database import Database
from croupier.storage.migrate import require_current


def back_up(database: Database, target: Path) -> None:
    if database.file is None:
        raise SetupError("back up PostgreSQL with pg_dump; see docs/backups.md")
    require_current(database)
    try:
        # The copy holds password hashes and seeds that are still in use.
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise SetupError(f"cannot create {target}: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(database.file)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
    except sqlite3.Error as error:
        target.unlink()
        raise SetupError(f"cannot back up to {target}: {error}") from None
