"""Argon2id, off the event loop and a few at a time."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from passlib.context import CryptContext

from croupier.service.errors import too_busy

T = TypeVar("T")

_MAX_WAITING = 200


class Passwords:
    def __init__(self) -> None:
        context: Any = CryptContext
        self._context = context(
            ["argon2"], argon2__type="ID", argon2__memory_cost=19 * 1024, argon2__rounds=2, argon2__parallelism=1
        )
        # passlib would import argon2 at the first hash, when no file descriptor may be free.
        self._context.handler().get_backend()
        # A core is left for the games.
        self._threads = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 1) - 1)), "password")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return str(await self._run(lambda: self._context.hash(password)))

    async def fingerprint(self, password: str, occasion: str) -> str:
        """A hash that is the same whenever the occasion is."""
        hasher = self._context.handler().using(salt=hashlib.sha256(occasion.encode()).digest()[:16])
        return str(await self._run(lambda: hasher.hash(password)))

    async def matches(self, password: str, stored: str | None) -> bool:
        """With nothing stored it takes as long, and says no."""
        return bool(await self._run(lambda: self._context.verify(password, stored or None)))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MAX_WAITING:
            raise too_busy()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1
