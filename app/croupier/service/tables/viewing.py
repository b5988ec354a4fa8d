"""The view that a caller gets of a table, in a read or in the answer to an action."""

from collections.abc import Callable

from croupier.rules.engine import TableEngine
from croupier.rules.game import AnyTable, Viewer
from croupier.rules.views import table_view
from croupier.service import encoding
from croupier.service.live.views import EncodedView, Views
from croupier.service.tables.presence import Presence
from croupier.service.transactions.access import Caller
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage.accounts import Account

Render = Callable[[UnitOfWork, TableEngine, Caller], bytes]
"""Makes an answer inside the transaction, where it can be stored under the caller's key."""


class Viewing:
    def __init__(self, views: Views, presence: Presence) -> None:
        self._views = views
        self._presence = presence

    async def seated(self, table: AnyTable, account: Account) -> EncodedView:
        away = await self._presence.away(table)
        return self._views.of(table, away, account.id, account.balance, with_code=table.has_member(account.id))

    async def spectating(self, table: AnyTable, caller: Caller) -> EncodedView:
        return self._views.of(table, await self._presence.away(table), 0, 0, with_code=caller.is_member(table))

    def answer(self, work: UnitOfWork, engine: TableEngine, caller: Caller) -> bytes:
        table, player = engine.table, caller.player
        viewer = Viewer(player, work.accounts[player].balance) if player and table.seat_of(player) else None
        away = self._presence.away_in(work.connection, table)
        view = table_view(engine.game, table, viewer, work.paused, away, with_code=caller.is_member(table))
        return encoding.answer(view)
