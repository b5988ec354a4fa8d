"""How storage fails, in terms that do not depend on the database."""

import sqlite3

import psycopg
from sqlalchemy import exc

# Trouble that passes, or that an operator clears with no restart: a lost connection, a full or read-only disk.
_PASSING_SQLSTATES = ("08", "25006", "25P03", "53", "57", "58")
_PASSING_SQLITE = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
)


class StorageAway(Exception):
    """Nothing was written."""


class OutcomeUnknown(StorageAway):
    """The commit may or may not have happened."""


class TransactionConflict(StorageAway):
    """Nothing was written, and trying again at once is likely to work."""


class LockTimeout(TransactionConflict):
    """Something else holds a lock."""


class DuplicateKey(TransactionConflict):
    """A race with another server. If it comes again and again, it is a fault in the data."""


class NoAnswer(psycopg.OperationalError):
    """PostgreSQL has kept the connection open, and said nothing."""


_CONFLICTS: dict[str, type[TransactionConflict]] = {
    "40001": TransactionConflict,
    "40P01": TransactionConflict,
    "55P03": LockTimeout,
    "23505": DuplicateKey,
}


def cause(error: BaseException) -> str:
    """The driver's first line: the rest may quote a statement's values."""
    original = getattr(error, "orig", None) or error
    return (str(original).strip().splitlines() or [type(original).__name__])[0]


def translate(error: exc.SQLAlchemyError, *, committing: bool) -> Exception:
    """A fault that waiting will not cure is left as it is."""
    original = getattr(error, "orig", None)
    if conflict := _CONFLICTS.get(getattr(original, "sqlstate", "")):
        return conflict(cause(error))
    if committing and getattr(original, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
        return OutcomeUnknown(cause(error))
    if getattr(error, "connection_invalidated", False) and not isinstance(original, NoAnswer):
        return TransactionConflict(cause(error))
    return StorageAway(cause(error)) if _may_pass(error, original) else error


def _may_pass(error: exc.SQLAlchemyError, original: object) -> bool:
    if code := getattr(original, "sqlite_errorcode", None):
        # The low byte is the primary result code.
        return code & 0xFF in _PASSING_SQLITE
    if state := getattr(original, "sqlstate", None):
        return bool(state.startswith(_PASSING_SQLSTATES))
    return isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError)
