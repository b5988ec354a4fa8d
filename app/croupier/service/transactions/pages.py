"""Builds lists and history in the time that play leaves over."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from croupier.service.errors import too_busy
from croupier.service.transactions.batcher import DEADLINE_SECONDS
from croupier.service.transactions.read_queue import Read, ReadQueue

RowT = TypeVar("RowT")
ShownT = TypeVar("ShownT")

MAX_BUILDING = 32
MAX_WAITING = 1000
_SLICE_SECONDS = 0.001

_encode = msgspec.json.Encoder().encode


def _encoded(shown: object) -> msgspec.Raw | None:
    return None if shown is None else msgspec.Raw(_encode(shown))


class Pages:
    """Pages take turns on the event loop, a slice at a time, and rest as long as they have worked.

    A thread would not do: it holds the GIL for milliseconds each time that the loop or the writer lets go of it.
    """

    def __init__(self, reads: ReadQueue) -> None:
        self.reads = reads
        self._building = asyncio.Semaphore(MAX_BUILDING)
        self._asked = 0
        self._turn = asyncio.Lock()
        self._rest_until = 0.0

    async def build(self, read: Read[Sequence[RowT]], show: Callable[[RowT], object]) -> list[msgspec.Raw]:
        """Each row that `read` gives, as `show` has it and encoded. A row that it shows as None is left out."""
        if self._asked >= MAX_BUILDING + MAX_WAITING:
            raise too_busy()
        self._asked += 1
        try:
            async with asyncio.timeout(DEADLINE_SECONDS) as waiting, self._building:
                waiting.reschedule(None)
                return await self.render(deque(await self.reads.query(read)), lambda row: _encoded(show(row)))
        except TimeoutError:
            raise too_busy() from None
        finally:
            self._asked -= 1

    async def render(self, rows: deque[RowT], show: Callable[[RowT], ShownT | None]) -> list[ShownT]:
        """Empties `rows`. Whoever calls this in place of `build` limits how many such calls wait."""
        rendered = []
        while rows:
            async with self._turn:
                await asyncio.sleep(self._rest_until - time.perf_counter())
                began = now = time.perf_counter()
                while rows and now - began < _SLICE_SECONDS:
                    if (shown := show(rows.popleft())) is not None:
                        rendered.append(shown)
                    now = time.perf_counter()
                self._rest_until = now + (now - began)
        return rendered
