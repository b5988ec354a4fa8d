"""Wakes the requests that wait for a table to change."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Watchers:
    def __init__(self) -> None:
        self.by_table: dict[int, set[asyncio.Event]] = {}
        self.closing = False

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
        for changed in self.by_table.get(table, ()):
            changed.set()

    def close(self) -> None:
        """Lets every waiting request answer, so that a stop is not held up."""
        self.closing = True
        for table in self.by_table:
            self.wake(table)
