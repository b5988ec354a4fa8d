"""Reads that are never older than a move that any server has answered."""

from typing import NamedTuple

from sqlalchemy import Connection

from croupier.rules.game import AnyTable
from croupier.service.transactions.access import Caller, authorize, missing_table
from croupier.service.transactions.batcher import Batcher
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.read_queue import ReadQueue, read_snapshot
from croupier.service.transactions.worker import Worker
from croupier.storage.accounts import Account
from croupier.storage.database import Database
from croupier.storage.formats import StoredTable

_Found = tuple[Account | None, AnyTable | None]


class Lookup(NamedTuple):
    """A player, a table or both. With a game, the table is one at which the player has a seat."""

    player: int | None = None
    game: str = ""
    table: int | None = None


class Reader:
    """Alone on a database, the cache is current. With others, each batch of reads checks its revisions."""

    def __init__(self, database: Database, cache: Cache, pages: ReadQueue) -> None:
        self.queue = Batcher(self._look_up)
        self._database = database
        self._alone = not database.shared
        self._cache = cache
        self._pages = pages
        self._worker = Worker("lookups")

    async def seat(self, player: int, game: str = "", table: int | None = None) -> _Found:
        """A player and a table of that game at which they have a seat, at one moment."""
        if self._alone and (account := self._cache.accounts.get(player)):
            place = account.table_in(game, table)
            if place is None:
                return account, None
            if stored := self._cache.tables.get(place):
                return account, stored.table
        found: _Found = await self.queue.submit(Lookup(player, game, table if game else None))
        return found

    async def account(self, player: int) -> Account | None:
        return (await self.seat(player))[0]

    async def visit(self, table_id: int, caller: Caller) -> tuple[Account | None, AnyTable]:
        """The caller's account and a table that they may see, at one moment."""
        account, stored = self._cache.accounts.get(caller.player or 0), self._cache.tables.get(table_id)
        if self._alone and stored and (account or not caller.player):
            return account, authorize(stored.table, caller)
        account, table = await self.queue.submit(Lookup(caller.player, table=table_id))
        if table is None:
            raise await self._pages.query(lambda connection: missing_table(connection, table_id))
        return account, authorize(table, caller)

    async def table(self, table_id: int, caller: Caller) -> AnyTable:
        return (await self.visit(table_id, caller))[1]

    def close(self) -> None:
        self._worker.close()

    async def _look_up(self, lookups: list[Lookup]) -> list[_Found]:
        def table_of(lookup: Lookup, accounts: dict[int, Account]) -> int:
            account = accounts.get(lookup.player or 0)
            return (account.table_in(lookup.game, lookup.table) if account and lookup.game else lookup.table) or 0

        def load(connection: Connection) -> tuple[dict[int, Account], dict[int, StoredTable]]:
            accounts = self._cache.load_accounts(connection, {lookup.player for lookup in lookups if lookup.player})
            return accounts, self._cache.load_tables(
                connection, {table_of(lookup, accounts) for lookup in lookups} - {0}
            )

        clearings = self._cache.clearings
        accounts, tables = await self._worker.run(lambda: read_snapshot(self._database, load))
        if self._cache.clearings == clearings:
            self._cache.keep(accounts.values(), tables.values())
        found = [(accounts.get(lookup.player or 0), tables.get(table_of(lookup, accounts))) for lookup in lookups]
        return [(account, stored.table if stored else None) for account, stored in found]
