"""Any situation on demand, for people who build clients."""

from collections.abc import Awaitable
from typing import Any

from croupier.rules.refusal import Refusal
from croupier.service.accounts.players import player_answer
from croupier.service.live.events import Events
from croupier.service.tables.pruning import prune
from croupier.service.tables.retention import Retention
from croupier.service.tables.scheduler import Scheduler
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer


class Sandbox:
    def __init__(
        self, writer: Writer, clock: Clock, scheduler: Scheduler, events: Events, retention: Retention
    ) -> None:
        self._writer = writer
        self._clock = clock
        self._scheduler = scheduler
        self._events = events
        self._retention = retention

    def script(self, table_id: int, key: str, entries: list[Any]) -> Awaitable[None]:
        def run(work: UnitOfWork) -> None:
            engine = work.engine(work.table(table_id, ADMIN))
            engine.script(key, entries)
            work.post(engine)

        return self._writer.submit(Command(run, tables=(table_id,)))

    def set_balance(self, player: int, balance: int) -> Awaitable[bytes]:
        def run(work: UnitOfWork) -> bytes:
            account = work.account(player)
            if account.is_bot:
                raise Refusal("is_a_bot", f"Player {player} is a house bot, whose bankroll is fixed")
            work.grant(player, balance - account.balance, "Sandbox")
            return player_answer(work, player)

        return self._writer.submit(Command(run, (player,)))

    async def skip(self, seconds: float) -> None:
        self._clock.skipped += round(seconds * 1000)
        await self._scheduler.run_due()
        await prune(self._writer)
        await self._retention.prune()
        self._events.forget()
