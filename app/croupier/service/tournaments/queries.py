"""Tournaments, for whoever may know of them. Each is read with its tables from one snapshot."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw
from sqlalchemy import Connection

from croupier.rules.game import AnyTable
from croupier.rules.tournament_tables import report_due
from croupier.rules.tournaments import view
from croupier.rules.tournaments.state import Tournament
from croupier.service.errors import Unavailable, unknown
from croupier.service.telemetry import log
from croupier.service.transactions import directing
from croupier.service.transactions.access import Caller, authorize_tournament
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.queues import Queues
from croupier.storage import accounts, tournaments
from croupier.wire import tournaments as wire

MAX_ENTRANTS_A_PAGE = 5000


class _Found(NamedTuple):
    tournament: Tournament
    tables: Sequence[AnyTable] = ()
    usernames: dict[int, str] | None = None
    """None if its entrants are not wanted."""


class TournamentQueries:
    def __init__(self, queues: Queues, cache: Cache, clock: Clock) -> None:
        self._pages = queues.pages
        self._writer = queues.writer
        self._cache = cache
        self._clock = clock

    async def one(self, tournament_id: int, caller: Caller) -> wire.Tournament:
        """A hand that has been answered is never missing from the places."""
        found = await self._find(tournament_id, caller)
        if any(report_due(table) is not None for table in found.tables):
            with suppress(Unavailable):
                await self._writer.submit(directing.catching_up(tournament_id))
                found = await self._find(tournament_id, caller)
        (shown,) = await self._pages.render(deque([found]), lambda each: self._show(each, caller))
        return shown

    async def page(
        self, wanted: tournaments.Filter, caller: Caller, before: int | None, limit: int, *, with_entrants: bool
    ) -> list[Raw]:
        def read(connection: Connection) -> list[_Found]:
            found, entrants = [], 0
            for tournament in _known_page(connection, wanted, caller, before, limit):
                if entrants >= MAX_ENTRANTS_A_PAGE:
                    break
                found.append(self._with_entrants(connection, tournament) if with_entrants else _Found(tournament))
                entrants += with_entrants * len(tournament.state.entries)
            return found

        return await self._pages.build(read, lambda found: self._show(found, caller))

    async def _find(self, tournament_id: int, caller: Caller) -> _Found:
        def read(connection: Connection) -> list[_Found]:
            rows = tournaments.load(connection, [tournament_id]).values()
            return [self._with_entrants(connection, tournament) for tournament in rows]

        if not (found := await self._pages.reads.query(read)):
            raise unknown("tournament", tournament_id)
        authorize_tournament(found[0].tournament, caller)
        return found[0]

    def _with_entrants(self, connection: Connection, tournament: Tournament) -> _Found:
        tables = self._cache.load_tables(connection, tournament.state.tables).values()
        named = accounts.usernames(connection, [entry.player for entry in tournament.state.entries])
        return _Found(tournament, [stored.table for stored in tables], {row[0]: row[1] for row in named})

    def _show(self, found: _Found, caller: Caller) -> wire.Tournament:
        tournament = found.tournament
        shown = view.summary(tournament, self._clock.paused, with_code=caller.is_member(tournament))
        if found.usernames is not None:
            shown["Entrants"] = view.entrants(tournament, found.tables, found.usernames)
        return shown


def _known_page(
    connection: Connection, wanted: tournaments.Filter, caller: Caller, before: int | None, limit: int
) -> Iterator[Tournament]:
    """Whoever has withdrawn from a private tournament needs its code again. Only the last page may be empty."""
    is_empty = True
    while is_empty and (rows := tournaments.page(connection, wanted, before, limit)):
        before = rows[-1].id
        for tournament in filter(None, map(_unless_damaged, rows)):
            if tournament.state.code is None or tournament.has_member(caller.player):
                is_empty = False
                yield tournament


def _unless_damaged(row: Any) -> Tournament | None:
    """One damaged row must not take the list from everyone. The audit names it too."""
    try:
        return tournaments.read(row)
    except (DecodeError, ValueError):
        log.error("tournament_unreadable", tournament=row.id)
        return None
