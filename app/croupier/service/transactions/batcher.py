"""Runs whatever is waiting as one batch on a thread, so that many requests share one transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from croupier.service.errors import Unavailable, too_busy

JobT = TypeVar("JobT")

MAX_BATCH = 256
MAX_QUEUE = 10_000
_MAX_TURNS = 8


class Batcher(Generic[JobT]):
    def __init__(self, run: Callable[[list[JobT]], Awaitable[Sequence[object]]]) -> None:
        """`run` gives a result, or an exception to raise, for each job. If it raises, it has done none of them."""
        self._run = run
        self._waiting: list[tuple[JobT, asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, job: JobT) -> asyncio.Future[Any]:
        """The job runs in a batch that starts after this call."""
        if len(self._waiting) >= MAX_QUEUE:
            raise too_busy()
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        self._waiting.append((job, future))
        if self._draining is None:
            self._draining = loop.create_task(self._drain())
        return future

    async def finish(self) -> None:
        if self._draining:
            await self._draining

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._let_arrive()
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                results = await self._split([job for job, _ in batch])
                for (_, future), result in zip(batch, results, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._draining = None

    async def _let_arrive(self) -> None:
        """Waits for the requests that have already been received: a batch's fixed costs are most of a small one's."""
        sizes = [len(self._waiting)]
        for _ in range(_MAX_TURNS):
            await asyncio.sleep(0)
            sizes.append(len(self._waiting))
            # A request takes two turns of the loop to get from its socket to here.
            if sizes[-1] >= MAX_BATCH or (len(sizes) > 3 and sizes[-1] == sizes[-3]):
                return

    async def _split(self, jobs: list[JobT]) -> Sequence[object]:
        """Halves a batch that fails, so that one bad job fails alone and costs the rest only a few more runs."""
        try:
            return await self._run(jobs)
        except Exception as error:
            if len(jobs) == 1 or isinstance(error, Unavailable):
                return [error] * len(jobs)
        half = len(jobs) // 2
        return [*await self._split(jobs[:half]), *await self._split(jobs[half:])]
