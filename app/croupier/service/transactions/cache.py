"""Committed accounts and tables, decoded. Any thread may read it; only the event loop changes it."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.storage import accounts, formats, tables
from croupier.storage.accounts import Account
from croupier.storage.bulk import Fetch
from croupier.storage.formats import StoredTable

KeyT = TypeVar("KeyT")
ValueT = TypeVar("ValueT")
RowT = TypeVar("RowT", Account, StoredTable)

MAX_ACCOUNTS = 100_000
MAX_TABLES = 20_000


def remember(store: OrderedDict[KeyT, ValueT], key: KeyT, value: ValueT, limit: int) -> None:
    """Forgets whatever has gone longest without a change."""
    store[key] = value
    store.move_to_end(key)
    if len(store) > limit:
        store.popitem(last=False)


class Cache:
    def __init__(self, on_change: Callable[[int], None]) -> None:
        self.accounts: OrderedDict[int, Account] = OrderedDict()
        self.tables: OrderedDict[int, StoredTable] = OrderedDict()
        self.clearings = 0
        """What was read before a clearing must not be kept: the newer row that would keep it out may be gone."""
        self._on_change = on_change

    def keep(self, some_accounts: Iterable[Account], some_tables: Iterable[StoredTable]) -> None:
        """A slow read may bring what is already out of date."""
        for account in some_accounts:
            known = self.accounts.get(account.id)
            if known is None or known.revision < account.revision:
                remember(self.accounts, account.id, account, MAX_ACCOUNTS)
        for stored in some_tables:
            kept = self.tables.get(stored.table.id)
            if kept is None or kept.revision < stored.revision:
                remember(self.tables, stored.table.id, stored, MAX_TABLES)
                self._on_change(stored.table.id)

    def clear(self) -> None:
        self.clearings += 1
        self.accounts.clear()
        self.tables.clear()

    def outdated_tables(self, connection: Connection, ids: Collection[int]) -> list[int]:
        return _split(self.tables, tables.revisions, connection, ids, trust=False, lock=False)[1]

    def load_accounts(
        self, connection: Connection, ids: Collection[int], *, trust: bool = False, lock: bool = False
    ) -> dict[int, Account]:
        """As they stand in this transaction. `trust` says that nobody else writes."""
        found, stale = _split(self.accounts, accounts.revisions, connection, ids, trust, lock)
        return found | {account.id: account for account in accounts.load(connection, stale)}

    def load_tables(
        self, connection: Connection, ids: Collection[int], *, trust: bool = False, lock: bool = False
    ) -> dict[int, StoredTable]:
        """Those of a game that is not installed are left out."""
        found, stale = _split(self.tables, tables.revisions, connection, ids, trust, lock)
        rows = [row for row in tables.load(connection, stale) if row.game in installed_games()]
        return found | {row.id: formats.read_table(row) for row in rows}


def _split(
    cached: dict[int, RowT], revisions: Fetch, connection: Connection, ids: Collection[int], trust: bool, lock: bool
) -> tuple[dict[int, RowT], list[int]]:
    """The cached rows that are current, and the ids of the rest."""
    found: dict[int, RowT] = {}
    stale = []
    for key, revision in ((key, None) for key in ids) if trust else revisions(connection, ids, lock=lock):
        row = cached.get(key)
        if row is not None and (trust or row.revision == revision):
            found[key] = row
        else:
            stale.append(key)
    return found, stale
