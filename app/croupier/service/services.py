"""Puts the services together, and runs their background jobs for as long as the server does."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from croupier.registry import installed_games
from croupier.service.accounts.leaderboard import Leaderboard
from croupier.service.accounts.passwords import Passwords
from croupier.service.accounts.players import Players
from croupier.service.accounts.wallet import Wallet
from croupier.service.admin.accounts import Accounts
from croupier.service.admin.directory import Directory
from croupier.service.admin.rewriting import Rewriter
from croupier.service.admin.seasons import Seasons
from croupier.service.errors import Unavailable, game_not_installed, storage_away
from croupier.service.live.events import Events
from croupier.service.live.following import Following
from croupier.service.live.views import Views
from croupier.service.live.watchers import Watchers
from croupier.service.records.records import Records
from croupier.service.tables.bots import Bots
from croupier.service.tables.hosting import Hosts
from croupier.service.tables.lobby import Lobby
from croupier.service.tables.play import Tables
from croupier.service.tables.presence import SAVE_SECONDS, Presence
from croupier.service.tables.pruning import prune
from croupier.service.tables.queries import Queries
from croupier.service.tables.retention import Retention
from croupier.service.tables.sandbox import Sandbox
from croupier.service.tables.scheduler import Scheduler
from croupier.service.tables.viewing import Viewing
from croupier.service.telemetry import log
from croupier.service.tournaments.actions import Tournaments
from croupier.service.tournaments.queries import TournamentQueries
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import HEARTBEAT_SECONDS, Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.pace import Pace
from croupier.service.transactions.queues import Queues
from croupier.settings import Settings
from croupier.storage import notices, tables
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway

_SLOW_POLL_SECONDS = 2
_PRUNE_SECONDS = 60
_UNFINISHED_SECONDS = 10
_UNREADY_SECONDS = 3
_LAST_WORK_SECONDS = 2


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.absent_games: set[str] = set()
        """Games that have tables here, and are not installed."""
        self.clock = Clock(database)
        self.watchers = Watchers()
        self.cache = Cache(self.watchers.wake)
        self._queues = Queues(database, self.cache, self.clock, round(settings.bot_seconds * 1000), settings.seed)
        self.reader, self.writer = self._queues.reader, self._queues.writer
        self.presence = Presence(self.clock, self._queues.urgent)
        self._database = database
        self._passwords = Passwords()
        self._scheduler = Scheduler(self._queues.urgent, self.writer, self.clock)
        self.players = Players(self._queues, self._passwords, settings.starting_coins)
        self.wallet = Wallet(self._queues.pages, self.writer, settings.starting_coins)
        self.leaderboard = Leaderboard(self._queues.pages)
        self.viewing = Viewing(Views(self.clock), self.presence)
        self.tables = Tables(self.writer, self.presence, self.viewing, limited=settings.limited)
        self.bots = Bots(self.writer, self.viewing)
        self.hosts = Hosts(self.writer, self.viewing)
        self.tournaments = Tournaments(self.writer, limited=settings.limited)
        self.tournament_queries = TournamentQueries(self._queues, self.cache, self.clock)
        self.events = Events(self._queues.events, self.cache)
        self.writer.on_events = self.events.keep
        self.following = Following(self.watchers, self.events)
        self.queries = Queries(self.reader, self._queues.pages)
        self.records = Records(self._queues)
        self.lobby = Lobby(self._queues.pages, self.clock, self.presence)
        pace = Pace()
        self._rewriter = Rewriter(self._queues, pace)
        self.admin = Accounts(settings, self._queues, self._passwords, self.watchers, self._rewriter)
        self.directory = Directory(self._queues.pages)
        self.seasons = Seasons(self._queues, pace)
        self._retention = Retention(self.writer, pace, settings.keep_days)
        self.sandbox = Sandbox(self.writer, self.clock, self._scheduler, self.events, self._retention)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # Learns of any downtime before any deadline is shown. If the database is away, the jobs keep trying.
        with suppress(Unavailable):
            await self.heartbeat()
            self.absent_games = await self._queues.urgent.query(tables.games_in_lobby) - installed_games().keys()
        for game in sorted(self.absent_games):
            log.warning("game_not_installed", message=game_not_installed(game).sentence)
        jobs: list[tuple[Callable[[], Awaitable[None]], float]] = [
            (self.heartbeat, HEARTBEAT_SECONDS),
            (self._run_clocks, 0),
            (self._save_presence, SAVE_SECONDS),
            (self._prune, _PRUNE_SECONDS),
            (self._rewriter.finish_all, _UNFINISHED_SECONDS),
            (self.seasons.finish, _UNFINISHED_SECONDS),
            (self._retention.prune, _PRUNE_SECONDS),
        ]
        if self._database.shared:
            jobs += [(self._listen, 0), (self._poll_watched_tables, _SLOW_POLL_SECONDS)]
        tasks = [asyncio.create_task(_repeat(*job)) for job in jobs]
        try:
            yield
        finally:
            await self._close(tasks)

    def begin_stopping(self) -> None:
        """Has every request that waits answer soon."""
        self.watchers.close()
        self._queues.hurry()

    async def _close(self, jobs: list[asyncio.Task[None]]) -> None:
        for job in jobs:
            job.cancel()
        try:
            async with asyncio.timeout(_LAST_WORK_SECONDS):
                await asyncio.wait(jobs)
                with suppress(Unavailable):
                    await self._save_presence()
                await self._queues.finish()
        except TimeoutError:
            log.warning("stop_forced", message="The database did not answer; all that has been answered is on disk")
        self._queues.close()
        self._passwords.close()

    async def heartbeat(self) -> None:
        """The writer records a heartbeat before this command, which fails if the database takes no writes."""
        # Just after a heartbeat no other is due, and an empty command would not reach PostgreSQL at all.
        await self.writer.submit(Command(lambda work: work.connection.exec_driver_sql("SELECT 1").scalar()))
        # A heartbeat adds no row, so it may still fit on a disk that is too full for a move.
        if time.monotonic() - self.writer.failed_at < _UNREADY_SECONDS:
            raise storage_away()

    async def _run_clocks(self) -> None:
        await self._scheduler.run_due()
        await self._scheduler.wait()

    async def _save_presence(self) -> None:
        await self.presence.save(self.writer)

    async def _prune(self) -> None:
        await prune(self.writer)

    async def _listen(self) -> None:
        try:
            await notices.listen(self._database, self.writer.name, self.watchers.wake)
        except StorageAway as error:
            log.warning("listen_failed", cause=str(error))
            raise

    async def _poll_watched_tables(self) -> None:
        """Catches what a lost notice missed."""
        watched = list(self.watchers.by_table)
        outdated = await self._queues.urgent.query(lambda connection: self.cache.outdated_tables(connection, watched))
        for table in outdated:
            self.watchers.wake(table)


async def _repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        pause = max(seconds, HEARTBEAT_SECONDS)
        try:
            await job()
            pause = seconds
        except (Unavailable, StorageAway):
            # It has been logged.
            pass
        except Exception:
            log.exception("job_failed", job=job.__name__)
        await asyncio.sleep(pause)
