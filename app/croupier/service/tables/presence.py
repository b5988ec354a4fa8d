"""When each player was last heard from, so that others can see who is away, and an absent one gives up a seat."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice

from sqlalchemy import Connection

from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable
from croupier.rules.table import PATIENCE
from croupier.service.errors import Unavailable
from croupier.service.transactions.cache import MAX_ACCOUNTS, remember
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.command import Command
from croupier.service.transactions.read_queue import ReadQueue
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import accounts

SAVE_SECONDS = 5
_SAVED_AT_ONCE = 500
_AWAY_AFTER: Millis = 2 * 60 * 1000


class Presence:
    """Times are kept in memory and saved now and then, since a poll must not cost a write."""

    def __init__(self, clock: Clock, reads: ReadQueue) -> None:
        self.unsaved: dict[int, Millis] = {}
        self._streams: Counter[int] = Counter()
        self._clock = clock
        self._reads = reads
        self._saved: OrderedDict[int, tuple[Millis, Millis]] = OrderedDict()
        """When a player was last seen by any server, and when that was known. Only the event loop changes it."""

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
            self._keep(saved)
            for player, at in saved.items():
                if self.unsaved.get(player) == at:
                    del self.unsaved[player]

    def last_seen(self, player: int, saved: Millis) -> Millis:
        return self._clock.now() if player in self._streams else max(saved, self.unsaved.get(player, 0))

    async def away(self, table: AnyTable) -> list[int]:
        away = self._unheard(table.people)
        if away and self._may_be_back(away):
            # A view is worth more than this detail of it.
            with suppress(Unavailable):
                self._keep(await self._reads.query(partial(accounts.last_seen, ids=away)))
            return self._unheard(away)
        return away

    def away_in(self, connection: Connection, table: AnyTable) -> list[int]:
        """The same, inside a transaction."""
        away = self._unheard(table.people)
        if away and self._may_be_back(away):
            cutoff = self._clock.now() - _AWAY_AFTER
            return [player for player, at in accounts.last_seen(connection, away).items() if at <= cutoff]
        return away

    def _unheard(self, players: list[int]) -> list[int]:
        cutoff, unsaved, saved = self._clock.now() - _AWAY_AFTER, self.unsaved, self._saved
        return [
            player
            for player in players
            if unsaved.get(player, 0) <= cutoff
            and saved.get(player, (0, 0))[0] <= cutoff
            and player not in self._streams
        ]

    def _may_be_back(self, players: list[int]) -> bool:
        """Whether another server may have heard from one of them since this one last looked."""
        stale = self._clock.now() - SAVE_SECONDS * 1000
        return any(self._saved.get(player, (0, 0))[1] < stale for player in players)

    def _keep(self, seen: dict[int, Millis]) -> None:
        now = self._clock.now()
        for player, at in seen.items():
            remember(self._saved, player, (at, now), MAX_ACCOUNTS)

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
