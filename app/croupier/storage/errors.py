"""How storage fails, in terms that do not depend on the database."""

import sqlite3

from sqlalchemy import exc

_DEADLOCK, _SERIALIZATION, _UNIQUE = "40P01", "40001", "23505"


class StorageAway(Exception):
    """Nothing was written."""


class OutcomeUnknown(StorageAway):
    """The commit may or may not have happened."""


class TransactionConflict(StorageAway):
    """Nothing was written, and trying again at once is likely to work."""


def cause(error: BaseException) -> str:
    """The driver's first line: the rest may quote a statement's values."""
    original = getattr(error, "orig", None) or error
    return (str(original).strip().splitlines() or [type(original).__name__])[0]


def translate(error: exc.SQLAlchemyError, *, committing: bool) -> Exception:
    original = getattr(error, "orig", None)
    if getattr(original, "sqlstate", None) in (_DEADLOCK, _SERIALIZATION, _UNIQUE):
        return TransactionConflict(cause(error))
    if committing and getattr(original, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
        return OutcomeUnknown(cause(error))
    if getattr(error, "connection_invalidated", False):
        return TransactionConflict(cause(error))
    if isinstance(error, exc.OperationalError | exc.InterfaceError | exc.InternalError | exc.TimeoutError):
        return StorageAway(cause(error))
    return error
