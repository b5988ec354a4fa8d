"""Puts the services together, and runs their chores for as long as the server does."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from croupier.service.accounts.passwords import Passwords
from croupier.service.accounts.players import Players
from croupier.service.accounts.wallet import Wallet
from croupier.service.errors import Unavailable, storage_away
from croupier.service.live.views import Views
from croupier.service.live.watchers import Watchers
from croupier.service.tables.bots import Bots
from croupier.service.tables.play import Tables
from croupier.service.tables.presence import Presence
from croupier.service.tables.queries import LISTED_FOR, Records
from croupier.service.tables.sandbox import Sandbox
from croupier.service.tables.scheduler import Alarms
from croupier.service.telemetry import log
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import BEAT_SECONDS, Clock
from croupier.service.transactions.reader import Reader
from croupier.service.transactions.unit_of_work import Books
from croupier.service.transactions.writer import Command, Writer
from croupier.settings import Settings
from croupier.storage import notices, replies, tables
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway

_PRESENCE_SECONDS = 5
_SLOW_POLL_SECONDS = 2
_PRUNE_SECONDS = 60
_UNREADY_SECONDS = 3


class Casino:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.clock = Clock(database)
        self.watchers = Watchers()
        self.cache = Cache(self.watchers.wake)
        self.reader = Reader(database, self.cache)
        self.writer = Writer(database, self.cache, self.clock, round(settings.bot_seconds * 1000))
        self.presence = Presence(self.clock)
        self._database = database
        self._passwords = Passwords()
        self._alarms = Alarms(self.reader, self.writer, self.clock)
        self.players = Players(self.reader, self.writer, self._passwords, settings.starting_coins)
        self.wallet = Wallet(self.reader, self.writer, settings.starting_coins)
        self.tables = Tables(self.writer, self.presence, limited=settings.limited)
        self.bots = Bots(self.writer)
        self.views = Views(self.clock, self.watchers)
        self.records = Records(self.reader, self.clock)
        self.sandbox = Sandbox(self.writer, self.clock, self._alarms)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # Learns of the pause before any deadline is shown. If the database is away, the chores keep trying.
        with suppress(Unavailable):
            await self.beat()
        chores: list[tuple[Callable[[], Awaitable[None]], float]] = [
            (self.beat, BEAT_SECONDS),
            (self._run_clocks, 0),
            (self._save_presence, _PRESENCE_SECONDS),
            (self._prune, _PRUNE_SECONDS),
        ]
        if self._database.shared:
            chores += [(self._listen, 0), (self._poll_watched_tables, _SLOW_POLL_SECONDS)]
        tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with suppress(Unavailable):
                await self._save_presence()
            await self.writer.close()
            await self.reader.close()
            self._passwords.close()

    async def beat(self) -> None:
        """An empty command: the writer beats before it, and it fails if the database takes no writes."""
        await self.writer.submit(Command(lambda _: None))
        # A beat adds no row, so it may still fit on a disk that is too full for a move.
        if time.monotonic() - self.writer.failed_at < _UNREADY_SECONDS:
            raise storage_away()

    async def _run_clocks(self) -> None:
        await self._alarms.ring()
        await self._alarms.wait()

    async def _save_presence(self) -> None:
        await self.presence.save(self.writer)

    async def _prune(self) -> None:
        def prune(books: Books) -> int:
            tables.unlist(books.connection, books.time_of_day - LISTED_FOR)
            return replies.prune(books.connection, books.time_of_day)

        while await self.writer.submit(Command(prune)) == replies.PRUNED_AT_ONCE:
            pass

    async def _listen(self) -> None:
        try:
            await notices.listen(self._database, self.writer.name, self.watchers.wake)
        except StorageAway as error:
            log.warning("listen_failed", cause=str(error))
            raise

    async def _poll_watched_tables(self) -> None:
        """Catches what a lost notice missed."""
        watched = list(self.watchers.by_table)
        for table in await self.reader.query(lambda connection: self.cache.outdated_tables(connection, watched)):
            self.watchers.wake(table)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        pause = max(seconds, BEAT_SECONDS)
        try:
            await chore()
            pause = seconds
        except (Unavailable, StorageAway):
            # It has been logged.
            pass
        except Exception:
            log.exception("chore_failed", chore=chore.__name__)
        await asyncio.sleep(pause)
