"""Connections and transactions, for SQLite and PostgreSQL alike."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, create_engine, event, exc

from croupier.errors import SetupError
from croupier.storage import deadlines
from croupier.storage.errors import translate
from croupier.storage.urls import parse_url

LOCK_SECONDS = 2
_POSTGRES_SETUP = (
    f"SET lock_timeout = '{LOCK_SECONDS}s'",
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'",
)
_SQLITE_SETUP = (
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",
    "PRAGMA foreign_keys = ON",
    # Busy tables rewrite the same pages, which a rarer checkpoint copies fewer times. Commits sync as before.
    "PRAGMA wal_autocheckpoint = 4000",
)


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.shared = self.url.drivername != "sqlite"
        """Whether other servers may be writing too."""
        self.file = None if self.shared else Path(str(self.url.database)).resolve()
        self._claim: FileLock | None = None
        self._has_deadlines = False
        self._file_uri: str | None = None
        self._joined: Connection | None = None
        if self.shared:
            idle = "SET idle_in_transaction_session_timeout = '15s'"
            self._writes = self._engine((*_POSTGRES_SETUP, idle), pool_size=1, isolation_level="READ COMMITTED")
            self._reads = self._engine(_POSTGRES_SETUP, pool_size=4, isolation_level="REPEATABLE READ")
        else:
            # The driver's own transactions are off, so that ours can begin IMMEDIATE.
            arguments = {"isolation_level": None, "timeout": LOCK_SECONDS}
            self._writes = self._engine(
                (*_SQLITE_SETUP, "PRAGMA cache_size = -8000"), pool_size=1, connect_args=arguments
            )
            self._reads = self._engine(_SQLITE_SETUP, pool_size=4, connect_args=arguments)

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))

    def _engine(self, setup: tuple[str, ...], **options: Any) -> Engine:
        engine = create_engine(self.url, hide_parameters=True, pool_timeout=LOCK_SECONDS, **options)

        @event.listens_for(engine, "do_connect")
        def connect(_dialect: object, _record: object, arguments: Any, keywords: Any) -> object:
            if self._file_uri:
                return sqlite3.connect(self._file_uri, uri=True, **keywords)
            return deadlines.Connection.connect(*arguments, **keywords) if self._has_deadlines else None

        @event.listens_for(engine, "connect")
        def prepare(connection: Any, _record: object) -> None:
            for statement in (*setup, *(deadlines.SETUP if self._has_deadlines else ())):
                connection.execute(statement)
            connection.commit()

        return engine

    def set_deadlines(self) -> None:
        """For a server, once it has migrated. SQLite waits only for a lock, and that wait always has a limit."""
        if self.shared:
            self._has_deadlines = True
            self.disconnect()

    def set_file_options(self, options: str) -> None:
        """Has SQLite open the file with these URI parameters, such as `mode=ro`."""
        if self.file:
            self._file_uri = f"{self.file.as_uri()}?{options}"
            self.disconnect()

    def driver_options(self) -> dict[str, Any]:
        """For a connection outside the pools. The driver would read a URL's spaces and plus signs differently."""
        return dict(self._reads.dialect.create_connect_args(self.url)[1])

    def claim(self) -> None:
        """A server trusts its cache of a SQLite file, so it must be the only one there."""
        if self.file is None:
            return
        if not self.file.parent.is_dir():
            raise SetupError(f"cannot open {self}: the folder does not exist")
        claim = FileLock(f"{self.file}.lock", blocking=False, thread_local=False)
        try:
            claim.acquire()
            if not self.file.exists():
                # It will hold password hashes and cards that are still face down.
                self.file.touch(mode=0o600)
        except Timeout:
            raise SetupError(
                f"another server is using {self}; SQLite serves one process, so use PostgreSQL for more"
            ) from None
        except OSError as error:
            raise SetupError(f"cannot open {self}: {error.strerror}") from None
        self._claim = claim

    def use_write_ahead_log(self) -> None:
        if not self.shared:
            with self._transaction(self._writes, None) as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def writing(self) -> AbstractContextManager[Connection]:
        """Commits at the end, unless anything is raised."""
        if self._joined:
            return nullcontext(self._joined)
        return self._transaction(self._writes, None if self.shared else "BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[Connection]:
        """One snapshot."""
        if self._joined:
            return nullcontext(self._joined)
        return self._transaction(self._reads, None if self.shared else "BEGIN")

    @contextmanager
    def one_transaction(self) -> Iterator[Connection]:
        """For a command with one thread: every `reading` and `writing` inside the block joins this transaction."""
        with self.writing() as self._joined:
            try:
                yield self._joined
            finally:
                self._joined = None

    @contextmanager
    def _transaction(self, engine: Engine, begin: str | None) -> Iterator[Connection]:
        committing = False
        try:
            with engine.connect() as connection:
                try:
                    if begin:
                        connection.exec_driver_sql(begin)
                    yield connection
                    committing = engine is self._writes
                    # Reads commit too: psycopg forgets its prepared statements at a rollback.
                    connection.commit()
                except exc.SQLAlchemyError:
                    # SQLite may leave the transaction open, and a PostgreSQL session that began read-only stays so.
                    connection.invalidate()
                    raise
        except exc.SQLAlchemyError as error:
            raise translate(error, committing=committing) from None

    def disconnect(self) -> None:
        self._reads.dispose()
        self._writes.dispose()

    def close(self) -> None:
        self.disconnect()
        if self._claim:
            self._claim.release()
