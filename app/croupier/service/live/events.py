"""Tables' events, encoded once for each audience. The latest come from memory, and the rest from the database."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from croupier.rules.events import shown
from croupier.rules.views import timestamp
from croupier.service.errors import Gone
from croupier.service.live.recent import Recent
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.read_queue import ReadQueue
from croupier.storage import events, formats
from croupier.storage.events import EventRow

# Of stored text. Encoded for the wire, it takes about four times as much.
_GENERATION_BYTES = 2 * 1024 * 1024
_encode = msgspec.json.Encoder().encode

EncodedEvent = tuple[bytes, int, bytes]
"""The event for everyone, the one player who sees more or else 0, and the event for that player."""


class Edition(NamedTuple):
    """A table's events as they read after so many renames. What is remembered of earlier editions goes unused."""

    table: int
    renames: int


def shown_to(reader: int | None, some: Iterable[EncodedEvent]) -> list[bytes]:
    return [own if owner == reader else public for public, owner, own in some]


def _encoded(row: EventRow) -> list[EncodedEvent]:
    time_of_day, told = formats.read_events(row.record)
    at, encoded = timestamp(time_of_day), []
    for seq, event in enumerate(told, row.last_seq - len(told) + 1):
        public = _encode(shown(event, seq, at, None))
        if event.own_keys and event.player:
            encoded.append((public, event.player, _encode(shown(event, seq, at, event.player))))
        else:
            encoded.append((public, 0, b""))
    return encoded


def _gone(why: str) -> Gone:
    return Gone("events_expired", f"{why}; get the view again, and go on from its Seq")


class Events:
    def __init__(self, reads: ReadQueue, cache: Cache) -> None:
        self._cache = cache
        self._reads = reads
        # By edition and the number before their first. A row stays as it is until somebody reads it.
        self._recent: Recent[tuple[Edition, int], EventRow | list[EncodedEvent]] = Recent(_GENERATION_BYTES)
        self._loading: dict[tuple[Edition, int, int], asyncio.Future[list[EncodedEvent]]] = {}

    def keep(self, committed: Iterable[tuple[int, EventRow]]) -> None:
        for after, row in committed:
            stored = self._cache.tables.get(row.table)
            # A table that is already ahead of the row may have been through a rename since.
            if stored is None or stored.table.seq <= after:
                self._recent.put(
                    (Edition(row.table, stored.table.renames if stored else 0), after), row, len(row.record)
                )

    def forget(self) -> None:
        self._recent.clear()

    async def page(self, edition: Edition, after: int, latest: int, limit: int) -> Sequence[EncodedEvent]:
        """Those that follow number `after`, at a table whose last is number `latest`."""
        if after > latest:
            raise _gone(f"Table {edition.table} has no event {after}, as its last is {latest}")
        wanted = min(latest - after, limit)
        found: list[EncodedEvent] = []
        while len(found) < wanted:
            cursor = after + len(found)
            found += self._recall(edition, cursor) or await self._load_once(edition, cursor, after + wanted)
        return found[:wanted]

    async def start(self, table: int, latest: int) -> int:
        """The number before the oldest event that is kept."""
        row = await self._reads.query(partial(events.oldest, table=table))
        return latest if row is None else min(latest, row.last_seq - len(formats.read_events(row.record)[1]))

    def _recall(self, edition: Edition, after: int) -> list[EncodedEvent] | None:
        kept = self._recent.get((edition, after))
        return self._keep_encoded(edition, kept) if isinstance(kept, EventRow) else kept

    def _keep_encoded(self, edition: Edition, row: EventRow) -> list[EncodedEvent]:
        encoded = _encoded(row)
        self._recent.put((edition, row.last_seq - len(encoded)), encoded, len(row.record))
        return encoded

    def _load_once(self, edition: Edition, after: int, last: int) -> asyncio.Future[list[EncodedEvent]]:
        """When another server makes a move, all who follow that table here ask for the same rows at once."""
        key = (edition, after, last)
        if key not in self._loading:
            self._loading[key] = asyncio.create_task(self._load(*key))
            self._loading[key].add_done_callback(partial(self._loaded, key))
        return asyncio.shield(self._loading[key])

    def _loaded(self, key: tuple[Edition, int, int], task: asyncio.Future[list[EncodedEvent]]) -> None:
        del self._loading[key]
        if not task.cancelled():
            # Its readers may all have gone, and asyncio would then log a refusal as a fault.
            task.exception()

    async def _load(self, edition: Edition, after: int, last: int) -> list[EncodedEvent]:
        found: list[EncodedEvent] = []
        for row in await self._reads.query(partial(events.between, table=edition.table, after=after, last=last)):
            if found:
                # Or a crowd of readers would each encode a whole page in one turn of the event loop.
                await asyncio.sleep(0)
            encoded, new = self._keep_encoded(edition, row), row.last_seq - after - len(found)
            if new > len(encoded):
                break
            found += encoded[-new:]
        if not found:
            raise _gone(f"The events of table {edition.table} that follow number {after} are no longer kept")
        return found
