"""Keeps history for `CROUPIER_KEEP_DAYS`. Each step is a transaction, so the work can stop anywhere."""

import time

from croupier.rules.views import timestamp
from croupier.service.telemetry import log
from croupier.service.transactions.command import Command
from croupier.service.transactions.pace import Pace
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import retention

_DAY = 24 * 60 * 60 * 1000
# Few enough that the moves in the same batch hardly wait.
_ENTRIES_AT_ONCE, _ROUNDS_AT_ONCE = 500, 50
_PROGRESS_SECONDS = 5


class Retention:
    def __init__(self, writer: Writer, pace: Pace, keep_days: int | None) -> None:
        self._writer = writer
        self._pace = pace
        self._keep_days = keep_days

    async def prune(self) -> None:
        if self._keep_days is None:
            return
        entries = rounds = 0
        report_at = time.monotonic() + _PROGRESS_SECONDS
        while True:
            carried, deleted, before = await self._pace.step(lambda: self._writer.submit(Command(self._prune_some)))
            entries, rounds = entries + carried, rounds + deleted
            is_done = carried < _ENTRIES_AT_ONCE and deleted < _ROUNDS_AT_ONCE
            if (entries or rounds) and (is_done or time.monotonic() >= report_at):
                report_at = time.monotonic() + _PROGRESS_SECONDS
                log.info("pruned" if is_done else "pruning", before=before, ledger_rows=entries, rounds=rounds)
            if is_done:
                return

    def _prune_some(self, work: UnitOfWork) -> tuple[int, int, str]:
        assert self._keep_days
        before = work.time_of_day - self._keep_days * _DAY
        if not retention.take_turn(work.connection):
            return 0, 0, timestamp(before)
        carried = retention.carry_forward(work.connection, before, _ENTRIES_AT_ONCE)
        return carried, retention.delete_rounds(work.connection, before, _ROUNDS_AT_ONCE), timestamp(before)
