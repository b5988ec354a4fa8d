"""Starts a new season of the leaderboard."""

from croupier.service import encoding
from croupier.service.accounts.actions import AdminAction
from croupier.service.admin.steps import already_begun, unless_held
from croupier.service.transactions.command import Command
from croupier.service.transactions.pace import Pace
from croupier.service.transactions.queues import Queues
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import admin_log, seasons


class Seasons:
    def __init__(self, queues: Queues, pace: Pace) -> None:
        self._writer = queues.writer
        self._reads = queues.pages.reads
        self._pace = pace

    async def reset(self, action: AdminAction) -> None:
        """The boards read as empty from the first commit, and the answer comes when the old rows have gone."""

        def begin(work: UnitOfWork) -> bytes:
            seasons.begin(work.connection)
            admin_log.append(work.connection, work.time_of_day, "reset")
            return encoding.answer(None)

        await action.submit(self._writer, unless_held(begin))
        with already_begun("The season has ended"):
            await self.finish()

    async def finish(self) -> None:
        if (await self._reads.query(seasons.current)).cleared_to is not None:
            clear_some = Command(unless_held(lambda work: seasons.clear_some(work.connection)))
            while await self._pace.step(lambda: self._writer.submit(clear_some)):
                pass
