"""Runs whatever is waiting as one batch, so that many requests share one transaction, and answers each in time."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from croupier.service.errors import Unavailable, too_busy, too_slow

JobT = TypeVar("JobT")

MAX_BATCH = 256
MAX_QUEUE = 10_000
DEADLINE_SECONDS = 7
# Inside the time that a stopping server gives its requests.
_STOPPING_DEADLINE_SECONDS = 3
_CHECK_SECONDS = 0.5
_MAX_TURNS = 8


class Batcher(Generic[JobT]):
    def __init__(
        self, run: Callable[[list[JobT]], Awaitable[Sequence[object]]], overdue: Callable[[], Unavailable] = too_slow
    ) -> None:
        """`run` gives a result, or an exception to raise, for each job. If it raises, it has done none of them.

        `overdue` is the answer to a job that has begun, and is still running at its deadline.
        """
        self._run = run
        self._overdue = overdue
        self._deadline = DEADLINE_SECONDS
        self._waiting: list[tuple[JobT, asyncio.Future[Any], float]] = []
        self._running: list[tuple[JobT, asyncio.Future[Any], float]] = []
        self._draining: asyncio.Task[None] | None = None
        self._checking = False

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, job: JobT) -> asyncio.Future[Any]:
        """The job runs in a batch that starts after this call."""
        if len(self._waiting) >= MAX_QUEUE:
            raise too_busy()
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        self._waiting.append((job, future, time.monotonic()))
        if self._draining is None:
            self._draining = loop.create_task(self._drain())
            if not self._checking:
                self._check_deadlines()
        return future

    def hurry(self) -> None:
        self._deadline = _STOPPING_DEADLINE_SECONDS

    async def finish(self) -> None:
        if self._draining:
            await self._draining

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._let_arrive()
                self._running, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                results = await self._split([job for job, _, _ in self._running])
                for (_, future, _), result in zip(self._running, results, strict=True):
                    _answer(future, result)
                self._running = []
        finally:
            self._draining = None

    def _check_deadlines(self) -> None:
        """One timer serves all jobs, since one each would cost more than many a job does."""
        too_old = time.monotonic() - self._deadline
        for jobs, error in ((self._running, self._overdue), (self._waiting, too_slow)):
            for _, future, arrived in jobs:
                if arrived <= too_old:
                    _answer(future, error())
        self._waiting = [entry for entry in self._waiting if entry[2] > too_old]
        self._checking = self._draining is not None
        if self._checking:
            asyncio.get_running_loop().call_later(_CHECK_SECONDS, self._check_deadlines)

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
            if len(jobs) <= 1 or isinstance(error, Unavailable):
                return [error] * len(jobs)
        half = len(jobs) // 2
        return [*await self._split(jobs[:half]), *await self._split(jobs[half:])]


def _answer(future: asyncio.Future[Any], result: object) -> None:
    if future.done():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
