"""Backs up and restores SQLite. A copy is made and checked under another name, so none is ever half there."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from sqlalchemy import URL

from croupier.errors import SetupError
from croupier.storage import sqlite_files
from croupier.storage.database import Database
from croupier.storage.migrate import require_known
from croupier.storage.sqlite_files import BACKUP_MARK, Kept

T = TypeVar("T")


def back_up(database: Database, target: Path) -> Kept | None:
    """Safe beside a running server. `target` may be where a database was until now; its log is then kept."""
    if database.file is None:
        raise SetupError("back up PostgreSQL with pg_dump; see docs/backups.md")
    sqlite_files.require_readable(database.file)
    with explained_file(f"cannot back up {database} to {target}"), ExitStack() as stack:
        if os.path.lexists(target):
            raise SetupError(f"cannot create {target}: {os.strerror(errno.EEXIST)}")
        # Only a name that has been served has a lock, and a backup should not leave one beside it.
        if sqlite_files.lock_file(target).exists():
            stack.enter_context(sqlite_files.unserved(target))
        copy = stack.enter_context(_checked_copy(database.file, target))
        with sqlite_files.setting_aside(target, main_file=False) as kept:
            # A rename would overwrite whatever has taken the name meanwhile.
            target.touch(mode=0o600, exist_ok=False)
            copy.replace(target)
    _sync_folder(target)
    return kept


def restore(database: Database, backup: Path, prepare: Callable[[Database], T]) -> tuple[T, Kept | None]:
    """Puts a copy of `backup` in the database's place, once `prepare` has run on that copy."""
    target = database.file
    if target is None:
        raise SetupError("restore PostgreSQL with pg_restore, then run croupier reseed; see docs/backups.md")
    backup = backup.resolve()
    sqlite_files.require_readable(backup)
    with explained_file(f"cannot restore {backup} to {target}"):
        if not target.parent.is_dir():
            raise SetupError(f"cannot restore to {target}: the folder does not exist")
        if target.is_dir():
            raise SetupError(f"cannot restore to {target}: it is a folder")
        if target.exists() and target.samefile(backup):
            raise SetupError(f"{backup} is the database itself; to renew its secrets, run croupier reseed")
        with sqlite_files.unserved(target), _checked_copy(backup, target) as copy:
            with _opened(copy) as opened:
                prepared = prepare(opened)
            with sqlite_files.connect(copy, "mode=rw") as connection:
                _end_write_ahead_log(connection)
            with sqlite_files.setting_aside(target, main_file=True) as kept:
                copy.replace(target)
    _sync_folder(target)
    return prepared, kept


@contextmanager
def explained_file(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{failure}: {getattr(error, 'strerror', None) or error}") from None


def _opened(file: Path) -> "closing[Database]":
    return closing(Database(URL.create("sqlite", database=str(file)).render_as_string()))


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[Path]:
    """A marked copy in one file, on the same disk as `target`."""
    with TemporaryDirectory(prefix=f"{target.name}.partial-", dir=target.parent) as folder:
        copy = Path(folder, "copy.db")
        # It will hold password hashes and seeds that are still in use.
        copy.touch(mode=0o600)
        with sqlite_files.connect(copy, "mode=rw") as connection:
            with sqlite_files.connect(source, leaving_unchanged(source)) as original:
                try:
                    original.execute("SELECT count(*) FROM sqlite_master").fetchall()
                except sqlite3.Error as error:
                    raise SetupError(f"cannot use {source}: {error}") from None
                original.backup(connection)
            _end_write_ahead_log(connection)
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise SetupError(f"{source} is damaged: {verdict.splitlines()[-1]}")
            connection.execute(f"PRAGMA user_version = {BACKUP_MARK}")
        with _opened(copy) as opened:
            require_known(opened, source)
        yield copy


def leaving_unchanged(file: Path) -> str:
    """How to open a file that is only to be read."""
    if sqlite_files.has_log(file):
        # A connection that may write would move the log into the file.
        return "mode=ro"
    # One that may not would leave an empty log behind, or fail where it cannot create one.
    return "mode=rw" if os.access(file, os.W_OK) and os.access(file.parent, os.W_OK) else "immutable=1"


def _end_write_ahead_log(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA journal_mode = DELETE").fetchall()


def _sync_folder(file: Path) -> None:
    """Makes a rename last through a power cut. Windows, and some file systems, cannot."""
    with suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
