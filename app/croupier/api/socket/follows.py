"""The tables that one socket follows."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from croupier.api.auth.context import RequestContext
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.errors import NotFound
from croupier.service.live.events import shown_to
from croupier.service.live.views import EncodedView

MAX_FOLLOWS = 50


class Follows:
    def __init__(self, context: RequestContext, tasks: asyncio.TaskGroup, send: Callable[[bytes], Awaitable[None]]):
        self._context = context
        self._tasks = tasks
        self._send = send
        self._pushing: dict[int, asyncio.Task[None]] = {}
        self._codes: dict[int, str | None] = {}

    def check_room(self, table: int) -> None:
        if table not in self._pushing and len(self._pushing) >= MAX_FOLLOWS:
            raise Refusal("too_many_follows", f"A socket follows at most {MAX_FOLLOWS} tables; unfollow one first")

    async def view(self, table_id: int, code: str | None) -> EncodedView:
        """The player's own while they have a seat there, and otherwise the spectators'."""
        caller, account, table = await self._context.visit(table_id, code)
        viewing = self._context.services.viewing
        if account and table.seat_of(account.id):
            return await viewing.seated(table, account)
        return await viewing.spectating(table, caller)

    def start(self, seen: EncodedView, after: int | None, code: str | None) -> None:
        """With no `after`, a table that is already followed keeps its place."""
        self._codes[seen.table] = code
        if after is not None or seen.table not in self._pushing:
            self._cancel(seen.table)
            self._pushing[seen.table] = self._tasks.create_task(self._push(seen, seen.seq if after is None else after))

    def stop(self, table: int) -> None:
        self._cancel(table)
        self._codes.pop(table, None)

    def _cancel(self, table: int) -> None:
        if task := self._pushing.pop(table, None):
            task.cancel()

    async def _push(self, seen: EncodedView, after: int) -> None:
        try:
            await self._push_changes(seen, after)
        except NotFound as refusal:
            del self._pushing[seen.table], self._codes[seen.table]
            await self._send(b'{"Table":%d,"Events":[],"View":null,"Ended":"%b"}' % (seen.table, refusal.code.encode()))

    async def _push_changes(self, seen: EncodedView, after: int) -> None:
        context, table = self._context, seen.table
        following = context.services.following.events(seen, after, lambda: self.view(table, self._codes[table]))
        async with aclosing(following) as changes:
            async for view, events in changes:
                listed = b",".join(shown_to(context.player, events))
                await self._send(
                    b'{"Table":%d,"Events":[%b],"View":%b}' % (view.table, listed, encoding.data_of(view.answer))
                )
