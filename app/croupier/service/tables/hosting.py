"""Lets a table's host, or the admin, use a host's powers, and lets those at a table chat."""

from collections.abc import Awaitable, Callable

from croupier.rules import hosts
from croupier.rules.engine import TableEngine
from croupier.rules.refusal import Refusal
from croupier.service.accounts.actions import Action, AdminAction
from croupier.service.errors import Forbidden
from croupier.service.tables.viewing import Viewing
from croupier.service.transactions.access import ADMIN, Caller
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import admin_log

_ADMIN_NAME = "Operator"

_Step = Callable[[UnitOfWork, TableEngine, Caller], None]


class Hosts:
    def __init__(self, writer: Writer, viewing: Viewing) -> None:
        self._writer = writer
        self._viewing = viewing

    def use(
        self,
        action: Action | AdminAction,
        table_id: int,
        name: str,
        power: Callable[[TableEngine], None],
        target: int | None = None,
    ) -> Awaitable[bytes]:
        """`name` is the power's, for the admin's log, and `target` is the player whom it is used on."""

        def step(work: UnitOfWork, engine: TableEngine, caller: Caller) -> None:
            if not caller.is_admin and caller.player != engine.table.host:
                raise Forbidden("not_host", f"Only the table's host, player {engine.table.host}, may do this")
            account, host = None if target is None else work.account(target), engine.table.host
            power(engine)
            # Such a player may still be a member, and could never hand the table back.
            if account and engine.table.host != host and (account.banned or account.erased):
                raise Refusal("bad_target", f"Player {target} can no longer log in, and so cannot be the host")

        return self._submit(action, table_id, name, step, target)

    def chat(self, action: Action | AdminAction, table_id: int, text: str) -> Awaitable[bytes]:
        action.request += text

        def step(work: UnitOfWork, engine: TableEngine, caller: Caller) -> None:
            table, player = engine.table, caller.player
            if player and player != table.host and not table.seat_of(player):
                raise Forbidden("forbidden", "Only the host and those with a seat may chat; join the table first")
            if player in table.hosting.muted:
                raise Forbidden("muted", "The host has muted this player")
            hosts.chat(engine, player, work.accounts[player].username if player else _ADMIN_NAME, text)

        return self._submit(action, table_id, "chat", step, None)

    def _submit(
        self, action: Action | AdminAction, table_id: int, name: str, step: _Step, target: int | None
    ) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, caller: Caller) -> bytes:
            engine = work.engine(work.table(table_id, caller))
            step(work, engine, caller)
            work.post(engine)
            if caller.is_admin:
                admin_log.append(work.connection, work.time_of_day, name, player=target, table=table_id)
            return self._viewing.answer(work, engine, caller)

        others = () if target is None else (target,)
        if isinstance(action, AdminAction):
            return action.submit(self._writer, lambda work: perform(work, ADMIN), others, tables=(table_id,))
        caller = Caller(action.player)
        return action.submit(self._writer, lambda work, _: perform(work, caller), (), (table_id,), others)
