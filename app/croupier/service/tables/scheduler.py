"""Runs clocks when they fall due, with nobody polling. Any server may: the writer checks under the lock."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal

from sqlalchemy import Connection

from croupier.rules.frozen import Millis
from croupier.rules.tournament_tables import report_due
from croupier.service.errors import Locked, Unavailable
from croupier.service.telemetry import log
from croupier.service.transactions import directing
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.clock import HEARTBEAT_SECONDS, Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.read_queue import ReadQueue
from croupier.service.transactions.writer import Writer
from croupier.storage import tables, tournaments

# Few enough that players' own moves never queue long behind them.
_AT_ONCE = 50
_HEARTBEAT: Millis = int(HEARTBEAT_SECONDS * 1000)
_QUARANTINE: Millis = 60_000

_Owner = tuple[Literal["table", "tournament"], int]
"""What a clock belongs to, and its id."""


class Scheduler:
    def __init__(self, reads: ReadQueue, writer: Writer, clock: Clock) -> None:
        self._reads = reads
        self._writer = writer
        self._clock = clock
        self._next: Millis = 0
        self._sooner = asyncio.Event()
        self._set_aside: dict[_Owner, Millis] = {}
        writer.on_due = self._expect

    def _expect(self, due: Millis) -> None:
        if due < self._next:
            self._next = due
            self._sooner.set()

    async def run_due(self) -> None:
        """Runs every clock that is due."""
        while True:
            now = self._clock.now()
            self._next = now + _HEARTBEAT
            self._set_aside = {owner: until for owner, until in self._set_aside.items() if until > now}
            found = await self._reads.query(partial(self._coming, until=self._next))
            coming = {owner: at for owner, at in found.items() if owner not in self._set_aside}
            due = [owner for owner, at in coming.items() if at <= now]
            if not due:
                if coming:
                    self._expect(min(coming.values()))
                return
            await self._tick_all(due)

    async def wait(self) -> None:
        """Until the next deadline known here, or the next heartbeat, which finds those set by other servers."""
        latest = self._clock.now() + _HEARTBEAT
        while (millis := min(self._next, latest) - self._clock.now()) > 0 and millis <= _HEARTBEAT:
            self._sooner.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(millis / 1000):
                    await self._sooner.wait()

    def _coming(self, connection: Connection, until: Millis) -> dict[_Owner, Millis]:
        """Tournaments come first, so that a hand that falls due with a new level is dealt at it."""
        limit = _AT_ONCE + len(self._set_aside)
        coming: dict[_Owner, Millis] = {}
        for tournament_id, at in tournaments.due(connection, until, self._clock.paused, limit):
            coming["tournament", tournament_id] = at
        for table_id, at in tables.due(connection, until, limit):
            coming["table", table_id] = at
        return coming

    async def _tick_all(self, due: list[_Owner]) -> None:
        """A tournament takes in the reports of all its tables at once, since each time costs as much as it is large."""
        reports: defaultdict[int, list[_Owner]] = defaultdict(list)
        await _all(self._or_set_aside([owner], self._tick(owner, reports)) for owner in due)
        await _all(self._or_set_aside(some, self._take_in(key, some)) for key, some in reports.items())

    async def _tick(self, owner: _Owner, reports: defaultdict[int, list[_Owner]]) -> None:
        kind, key = owner
        if kind == "tournament":
            await self._writer.submit(directing.catching_up(key))
            return
        table = await self._writer.submit(Command(lambda work: work.table(key, ADMIN), tables=(key,), if_locked="fail"))
        if table.tournament and report_due(table) is not None:
            reports[table.tournament.id].append(owner)

    async def _take_in(self, tournament_id: int, reporting: list[_Owner]) -> None:
        tournament = await self._writer.submit(directing.catching_up(tournament_id))
        # A table that a damaged tournament has lost stays due, and must not be run without a rest.
        self._rest([owner for owner in reporting if owner[1] not in tournament.state.tables], _HEARTBEAT)

    async def _or_set_aside(self, owners: list[_Owner], work: Awaitable[None]) -> None:
        try:
            await work
        except Locked:
            self._rest(owners, _HEARTBEAT)
        except Unavailable:
            raise
        except Exception:
            # One broken table must not stop the clocks of the rest.
            kind, key = owners[0]
            log.exception("clock_failed", **{str(kind): key})
            self._rest(owners, _QUARANTINE)

    def _rest(self, owners: list[_Owner], millis: Millis) -> None:
        self._set_aside.update(dict.fromkeys(owners, self._clock.now() + millis))


async def _all(steps: Iterable[Awaitable[None]]) -> None:
    """Every step ends before a failure is raised."""
    for failure in await asyncio.gather(*steps, return_exceptions=True):
        if failure is not None:
            raise failure
