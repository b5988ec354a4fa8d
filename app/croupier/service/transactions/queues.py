"""A server's ways to its database. Each has its own queue and thread, so that play never waits for a page."""

from croupier.rules.frozen import Millis
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.pages import Pages
from croupier.service.transactions.read_queue import ReadQueue
from croupier.service.transactions.reader import Reader
from croupier.service.transactions.writer import Writer
from croupier.storage.database import Database


class Queues:
    def __init__(
        self, database: Database, cache: Cache, clock: Clock, bot_delay: Millis, seed: int | str | None = None
    ) -> None:
        database.set_deadlines()
        self.writer = Writer(database, cache, clock, bot_delay, seed)
        self.urgent = ReadQueue(database, "urgent")
        """For clocks and logins."""
        self.events = ReadQueue(database, "events")
        self.pages = Pages(ReadQueue(database, "pages"))
        self.reader = Reader(database, cache, self.pages.reads)
        self._all: list[Writer | Reader | ReadQueue] = [
            self.writer,
            self.reader,
            self.urgent,
            self.events,
            self.pages.reads,
        ]

    def hurry(self) -> None:
        """Shortens the deadlines, for a server that is stopping."""
        for each in self._all:
            each.queue.hurry()

    async def finish(self) -> None:
        for each in self._all:
            await each.queue.finish()

    def close(self) -> None:
        for each in self._all:
            each.close()
