"""Carries a new name to every row that holds the old one. It can be cut short, and run by several servers at once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from croupier.rules.refusal import Refusal
from croupier.service.admin.steps import unless_held
from croupier.service.errors import Unavailable
from croupier.service.telemetry import log
from croupier.service.transactions.command import Command
from croupier.service.transactions.pace import Pace
from croupier.service.transactions.queues import Queues
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import names, renaming, results, seasons
from croupier.storage.formats import StoredTable
from croupier.storage.names import NewName
from croupier.storage.renaming import Pending

T = TypeVar("T")

_WRITTEN_AT_ONCE = 50


class _Overtaken(Refusal):
    """The player has been renamed again, or another server has finished."""


class Rewriter:
    def __init__(self, queues: Queues, pace: Pace) -> None:
        self._queues = queues
        self._pace = pace
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def finish(self, player: int) -> None:
        """Returns when no row holds an old name of the player's."""
        async with self._turns.setdefault(player, asyncio.Lock()):
            while pending := await self._queues.pages.reads.query(partial(renaming.pending, player=player)):
                try:
                    await _Pass(self._queues, self._pace, pending).run()
                except _Overtaken:
                    continue

    async def finish_all(self) -> None:
        """Takes up what a stop, an outage or a held row has interrupted."""
        for player in await self._queues.pages.reads.query(renaming.unfinished):
            try:
                await self.finish(player)
            except Unavailable as error:
                log.warning("rename_postponed", player=player, cause=error.sentence)
            except Exception:
                # One player's broken rows must not keep the others' names.
                log.exception("rename_failed", player=player)


class _Pass:
    """Tournaments and tables come first, since the other rows take their names from them."""

    def __init__(self, queues: Queues, pace: Pace, pending: Pending) -> None:
        self._writer = queues.writer
        self._reads = queues.pages.reads
        self._pace = pace
        self._pending = pending
        self._new = pending.name
        self._player = pending.name.player
        self._plain_tables: set[int] = set()

    async def run(self) -> None:
        await self._tournaments()
        await self._tables()
        await self._rounds()
        await self._replies()
        if self._new.erased:
            while await self._write(partial(renaming.clear_notes, player=self._player)):
                pass
            await self._write(partial(seasons.remove_player, player=self._player))
        await self._write(partial(renaming.end, player=self._player))

    async def _tournaments(self) -> None:
        after: int | None = 0
        while after is not None:
            after = await self._write(partial(renaming.name_tournaments, new=self._new, after=after))

    async def _tables(self) -> None:
        after = 0
        while some := await self._read(partial(renaming.tables_visited, player=self._player, after=after)):
            await self._pace.step(partial(self._states, some, events_done=False))
            for table in some:
                await self._events(table)
            # Only now may servers drop the events that they remember, or they would read the old rows again.
            await self._pace.step(partial(self._states, some, events_done=True))
            after = some[-1]

    async def _states(self, tables: Sequence[int], *, events_done: bool) -> None:
        states = (self._state(table, events_done=events_done) for table in tables)
        for failure in await asyncio.gather(*states, return_exceptions=True):
            if failure is not None:
                raise failure

    async def _state(self, table: int, *, events_done: bool) -> None:
        rewrite = partial(_rewrite_table, new=self._new, table_id=table, events_done=events_done)
        try:
            name = await self._submit(rewrite, table)
        except (msgspec.DecodeError, ValueError):
            # A batch that asks for a table which its game cannot read fails.
            name = await self._submit(rewrite)
        if name == names.plain_table_name(table):
            self._plain_tables.add(table)

    async def _events(self, table: int) -> None:
        after: int | None = 0
        while after is not None:
            ids, after = await self._read(partial(renaming.events_to_rewrite, new=self._new, table=table, after=after))
            for some in _slices(ids):
                await self._write(partial(renaming.rewrite_events, new=self._new, ids=some))

    async def _rounds(self) -> None:
        page, after = partial(results.round_ids, player=self._player, limit=_WRITTEN_AT_ONCE), 0
        while ids := await self._read(partial(page, after=after)):
            await self._write(partial(renaming.rewrite_rounds, new=self._new, ids=ids))
            after = ids[-1]

    async def _replies(self) -> None:
        find = partial(renaming.replies_to_rewrite, new=self._new, plain_tables=self._plain_tables)
        rewrite = partial(renaming.rewrite_replies, new=self._new, plain_tables=self._plain_tables)
        after: str | None = ""
        while after is not None:
            keys, after = await self._read(partial(find, after=after))
            for some in _slices(keys):
                await self._write(partial(rewrite, keys=some))

    def _read(self, read: Callable[[Connection], T]) -> Awaitable[T]:
        return self._pace.step(lambda: self._reads.query(read))

    def _write(self, write: Callable[[Connection], T]) -> Awaitable[T]:
        return self._pace.step(lambda: self._submit(lambda work: write(work.connection)))

    def _submit(self, step: Callable[[UnitOfWork], T], *tables: int) -> Awaitable[T]:
        """Under the player's lock, so that an older name is never written over a newer one."""

        def run(work: UnitOfWork) -> T:
            if renaming.pending(work.connection, self._player) != self._pending:
                raise _Overtaken("overtaken", "This rename is no longer the one that is due")
            return step(work)

        return self._writer.submit(Command(unless_held(run), (self._player,), tables=tables))


def _rewrite_table(work: UnitOfWork, new: NewName, table_id: int, *, events_done: bool) -> str:
    """Gives the table's name. No engine is used, so no clock runs and an old table stays out of the lobby."""
    if (stored := work.tables.get(table_id)) is None:
        return renaming.rewrite_stored_table(work.connection, new, table_id)
    table = names.in_table(new, stored.table)
    if table.name != stored.table.name:
        renaming.name_table(work.connection, table_id, table.name)
    if events_done or table != stored.table:
        table = replace(table, version=table.version + 1, renames=table.renames + 1)
        work.tables[table_id] = StoredTable(table, stored.revision + 1, stored.due_at)
        work.changed_tables.add(table_id)
    return table.name


def _slices(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[start : start + _WRITTEN_AT_ONCE] for start in range(0, len(items), _WRITTEN_AT_ONCE)]
