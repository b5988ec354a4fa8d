"""When each player was last heard from, so that an absent one can give up a seat."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable
from croupier.rules.table import PATIENCE
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import accounts

_SAVED_AT_ONCE = 500


class Presence:
    """Times are kept in memory and saved now and then, since a poll must not cost a write."""

    def __init__(self, clock: Clock) -> None:
        self.unsaved: dict[int, Millis] = {}
        self._streams: Counter[int] = Counter()
        self._clock = clock

    @contextmanager
    def streaming(self, player: int) -> Iterator[None]:
        self._streams[player] += 1
        try:
            yield
        finally:
            self.unsaved[player] = self._clock.now()
            self._streams[player] -= 1
            if not self._streams[player]:
                del self._streams[player]

    async def save(self, writer: Writer) -> None:
        self.unsaved.update(dict.fromkeys(self._streams, self._clock.now()))
        times_seen = iter(list(self.unsaved.items()))
        while seen := dict(islice(times_seen, _SAVED_AT_ONCE)):
            saved = await writer.submit(Command(partial(_save, seen), players=seen, if_locked="run"))
            for player, at in saved.items():
                if self.unsaved.get(player) == at:
                    del self.unsaved[player]

    def last_seen(self, player: int, saved: Millis) -> Millis:
        return self._clock.now() if player in self._streams else max(saved, self.unsaved.get(player, 0))

    def longest_absent(self, work: UnitOfWork, table: AnyTable) -> int | None:
        saved = accounts.last_seen(work.connection, table.people)
        times_seen = [(self.last_seen(player, at), player) for player, at in saved.items()]
        at, player = min(times_seen, default=(work.now, 0))
        return player if work.now - at >= PATIENCE else None


def _save(seen: dict[int, Millis], work: UnitOfWork) -> dict[int, Millis]:
    """Those whose rows something else has locked wait for the next time."""
    locked = {player: at for player, at in seen.items() if player in work.accounts}
    accounts.mark_seen(work.connection, locked)
    return locked
