"""Encoded views, kept until they change, and the ways to wait for the next one."""

import asyncio
import hashlib
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

import msgspec

from croupier.registry import installed_games
from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable, Viewer
from croupier.service import encoding
from croupier.service.live.watchers import Watchers
from croupier.service.transactions.clock import Clock

_MAX_VIEWS = 65_536
_GENERATION_SECONDS = 60
# A stream also looks again this often, for what raises no table's version: a balance, or a revoked token.
_RECHECK_SECONDS = 5


class EncodedView(msgspec.Struct, frozen=True, gc=False):
    """One viewer's view of one version of a table."""

    table: int
    version: int
    balance: int
    paused: Millis
    answer: bytes
    etag: bytes


ViewLoader = Callable[[], Awaitable[EncodedView]]
"""Checks access and gives the current view."""


class Views:
    def __init__(self, clock: Clock, watchers: Watchers) -> None:
        self._clock = clock
        self._watchers = watchers
        # Two generations, so that memory follows the crowd: a view that nobody asks for soon goes.
        self._recent: dict[tuple[int, int], EncodedView] = {}
        self._older: dict[tuple[int, int], EncodedView] = {}
        self._ages_at = 0.0

    def of(self, table: AnyTable, player: int = 0, balance: int = 0) -> EncodedView:
        """With no player, the spectators' view."""
        key, paused = (table.id, player), self._clock.paused
        view = self._recent.get(key) or self._recall(key)
        if view is None or view.version != table.version or view.balance != balance or view.paused != paused:
            answer = encoding.answer(
                installed_games()[table.game].view(table, Viewer(player, balance) if player else None, paused)
            )
            etag = b'"%b"' % hashlib.sha256(answer).hexdigest()[:24].encode()
            view = self._recent[key] = EncodedView(table.id, table.version, balance, paused, answer, etag)
        return view

    def _recall(self, key: tuple[int, int]) -> EncodedView | None:
        now = time.monotonic()
        if now >= self._ages_at or len(self._recent) >= _MAX_VIEWS:
            self._older, self._recent, self._ages_at = self._recent, {}, now + _GENERATION_SECONDS
        if view := self._older.pop(key, None):
            self._recent[key] = view
        return view

    async def after(self, view: EncodedView, load_view: ViewLoader, since: int, seconds: float) -> EncodedView:
        """The first view past version `since`, or the view when the wait ends."""
        table, loop = view.table, asyncio.get_running_loop()
        until = loop.time() + seconds
        with self._watchers.watch(table) as changed:
            while True:
                # Looking only after the watch is set misses no change.
                changed.clear()
                view = await load_view()
                if view.version > since or view.table != table or self._watchers.closing or loop.time() >= until:
                    return view
                await _wait(changed, until - loop.time())

    async def changes(self, table: int, load_view: ViewLoader) -> AsyncGenerator[EncodedView]:
        """The view now and after each change, following a player who moves to another table."""
        shown = b""
        while not self._watchers.closing:
            with self._watchers.watch(table) as changed:
                watched = table
                while table == watched and not self._watchers.closing:
                    changed.clear()
                    view = await load_view()
                    table = view.table
                    if view.etag != shown:
                        shown = view.etag
                        yield view
                    if table == watched:
                        await _wait(changed, _RECHECK_SECONDS)


async def _wait(changed: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await changed.wait()
