"""A table's rounds as one file, which is read and written a few rounds at a time."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import partial
from typing import Any

import msgspec

from croupier.registry import installed_games
from croupier.rules.frozen import PlayerId
from croupier.rules.game import JSON_LINES, AnyTable, TableExport
from croupier.rules.refusal import Refusal
from croupier.service.tables.queries import round_view
from croupier.service.transactions.pages import Pages
from croupier.storage import history
from croupier.storage.history import Period

ROUNDS_AT_ONCE = 50
# However many exports are open, lists and history wait behind no more than this many of their parts.
_BUILDING = 2


def _json_line(shown: Any, table_name: str, viewer: PlayerId | None) -> str:
    text = msgspec.json.encode(shown).decode()
    # A seed may hold these. JSON allows them, but some readers end a line there.
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def format_for(table: AnyTable, name: str) -> TableExport:
    game = installed_games()[table.game]
    if name not in game.table_formats:
        offered = " or ".join(game.table_formats)
        raise Refusal("wrong_game", f"Table {table.id} is a table of {game.name}; its format must be {offered}")
    return TableExport(_json_line, JSON_LINES) if name == JSON_LINES else game.table_exports[name]


class Exports:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._building = asyncio.Semaphore(_BUILDING)

    async def parts(
        self,
        table: AnyTable,
        viewer: PlayerId | None,
        export: TableExport,
        period: Period,
        may_go_on: Callable[[], Awaitable[object]],
    ) -> AsyncGenerator[bytes]:
        """The rounds that had ended when it began, oldest first. No transaction lasts from one part to the next.

        `may_go_on` is asked before each part is given, and refuses if the viewer has lost their access.
        """

        def show(row: Any) -> bytes:
            return export.render(round_view(row, viewer), table.name, viewer).encode()

        after, last = 0, await self._pages.reads.query(partial(history.last_id, table=table.id))
        read = partial(history.in_period, table=table.id, period=period, last=last, limit=ROUNDS_AT_ONCE)

        async def part_after(start: int) -> tuple[bytes, int]:
            async with self._building:
                rows, end = await self._pages.reads.query(partial(read, after=start))
                return b"".join(await self._pages.render(deque(rows), show)), end

        while after < last:
            part, after = await part_after(after)
            await may_go_on()
            yield part
