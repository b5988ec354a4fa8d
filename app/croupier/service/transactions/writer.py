"""The one writer of a process: all waiting commands run in one transaction, and are answered once it is on disk."""

import asyncio
import math
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

from croupier.rules.frozen import Millis, RoundId
from croupier.rules.refusal import Refusal
from croupier.service import telemetry
from croupier.service.errors import Locked, outcome_unknown, storage_away
from croupier.service.transactions.batcher import Batcher
from croupier.service.transactions.blockers import Blockers
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.locking import BatchRows
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.worker import Worker
from croupier.storage import history, notices, replies
from croupier.storage.database import Database
from croupier.storage.errors import DuplicateKey, LockTimeout, OutcomeUnknown, StorageAway, TransactionConflict
from croupier.storage.events import EventRow

T = TypeVar("T")

_ATTEMPTS = 8
_ROUND_IDS_AT_ONCE = 64
_LOCK_SECONDS = 2
_LOCK_RETRY_SECONDS = 0.02


class Writer:
    def __init__(
        self, database: Database, cache: Cache, clock: Clock, bot_delay: Millis, seed: int | str | None
    ) -> None:
        self.name = secrets.token_hex(4)
        self.on_due: Callable[[Millis], None] = lambda _: None
        """Told of the earliest deadline that each batch has set."""
        self.on_events: Callable[[list[tuple[int, EventRow]]], None] = lambda _: None
        self.failed_at = -math.inf
        """When the database last failed a write, by the monotonic clock."""
        self._database = database
        self._cache = cache
        self._clock = clock
        self._bot_delay = bot_delay
        self._seed = seed
        self.queue: Batcher[Command[Any]] = Batcher(self._run, outcome_unknown)
        self._worker = Worker("writer")
        self._round_ids: deque[RoundId] = deque()
        self._blockers = Blockers()

    def submit(self, command: Command[T]) -> Awaitable[T]:
        return self._submit_until_free(command) if self._database.shared else self.queue.submit(command)

    def close(self) -> None:
        self._worker.close()

    async def _submit_until_free(self, command: Command[T]) -> T:
        give_up_at = time.monotonic() + (_LOCK_SECONDS if command.if_locked == "wait" else 0)
        while True:
            try:
                result: T = await self.queue.submit(command)
                return result
            except Locked:
                if time.monotonic() >= give_up_at:
                    raise
            await asyncio.sleep(_LOCK_RETRY_SECONDS)

    async def _run(self, commands: list[Command[Any]]) -> list[object]:
        telemetry.QUEUED.set(len(self.queue))
        try:
            work, results = await self._worker.run(lambda: self._persist(commands))
        except StorageAway as error:
            if isinstance(error, DuplicateKey) or (type(error) is TransactionConflict and len(commands) > 1):
                # A conflict that never clears comes from one command, which the batcher will single out.
                raise
            self.failed_at = time.monotonic()
            telemetry.STORAGE_FAILURES.inc()
            telemetry.log.error("write_failed", cause=str(error), commands=len(commands))
            if isinstance(error, OutcomeUnknown):
                self._cache.clear()
                return [outcome_unknown() for _ in commands]
            return [storage_away() for _ in commands]
        try:
            self._publish(work)
            telemetry.BATCHES.observe(len(commands))
        except Exception:
            # The batch is on disk: were this raised, the batcher would run it again.
            telemetry.log.exception("publish_failed")
            self._cache.clear()
        return results

    def _publish(self, work: UnitOfWork) -> None:
        self.on_events(work.events)
        self._cache.keep(work.accounts.values(), work.tables.values())
        deadlines = [due for key in work.changed_tables if (due := work.tables[key].due_at) is not None]
        if deadlines:
            self.on_due(min(deadlines))
        telemetry.ROUNDS.inc(len(work.rounds))

    def _persist(self, commands: list[Command[Any]]) -> tuple[UnitOfWork, list[object]]:
        rows = BatchRows(self._cache, self._blockers, commands, shared=self._database.shared)
        attempt, wait = 0, True
        while True:
            attempt += 1
            try:
                self._heartbeat()
                with self._database.writing() as connection:
                    work = self._begin(connection, commands, rows, wait=wait)
                    results = [Locked() if rows.blocks(each) else _attempt(each, work) for each in commands]
                    work.write()
                    if self._database.shared:
                        notices.announce(connection, self.name, work.changed_tables)
                return work, results
            except Exception as error:
                # Their reservation may have been rolled back.
                self._round_ids.clear()
                if isinstance(error, LockTimeout):
                    wait = False
                if not isinstance(error, TransactionConflict) or attempt == _ATTEMPTS:
                    raise

    def _heartbeat(self) -> None:
        try:
            self._clock.heartbeat_if_due()
        except OutcomeUnknown as error:
            # It is the heartbeat that is in doubt; no command has run.
            raise StorageAway(str(error)) from None

    def _begin(
        self, connection: Connection, commands: list[Command[Any]], rows: BatchRows, *, wait: bool
    ) -> UnitOfWork:
        shared = self._database.shared
        if shared:
            # Ids reserved under a table's lock rise with that table's rounds, whichever server deals them.
            self._round_ids.clear()
        rows.lock(connection, wait=wait)

        def round_id() -> RoundId:
            if not self._round_ids:
                count = len(commands) if shared else _ROUND_IDS_AT_ONCE
                self._round_ids.extend(history.reserve_round_ids(connection, count))
            return self._round_ids.popleft()

        work = UnitOfWork(connection, self._clock, self._bot_delay, self._seed, round_id)
        work.accounts, work.tables, work.tournaments = rows.accounts, rows.tables, rows.tournaments
        # Servers' clocks differ by milliseconds, which must not put a move before the last one.
        work.now = max([work.now, *(stored.table.active_at for stored in rows.tables.values())])
        keys = {command.reply_key for command in commands if command.reply_key}
        work.replies = replies.load(connection, keys, work.now)
        return work


def _attempt(command: Command[Any], work: UnitOfWork) -> object:
    try:
        return command.run(work)
    except Refusal as refusal:
        return refusal.with_traceback(None)
