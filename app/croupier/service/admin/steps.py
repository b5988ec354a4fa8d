"""Runs the admin's long jobs as many small steps, between which play goes on."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from croupier.service.errors import Locked, Unavailable
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage.held_rows import RowsHeld

T = TypeVar("T")


def unless_held(run: Callable[[UnitOfWork], T]) -> Callable[[UnitOfWork], T]:
    """A command that meets a held row is set aside and tried again, like any other that needs one."""

    def attempt(work: UnitOfWork) -> T:
        try:
            return run(work)
        except RowsHeld:
            raise Locked from None

    return attempt


@contextmanager
def already_begun(what: str) -> Iterator[None]:
    """The usual sentences for a 503 say that nothing was changed."""
    try:
        yield
    except Unavailable:
        sentence = f"{what}, but the database has held up the rest. The server finishes by itself, and a retry is safe"
        raise Unavailable("outcome_unknown", sentence) from None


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
