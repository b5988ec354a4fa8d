"""The time of day, by the database's clock, and casino time, which stands still while no server runs."""

import time

from croupier.rules.frozen import Millis
from croupier.storage import heartbeat
from croupier.storage.database import Database

HEARTBEAT_SECONDS = 1.0
_LONGEST_GAP: Millis = 3000


class Clock:
    def __init__(self, database: Database) -> None:
        self.paused: Millis = 0
        self.skipped: Millis = 0
        """How far the sandbox has moved time on."""
        self._database = database
        self._offset = time.time() - time.monotonic()
        self._heartbeat_at: float | None = None
        self._last: heartbeat.Heartbeat | None = None

    def time_of_day(self) -> int:
        return int((time.monotonic() + self._offset) * 1000) + self.skipped

    def now(self) -> Millis:
        return self.time_of_day() - self.paused

    def heartbeat_if_due(self) -> None:
        """The writer calls this before each batch, so that nothing is timed out for an outage."""
        if self._heartbeat_at is not None and time.monotonic() - self._heartbeat_at < HEARTBEAT_SECONDS / 2:
            return
        # Nobody else can have been serving a SQLite file, so the shortest gap before a start is downtime.
        starting_alone = self._heartbeat_at is None and not self._database.shared
        with self._database.writing() as connection:
            last = heartbeat.record(connection, 0 if starting_alone else _LONGEST_GAP, self._last)
            read_at = time.monotonic()
        self._last, self._heartbeat_at = last, read_at
        self._offset, self.paused = last.at / 1000 - read_at, last.paused
