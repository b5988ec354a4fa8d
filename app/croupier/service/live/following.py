"""The ways to wait for a table: until one change, for each new view, or for every event."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import suppress

from croupier.service.errors import Unavailable
from croupier.service.live.events import EncodedEvent, Events
from croupier.service.live.views import EncodedView
from croupier.service.live.watchers import Watchers

# A stream also looks again this often, for what raises no table's version: a balance, or a revoked token.
RECHECK_SECONDS = 5
_RETRY_SECONDS = 1
_EVENTS_AT_ONCE = 2000

ViewLoader = Callable[[], Awaitable[EncodedView]]
"""Checks access and gives the current view."""


class Following:
    def __init__(self, watchers: Watchers, events: Events) -> None:
        self._watchers = watchers
        self._events = events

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
                    events = await self._events.page(table, after, view.seq, _EVENTS_AT_ONCE)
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
