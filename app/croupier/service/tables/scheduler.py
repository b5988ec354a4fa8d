"""Runs tables' clocks when they fall due, with nobody polling. Any server may: the writer checks under the lock."""

import asyncio
from contextlib import suppress
from functools import partial

from croupier.rules.frozen import Millis
from croupier.service.errors import Locked, Unavailable
from croupier.service.telemetry import log
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.clock import HEARTBEAT_SECONDS, Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.read_queue import ReadQueue
from croupier.service.transactions.writer import Writer
from croupier.storage import tables

# Few enough that players' own moves never queue long behind them.
_AT_ONCE = 50
_HEARTBEAT: Millis = int(HEARTBEAT_SECONDS * 1000)
_QUARANTINE: Millis = 60_000


class Scheduler:
    def __init__(self, reads: ReadQueue, writer: Writer, clock: Clock) -> None:
        self._reads = reads
        self._writer = writer
        self._clock = clock
        self._next: Millis = 0
        self._sooner = asyncio.Event()
        self._set_aside: dict[int, Millis] = {}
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
            self._set_aside = {table: until for table, until in self._set_aside.items() if until > now}
            rows = await self._reads.query(partial(tables.due, until=self._next, limit=_AT_ONCE + len(self._set_aside)))
            rows = [row for row in rows if row.id not in self._set_aside]
            due = [row.id for row in rows if row.due_at <= now]
            if not due:
                if rows:
                    self._expect(rows[0].due_at)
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

    async def _tick(self, table_id: int) -> None:
        try:
            tick = Command(lambda work: work.table(table_id, ADMIN), tables=(table_id,), if_locked="fail")
            await self._writer.submit(tick)
        except Locked:
            self._set_aside[table_id] = self._clock.now() + _HEARTBEAT
        except Unavailable:
            raise
        except Exception:
            # One broken table must not stop the clocks of the rest.
            log.exception("clock_failed", table=table_id)
            self._set_aside[table_id] = self._clock.now() + _QUARANTINE
