"""Reads with a queue and a thread of their own, so that one kind never waits behind another."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

from croupier.service.errors import storage_away
from croupier.service.telemetry import log
from croupier.service.transactions.batcher import Batcher
from croupier.service.transactions.worker import Worker
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway, TransactionConflict

T = TypeVar("T")
Read = Callable[[Connection], T]

# Enough to get through a pool whose every connection died with the database.
_ATTEMPTS = 4


def read_snapshot(database: Database, read: Read[T]) -> T:
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            with database.reading() as connection:
                return read(connection)
        except StorageAway as error:
            if not isinstance(error, TransactionConflict) or attempt == _ATTEMPTS:
                log.warning("read_failed", cause=str(error))
                break
    raise storage_away()


class ReadQueue:
    def __init__(self, database: Database, name: str) -> None:
        self.queue: Batcher[Read[Any]] = Batcher(self._run)
        self._database = database
        self._worker = Worker(name)

    def query(self, read: Read[T]) -> Awaitable[T]:
        """Runs `read` off the event loop, on a snapshot that begins after this call."""
        return self.queue.submit(read)

    def close(self) -> None:
        self._worker.close()

    def _run(self, reads: list[Read[Any]]) -> Awaitable[list[object]]:
        def read_all(connection: Connection) -> list[object]:
            return [read(connection) for read in reads]

        return self._worker.run(lambda: read_snapshot(self._database, read_all))
