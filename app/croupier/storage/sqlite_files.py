"""The files of a SQLite database: the main one, and the logs that SQLite pairs with it by name alone."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from croupier.errors import SetupError

BACKUP_MARK = int.from_bytes(b"seed")
"""The `user_version` of a database whose secrets may have been shown, which the next start renews."""

_LOGS = ("-wal", "-journal")
_SUFFIXES = ("", *_LOGS, "-shm")
# In the file's header: 2 from before the first write to a write-ahead log, and 1 without one.
_WRITE_VERSION_AT = 18


class Kept(NamedTuple):
    """Where the files of an earlier database have gone."""

    file: Path
    has_main_file: bool

    @property
    def sentence(self) -> str:
        if self.has_main_file:
            return f"The database that was there is kept as {self.file}."
        return (
            f"An earlier database left its latest changes in a log, which is kept as {self.file}-wal. "
            f"To make that database whole, rename its main file to {self.file}."
        )


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def has_log(file: Path) -> bool:
    return any(_beside(file, suffix).exists() for suffix in _LOGS)


def connect(file: Path, options: str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?{options}", uri=True, isolation_level=None))


def lock_file(file: Path) -> Path:
    return _beside(file.resolve(), ".lock")


@contextmanager
def unserved(file: Path) -> Iterator[None]:
    """Keeps servers off the file, by the lock of `Database.claim`, and does not create it."""
    try:
        lock = FileLock(lock_file(file), blocking=False).acquire()
    except Timeout:
        raise SetupError(f"a server is using {file}; stop it first") from None
    except OSError as error:
        raise SetupError(f"cannot lock {file}: {error.strerror}") from None
    with lock:
        yield


def _has_stray_log(file: Path) -> bool:
    """Whether the log is another database's. SQLite would delete it, or play it into this one."""
    if not _has_content(_beside(file, "-wal")):
        return False
    if not _has_content(file):
        return True
    try:
        # SQLite looks first: closing the file behind its back drops any lock that this process has on it.
        with connect(file, "immutable=1") as connection:
            if connection.execute("PRAGMA user_version").fetchone() != (BACKUP_MARK,):
                return False
    except sqlite3.Error:
        return False
    with file.open("rb") as header:
        return header.read(_WRITE_VERSION_AT + 1)[-1] == 1


def require_readable(file: Path) -> None:
    """That the file is there, and that opening it harms nothing."""
    try:
        if not file.is_file():
            raise SetupError(f"there is no database at {file}")
        if _has_stray_log(file):
            raise SetupError(f"{file}-wal belongs to a database that was there before; move it away")
    except OSError as error:
        raise SetupError(f"cannot open {file}: {error.strerror}") from None


def set_aside_stray_log(file: Path) -> Kept | None:
    try:
        if not _has_stray_log(file):
            return None
        with setting_aside(file, main_file=False) as kept:
            return kept
    except OSError as error:
        raise SetupError(f"cannot move {file}-wal, which belongs to another database: {error.strerror}") from None


@contextmanager
def setting_aside(file: Path, *, main_file: bool) -> Iterator[Kept | None]:
    """Renames the files, so that they still belong together. They go back if the block fails."""
    main_file = main_file and file.exists()
    if not (main_file or _has_content(_beside(file, "-wal")) or _has_content(_beside(file, "-journal"))):
        yield None
        return
    kept = _free_name(file)
    with ExitStack() as undo:
        # The main file first: were this killed halfway, it must not be served without its log.
        for suffix in _SUFFIXES if main_file else _SUFFIXES[1:]:
            if (old := _beside(file, suffix)).exists():
                undo.callback(old.rename(_beside(kept, suffix)).rename, old)
        yield Kept(kept, main_file)
        undo.pop_all()


def _free_name(file: Path) -> Path:
    stem = f"{file.stem}.replaced-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    names = (file.with_stem(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return next(name for name in names if not any(_beside(name, suffix).exists() for suffix in _SUFFIXES))
