"""Runs long jobs as many small steps, between which play goes on."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")


class Pace:
    """One step at a time, with a rest as long as the step, however many jobs are running."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._rest_until = 0.0

    async def step(self, start: Callable[[], Awaitable[T]]) -> T:
        async with self._turn:
            await asyncio.sleep(self._rest_until - time.perf_counter())
            began = time.perf_counter()
            result = await start()
            self._rest_until = 2 * time.perf_counter() - began
            return result
