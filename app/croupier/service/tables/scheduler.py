"""Runs clocks when they fall due, with nobody polling. Any server may: the writer checks under the lock."""

import asyncio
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
            for failure in await asyncio.gather(*map(self._tick, due), return_exceptions=True):
                if failure is not None:
                    raise failure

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

    async def _tick(self, owner: _Owner) -> None:
        kind, key = owner
        try:
            await (self._tick_table(key) if kind == "table" else self._writer.submit(directing.catching_up(key)))
        except Locked:
            self._set_aside[owner] = self._clock.now() + _HEARTBEAT
        except Unavailable:
            raise
        except Exception:
            # One broken table must not stop the clocks of the rest.
            log.exception("clock_failed", **{str(kind): key})
            self._set_aside[owner] = self._clock.now() + _QUARANTINE

    async def _tick_table(self, table_id: int) -> None:
        """A table stays due until its tournament has taken in its report, so no kill can lose one."""
        tick = Command(lambda work: work.table(table_id, ADMIN), tables=(table_id,), if_locked="fail")
        table = await self._writer.submit(tick)
        if table.tournament and report_due(table) is not None:
            await self._writer.submit(directing.catching_up(table.tournament.id))
