"""The tables that one socket follows."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial

from croupier.api.auth.context import RequestContext
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.live.events import shown_to
from croupier.service.live.views import EncodedView

MAX_FOLLOWS = 50


class Follows:
    def __init__(self, context: RequestContext, tasks: asyncio.TaskGroup, send: Callable[[bytes], Awaitable[None]]):
        self._context = context
        self._tasks = tasks
        self._send = send
        self._pushing: dict[int, asyncio.Task[None]] = {}

    def check_room(self, table: int) -> None:
        if table not in self._pushing and len(self._pushing) >= MAX_FOLLOWS:
            raise Refusal("too_many_follows", f"A socket follows at most {MAX_FOLLOWS} tables; unfollow one first")

    async def view(self, table_id: int) -> EncodedView:
        """The player's own while they have a seat there, and otherwise the spectators'."""
        context, services = self._context, self._context.services
        if token := context.token():
            account, table = await context.check(token, token.owner, "", table_id)
            if table is not None:
                seated = table.seat_of(account.id)
                return services.views.of(table, account.id, account.balance) if seated else services.views.of(table)
        return services.views.of(await services.reader.table(table_id))

    def start(self, seen: EncodedView, after: int | None) -> None:
        """With no `after`, a table that is already followed keeps its place."""
        if after is not None or seen.table not in self._pushing:
            self.stop(seen.table)
            self._pushing[seen.table] = self._tasks.create_task(self._push(seen, seen.seq if after is None else after))

    def stop(self, table: int) -> None:
        if task := self._pushing.pop(table, None):
            task.cancel()

    async def _push(self, seen: EncodedView, after: int) -> None:
        context = self._context
        async with aclosing(context.services.following.events(seen, after, partial(self.view, seen.table))) as changes:
            async for view, events in changes:
                listed = b",".join(shown_to(context.player, events))
                await self._send(
                    b'{"Table":%d,"Events":[%b],"View":%b}' % (view.table, listed, encoding.data_of(view.answer))
                )
