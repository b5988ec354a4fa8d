"""Wakes the requests that wait for a table to change."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

EVERY_TABLE = 0
"""Wakes all who wait, so that those whose tokens have been revoked are turned away."""
# Waking everyone costs a read for each, and anyone can cause it by erasing an account.
_EVERY_TABLE_SECONDS = 1


class Watchers:
    def __init__(self) -> None:
        self.by_table: dict[int, set[asyncio.Event]] = {}
        self.closing = False
        self._rest_until = 0.0
        self._will_wake_all = False

    @contextmanager
    def watch(self, table: int) -> Iterator[asyncio.Event]:
        """A flag, not a queue: a slow reader skips to the latest view and piles nothing up."""
        changed = asyncio.Event()
        self.by_table.setdefault(table, set()).add(changed)
        try:
            yield changed
        finally:
            self.by_table[table].discard(changed)
            if not self.by_table[table]:
                del self.by_table[table]

    def wake(self, table: int) -> None:
        if table == EVERY_TABLE and not self._will_wake_all:
            self._will_wake_all = True
            asyncio.get_running_loop().call_later(max(0, self._rest_until - time.monotonic()), self._wake_all)
        for changed in self.by_table.get(table, ()):
            changed.set()

    def close(self) -> None:
        """Lets every waiting request answer, so that a stop is not held up."""
        self.closing = True
        self._wake_all()

    def _wake_all(self) -> None:
        self._rest_until, self._will_wake_all = time.monotonic() + _EVERY_TABLE_SECONDS, False
        for waiting in self.by_table.values():
            for changed in waiting:
                changed.set()
