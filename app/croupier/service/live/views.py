"""Encoded views, kept until they change, and the ways to wait for the next one."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

import msgspec

from croupier.registry import GAMES
from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable, Viewer
from croupier.service import encoding
from croupier.service.live.watchers import Watchers
from croupier.service.transactions.clock import Clock

_MAX_VIEWS = 65_536
_GENERATION: Millis = 60_000
# A stream also looks again this often, for what raises no table's version: a balance, or a revoked token.
_RECHECK_SECONDS = 5


class Sight(msgspec.Struct, frozen=True, gc=False):
    """One viewer's view of one version of a table."""

    table: int
    version: int
    balance: int
    paused: Millis
    answer: bytes
    etag: bytes


Glance = Callable[[], Awaitable[Sight]]
"""Checks access and gives the current view."""


class Views:
    def __init__(self, clock: Clock, watchers: Watchers) -> None:
        self._clock = clock
        self._watchers = watchers
        # Two generations, so that memory follows the crowd: a view that nobody asks for soon goes.
        self._recent: dict[tuple[int, int], Sight] = {}
        self._older: dict[tuple[int, int], Sight] = {}
        self._ages_at: Millis = 0

    def of(self, table: AnyTable, player: int = 0, balance: int = 0) -> Sight:
        """With no player, the spectators' view."""
        key, paused = (table.id, player), self._clock.paused
        sight = self._recent.get(key) or self._recall(key)
        if sight is None or sight.version != table.version or sight.balance != balance or sight.paused != paused:
            answer = encoding.answer(GAMES[table.game].view(table, Viewer(player, balance) if player else None, paused))
            etag = b'"%b"' % hashlib.sha256(answer).hexdigest()[:24].encode()
            sight = self._recent[key] = Sight(table.id, table.version, balance, paused, answer, etag)
        return sight

    def _recall(self, key: tuple[int, int]) -> Sight | None:
        now = self._clock.time_of_day()
        if now >= self._ages_at or len(self._recent) >= _MAX_VIEWS:
            self._older, self._recent, self._ages_at = self._recent, {}, now + _GENERATION
        if sight := self._older.pop(key, None):
            self._recent[key] = sight
        return sight

    async def after(self, sight: Sight, glance: Glance, since: int, seconds: float) -> Sight:
        """The first view past version `since`, or the view when the wait ends."""
        table, loop = sight.table, asyncio.get_running_loop()
        until = loop.time() + seconds
        with self._watchers.watch(table) as changed:
            while True:
                # Looking only after the watch is set misses no change.
                changed.clear()
                sight = await glance()
                if sight.version > since or sight.table != table or self._watchers.closing or loop.time() >= until:
                    return sight
                await _wait(changed, until - loop.time())

    async def changes(self, table: int, glance: Glance) -> AsyncGenerator[Sight]:
        """The view now and after each change, following a player who moves to another table."""
        shown = b""
        while not self._watchers.closing:
            with self._watchers.watch(table) as changed:
                watched = table
                while table == watched and not self._watchers.closing:
                    changed.clear()
                    sight = await glance()
                    table = sight.table
                    if sight.etag != shown:
                        shown = sight.etag
                        yield sight
                    if table == watched:
                        await _wait(changed, _RECHECK_SECONDS)


async def _wait(changed: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await changed.wait()
