"""Copies one database into an empty one of either kind.

The schema and the rows are written in one transaction, so the target is either as it was or whole.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import msgspec
import psycopg
from sqlalchemy import Connection, MetaData, Table, func, inspect, select

from croupier.errors import SetupError
from croupier.storage import migrate, requirements, reseeding, sequences, serving, sqlite_files, whole_tables
from croupier.storage.backup import explained_file, leaving_unchanged
from croupier.storage.bulk import Row
from croupier.storage.database import Database
from croupier.storage.errors import cause
from croupier.storage.migrate import explained
from croupier.storage.schema import house, metadata, players
from croupier.storage.sqlite_files import Kept

_IDENTITY = select(func.pg_postmaster_start_time(), func.current_database(), func.current_schema())
# A copy or a start changes these, with no play.
_NOT_COMPARED = {house.c.beat_at, house.c.paused, house.c.last_round_id}


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None: ...


@dataclass
class Copied:
    rows: int = 0
    was_there: bool = False
    """The target already had exactly these rows."""
    needs_new_secrets: bool = False
    """The source is a backup, and the target has nowhere to keep that mark."""
    kept: Kept | None = None


@dataclass
class _Snapshot:
    """One of the two databases, in its transaction. A failure to read it is reported under its own name."""

    database: Database
    connection: Connection
    revision: str | None

    def count(self, table: Table) -> int:
        with explained(self.database):
            return whole_tables.count(self.connection, table)

    def batches(self, table: Table, *, to_compare: bool = False) -> Iterator[list[Row]]:
        columns = [column for column in table.c if not (to_compare and column in _NOT_COMPARED)]
        with explained(self.database):
            yield from whole_tables.read(self.connection, table, columns or [*table.primary_key])

    def last_id(self, table: Table) -> int:
        with explained(self.database):
            return sequences.last_used(self.connection, table)


@contextmanager
def copying(source: Database, target: Database, progress: Progress) -> Iterator[Copied]:
    """Inside the block, `target` shows the copy. It is kept only if the block raises nothing."""
    if source.file or target.file:
        requirements.check_sqlite()
    copied = Copied()
    with ExitStack() as stack:
        if source.file:
            sqlite_files.require_readable(source.file)
            source.set_file_options(leaving_unchanged(source.file))
        revision = migrate.require_known(source)
        _require_different(source, target)
        old = _Snapshot(source, stack.enter_context(_reading_stopped(source)), revision)
        beat_at, is_backup = serving.last_heartbeat(old.connection), reseeding.is_marked(old.connection)
        if target.file:
            copied.kept = stack.enter_context(_claiming(target, target.file))
        new = stack.enter_context(_writing_stopped(target))
        if _is_empty(new):
            copied.rows = _fill(old, new, progress)
            reseeding.set_mark(new.connection, is_backup)
            copied.needs_new_secrets = is_backup and target.shared
        elif _are_equal(old, new, progress):
            copied.was_there = True
        else:
            raise SetupError(
                f"{target} already holds data, so nothing was changed; "
                "if an earlier copy put it there, that copy was whole, and if not, name an empty database"
            )
        yield copied
        with explained(source), source.reading() as now:
            if serving.last_heartbeat(now) != beat_at:
                raise SetupError(f"a server has used {source} during the copy; stop it, and copy again")


def _require_different(source: Database, target: Database) -> None:
    """Two URLs that are spelt differently can name one database."""
    if _identity(source) == _identity(target):
        raise SetupError(f"cannot copy {source} to itself; --to must name another database")


def _identity(database: Database) -> object:
    if database.file is None:
        with explained(database), database.reading() as connection:
            return connection.execute(_IDENTITY).one()
    try:
        status = database.file.stat()
    except OSError:
        return database.file
    return status.st_dev, status.st_ino


def _lift_time_limits(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


@contextmanager
def _reading_stopped(source: Database) -> Iterator[Connection]:
    with explained(source), ExitStack() as stack:
        if source.file is None:
            serving.require_stopped(source)
        # A backup may be on a read-only disk, which can take no lock file.
        elif os.access(source.file.parent, os.W_OK):
            stack.enter_context(sqlite_files.unserved(source.file))
        connection = stack.enter_context(source.reading())
        _lift_time_limits(connection)
        yield connection


@contextmanager
def _claiming(target: Database, file: Path) -> Iterator[Kept | None]:
    """Keeps servers off the file, and creates it if need be. One that was created for nothing is deleted."""
    with explained_file(f"cannot copy to {file}"), ExitStack() as stack:
        if not file.parent.is_dir():
            raise SetupError(f"cannot copy to {file}: the folder does not exist")
        if file.is_dir():
            raise SetupError(f"cannot copy to {file}: it is a folder")
        stack.enter_context(sqlite_files.unserved(file))
        kept, is_new = sqlite_files.set_aside_stray_log(file), not file.exists()
        if is_new:
            # It will hold password hashes and cards that are still face down.
            file.touch(mode=0o600)
        try:
            yield kept
        finally:
            target.disconnect()
            with suppress(OSError):
                if is_new and not file.stat().st_size:
                    file.unlink()


@contextmanager
def _writing_stopped(target: Database) -> Iterator[_Snapshot]:
    with explained(target), target.one_transaction() as connection:
        _lift_time_limits(connection)
        revision = migrate.lock_schema(connection, target)
        if revision and target.shared:
            serving.require_stopped(target)
        try:
            yield _Snapshot(target, connection, revision)
        except psycopg.Error as error:
            raise SetupError(f"cannot copy to {target}: {cause(error)}") from None


def _is_empty(new: _Snapshot) -> bool:
    """A casino with no players has nothing to lose. Another program's tables are never taken for empty."""
    return not (new.count(players) if new.revision else inspect(new.connection).get_table_names())


def _create_schema(connection: Connection, revision: str) -> Sequence[Table]:
    """Gives its tables, with each after those that it refers to."""
    migrate.upgrade_to(connection, "head")
    if migrate.is_current(revision):
        return metadata.sorted_tables
    # An older source cannot be migrated, since it must not change. Its rows go into their own schema instead.
    metadata.drop_all(connection)
    connection.exec_driver_sql("DELETE FROM alembic_version")
    others = inspect(connection).get_table_names()
    migrate.upgrade_to(connection, revision)
    older = MetaData()
    older.reflect(connection, only=lambda name, _: name not in others)
    return older.sorted_tables


def _fill(old: _Snapshot, new: _Snapshot, progress: Progress) -> int:
    connection = new.connection
    tables = _create_schema(connection, str(old.revision))
    done, total = 0, sum(map(old.count, tables))
    for table in reversed(tables):
        connection.execute(table.delete())
    with whole_tables.without_indexes(connection, tables):
        for table in tables:
            for rows in old.batches(table):
                progress(f"Copying {table.name}", done, total)
                whole_tables.write(connection, table, rows)
                done += len(rows)
        progress("Building the indexes")
    for table in tables:
        sequences.continue_after(connection, table, old.last_id(table))
    if not migrate.is_current(old.revision):
        progress("Migrating the copy")
        migrate.upgrade_to(connection, "head")
    return done


def _are_equal(old: _Snapshot, new: _Snapshot, progress: Progress) -> bool:
    if old.revision != new.revision or not migrate.is_current(old.revision):
        return False
    if any(old.count(table) != new.count(table) for table in metadata.sorted_tables):
        return False
    progress("Comparing the rows that are already there")
    return all(_digest(old, table) == _digest(new, table) for table in metadata.sorted_tables)


def _digest(snapshot: _Snapshot, table: Table) -> int:
    """The same in any order of the rows, since the two databases may sort text differently."""
    return sum(hash(msgspec.json.encode(row)) for rows in snapshot.batches(table, to_compare=True) for row in rows)
