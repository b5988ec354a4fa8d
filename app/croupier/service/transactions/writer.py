"""The one writer of a process: all waiting commands run in one transaction, and are answered once it is on disk."""

import asyncio
import math
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from croupier.rules.frozen import Millis, RoundId
from croupier.rules.refusal import Refusal
from croupier.service import telemetry
from croupier.service.errors import outcome_unknown, storage_away
from croupier.service.transactions.batcher import Batcher
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import history, notices, replies
from croupier.storage.accounts import Account
from croupier.storage.database import Database
from croupier.storage.errors import OutcomeUnknown, StorageAway, TransactionConflict

T = TypeVar("T")

_ATTEMPTS = 8
_ROUND_IDS_AT_ONCE = 64


class Command(Struct, Generic[T], frozen=True):
    """Work for the writer, and the rows that it needs. `run` may be run again if its transaction fails."""

    run: Callable[[UnitOfWork], T]
    players: Collection[int] = ()
    games: Collection[str] = ()
    """Also needs the players' tables in these games."""
    tables: Collection[int] = ()
    reply_key: str | None = None


class Writer:
    def __init__(self, database: Database, cache: Cache, clock: Clock, bot_delay: Millis) -> None:
        self.name = secrets.token_hex(4)
        self.on_due: Callable[[Millis], None] = lambda _: None
        """Told of the earliest deadline that each batch has set."""
        self.failed_at = -math.inf
        """When the database last failed a write, by the monotonic clock."""
        self._database = database
        self._cache = cache
        self._clock = clock
        self._bot_delay = bot_delay
        self._commands: Batcher[Command[Any]] = Batcher(self._run)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._round_ids: deque[RoundId] = deque()

    def submit(self, command: Command[T]) -> Awaitable[T]:
        return self._commands.submit(command)

    async def close(self) -> None:
        await self._commands.finish()
        self._thread.shutdown()

    async def _run(self, commands: list[Command[Any]]) -> list[object]:
        telemetry.QUEUED.set(len(self._commands))
        try:
            work, results = await asyncio.get_running_loop().run_in_executor(self._thread, self._persist, commands)
        except StorageAway as error:
            if isinstance(error, TransactionConflict) and len(commands) > 1:
                # A conflict that never clears comes from one command, which the batcher will single out.
                raise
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
        self._cache.keep(work.accounts.values(), work.tables.values())
        deadlines = [due for key in work.changed_tables if (due := work.tables[key].due_at) is not None]
        if deadlines:
            self.on_due(min(deadlines))
        telemetry.ROUNDS.inc(len(work.rounds))

    def _persist(self, commands: list[Command[Any]]) -> tuple[UnitOfWork, list[object]]:
        # Where the movers sit is only a guess until their rows are locked.
        guesses = {
            player: account
            for command in commands
            for player in command.players
            if (account := self._cache.accounts.get(player))
        }
        attempt = 0
        while True:
            attempt += 1
            try:
                self._heartbeat()
                with self._database.writing() as connection:
                    work = self._begin(connection, commands, guesses)
                    results = [_attempt(command, work) for command in commands]
                    work.write()
                    if self._database.shared:
                        notices.announce(connection, self.name, work.changed_tables)
                return work, results
            except Exception as error:
                # Their reservation may have been rolled back.
                self._round_ids.clear()
                if isinstance(error, StorageAway) and not isinstance(error, TransactionConflict):
                    self.failed_at = time.monotonic()
                if not isinstance(error, TransactionConflict) or attempt == _ATTEMPTS:
                    raise

    def _heartbeat(self) -> None:
        try:
            self._clock.heartbeat_if_due()
        except OutcomeUnknown as error:
            # It is the heartbeat that is in doubt; no command has run.
            raise StorageAway(str(error)) from None

    def _begin(self, connection: Connection, commands: list[Command[Any]], guesses: dict[int, Account]) -> UnitOfWork:
        """Locks the tables, then everyone involved at them, each in id order."""
        shared = self._database.shared
        if shared:
            # Ids reserved under a table's lock rise with that table's rounds, whichever server deals them.
            self._round_ids.clear()
        movers = {player for command in commands for player in command.players}
        if unseen := movers - guesses.keys():
            guesses.update(self._cache.load_accounts(connection, unseen, trust=not shared))
        wanted = _tables_needed(commands, guesses)
        tables = self._cache.load_tables(connection, wanted, trust=not shared, lock=True)
        involved = movers.union(*(stored.table.involved for stored in tables.values()))
        locked = self._cache.load_accounts(connection, involved, trust=not shared, lock=True)
        if shared and not _tables_needed(commands, locked) <= wanted:
            guesses.update(locked)
            raise TransactionConflict("a player has changed tables")

        def round_id() -> RoundId:
            if not self._round_ids:
                count = len(commands) if shared else _ROUND_IDS_AT_ONCE
                self._round_ids.extend(history.reserve_round_ids(connection, count))
            return self._round_ids.popleft()

        work = UnitOfWork(connection, self._clock, self._bot_delay, round_id)
        work.accounts, work.tables = locked, tables
        # Servers' clocks differ by milliseconds, which must not put a move before the last one.
        work.now = max([work.now, *(stored.table.active_at for stored in tables.values())])
        keys = {command.reply_key for command in commands if command.reply_key}
        work.replies = replies.load(connection, keys, work.time_of_day)
        return work


def _tables_needed(commands: list[Command[Any]], known: Mapping[int, Account]) -> set[int]:
    needed: set[int] = set()
    for command in commands:
        needed.update(command.tables)
        for game in command.games:
            for player in command.players:
                if player in known and game in known[player].seats:
                    needed.add(known[player].seats[game])
    return needed


def _attempt(command: Command[Any], work: UnitOfWork) -> object:
    try:
        return command.run(work)
    except Refusal as refusal:
        return refusal.with_traceback(None)
