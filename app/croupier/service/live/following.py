"""The ways to wait for a table: until one change, for each new view, or for every event."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import suppress

from croupier.service.errors import Unavailable, too_busy
from croupier.service.live.events import Edition, EncodedEvent, Events
from croupier.service.live.views import EncodedView
from croupier.service.live.watchers import Watchers
from croupier.service.transactions.batcher import DEADLINE_SECONDS

# A stream also looks again this often, for what raises no table's version: a balance, or a revoked token.
RECHECK_SECONDS = 5
_RETRY_SECONDS = 1
_EVENTS_AT_ONCE = 2000
_FAR_BEHIND = 200

ViewLoader = Callable[[], Awaitable[EncodedView]]
"""Checks access and gives the current view."""


class Following:
    def __init__(self, watchers: Watchers, events: Events) -> None:
        self._watchers = watchers
        self._events = events
        self._catching_up = asyncio.Lock()
        self._rest_until = 0.0

    def page(self, view: EncodedView, after: int, limit: int) -> Awaitable[Sequence[EncodedEvent]]:
        """The events that follow number `after`, as far as the view."""
        is_backlog = view.seq - after > _FAR_BEHIND and limit > 1
        edition = Edition(view.table, view.renames)
        return (self._page_in_turn if is_backlog else self._events.page)(edition, after, view.seq, limit)

    async def _page_in_turn(self, edition: Edition, after: int, latest: int, limit: int) -> Sequence[EncodedEvent]:
        """Backlogs are read one at a time, with a rest as long as the work, or a crowd of them would stop all play."""
        try:
            async with asyncio.timeout(DEADLINE_SECONDS) as waiting, self._catching_up:
                waiting.reschedule(None)
                await asyncio.sleep(self._rest_until - time.perf_counter())
                began = time.perf_counter()
                found = await self._events.page(edition, after, latest, limit)
                self._rest_until = 2 * time.perf_counter() - began
                return found
        except TimeoutError:
            raise too_busy() from None

    async def until(
        self, is_news: Callable[[EncodedView], bool], table: int, load_view: ViewLoader, seconds: float
    ) -> EncodedView:
        """The first view that is news or is of another table, or else the view when the wait ends."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        with self._watchers.watch(table) as changed:
            while True:
                # Looking only after the watch is set misses no change.
                changed.clear()
                view = await load_view()
                if is_news(view) or view.table != table or self._watchers.closing or loop.time() >= until:
                    return view
                await _wait(changed, until - loop.time())

    async def views(self, table: int, load_view: ViewLoader) -> AsyncGenerator[EncodedView]:
        """The view now and after each change, following a player who moves to another table."""
        shown = b""
        while not self._watchers.closing:
            with self._watchers.watch(table) as changed:
                watched = table
                while table == watched and not self._watchers.closing:
                    changed.clear()
                    view = await load_view()
                    table = view.table
                    if view.answer != shown:
                        shown = view.answer
                        yield view
                    if table == watched:
                        await _wait(changed, RECHECK_SECONDS)

    async def events(
        self, seen: EncodedView, after: int, load_view: ViewLoader, recheck: float | None = None
    ) -> AsyncGenerator[tuple[EncodedView, Sequence[EncodedEvent]]]:
        """Every event that follows number `after`, with the view, at each change since the view `seen`.

        A slow reader holds only its place, so nothing piles up. A database that is away is waited for.
        """
        table, version = seen.table, seen.version
        with self._watchers.watch(table) as changed:
            while not self._watchers.closing:
                changed.clear()
                try:
                    view = await load_view()
                    events = await self.page(view, after, _EVENTS_AT_ONCE)
                except Unavailable:
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                if events or view.version != version:
                    after, version = after + len(events), view.version
                    yield view, events
                if after < view.seq:
                    await asyncio.sleep(0)
                elif recheck is None:
                    await changed.wait()
                else:
                    await _wait(changed, recheck)


async def _wait(changed: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await changed.wait()
