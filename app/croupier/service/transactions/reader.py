"""Reads that are never older than a move that any server has answered."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from croupier.rules.game import AnyTable
from croupier.service.errors import storage_away, too_busy
from croupier.service.telemetry import log
from croupier.service.transactions.batcher import Batcher
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.missing import missing_table
from croupier.storage.accounts import Account
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway, TransactionConflict
from croupier.storage.formats import StoredTable

T = TypeVar("T")

_MAX_QUERIES = 1000
# Enough to get through a pool whose every connection died with the database.
_ATTEMPTS = 3


class Lookup(NamedTuple):
    """A player and their table in a game, or else a table by its id."""

    player: int | None = None
    game: str = ""
    table: int | None = None


class Reader:
    """Alone on a database, the cache is current. With others, each batch of reads checks its revisions."""

    def __init__(self, database: Database, cache: Cache) -> None:
        self._database = database
        self._alone = not database.shared
        self._cache = cache
        self._lookups = Batcher(self._look_up)
        # Apart, so that a long page of history never holds up `refresh`.
        self._lookup_thread = ThreadPoolExecutor(1, "look")
        self._query_threads = ThreadPoolExecutor(2, "query")
        self._queries = 0

    async def seat(self, player: int, game: str = "") -> tuple[Account | None, AnyTable | None]:
        """A player and their table in `game`, at one moment."""
        if self._alone and (account := self._cache.accounts.get(player)):
            if game not in account.seats:
                return account, None
            if stored := self._cache.tables.get(account.seats[game]):
                return account, stored.table
        found: tuple[Account | None, AnyTable | None] = await self._lookups.submit(Lookup(player, game))
        return found

    async def account(self, player: int) -> Account | None:
        return (await self.seat(player))[0]

    async def table(self, table_id: int) -> AnyTable:
        if self._alone and (stored := self._cache.tables.get(table_id)):
            return stored.table
        table: AnyTable | None = (await self._lookups.submit(Lookup(table=table_id)))[1]
        if table is None:
            raise await self.query(lambda connection: missing_table(connection, table_id))
        return table

    async def query(self, read: Callable[[Connection], T]) -> T:
        """Runs `read` on one snapshot, off the event loop."""
        if self._queries >= _MAX_QUERIES:
            raise too_busy()
        self._queries += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._query_threads, self._read, read)
        finally:
            self._queries -= 1

    async def close(self) -> None:
        await self._lookups.finish()
        self._lookup_thread.shutdown()
        self._query_threads.shutdown()

    def _read(self, read: Callable[[Connection], T]) -> T:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                with self._database.reading() as connection:
                    return read(connection)
            except StorageAway as error:
                if not isinstance(error, TransactionConflict) or attempt == _ATTEMPTS:
                    log.warning("read_failed", cause=str(error))
                    break
        raise storage_away()

    async def _look_up(self, lookups: list[Lookup]) -> list[tuple[Account | None, AnyTable | None]]:
        def table_of(lookup: Lookup, accounts: dict[int, Account]) -> int:
            account = accounts.get(lookup.player or 0)
            return lookup.table or (account.seats.get(lookup.game, 0) if account else 0)

        def load(connection: Connection) -> tuple[dict[int, Account], dict[int, StoredTable]]:
            accounts = self._cache.load_accounts(connection, {lookup.player for lookup in lookups if lookup.player})
            return accounts, self._cache.load_tables(
                connection, {table_of(lookup, accounts) for lookup in lookups} - {0}
            )

        clearings = self._cache.clearings
        accounts, tables = await asyncio.get_running_loop().run_in_executor(self._lookup_thread, self._read, load)
        if self._cache.clearings == clearings:
            self._cache.keep(accounts.values(), tables.values())
        found = [(accounts.get(lookup.player or 0), tables.get(table_of(lookup, accounts))) for lookup in lookups]
        return [(account, stored.table if stored else None) for account, stored in found]
