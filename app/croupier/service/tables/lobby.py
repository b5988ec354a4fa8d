"""Pages of the lobby."""

from collections.abc import Awaitable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Raw, json
from sqlalchemy import Connection

from croupier.rules.frozen import Millis
from croupier.rules.table import PATIENCE
from croupier.rules.views import timestamp
from croupier.service.tables.presence import Presence
from croupier.service.telemetry import log
from croupier.service.transactions.clock import Clock
from croupier.service.transactions.pages import Pages
from croupier.storage import accounts, formats, lobby
from croupier.storage.lobby import Cutoffs, Filter
from croupier.wire.lobby import LobbyOrder, LobbyTable

LISTED_EMPTY_FOR = 24 * 60 * 60 * 1000
LISTED_INACTIVE_FOR = 7 * LISTED_EMPTY_FOR
_PLAYING_FOR = 3 * 60 * 1000

_ORDERS = {"newest": lobby.newest_first, "active": lobby.active_first}


class _Found(NamedTuple):
    row: Any
    people: int
    bots: int
    is_open: bool


class Lobby:
    def __init__(self, pages: Pages, clock: Clock, presence: Presence) -> None:
        self._pages = pages
        self._clock = clock
        self._presence = presence

    def page(self, wanted: Filter, order: LobbyOrder, before: int | None, limit: int) -> Awaitable[list[Raw]]:
        now, time_of_day = self._clock.now(), self._clock.time_of_day()
        cutoffs = Cutoffs(
            now=now,
            absent=now - PATIENCE,
            playing=time_of_day - _PLAYING_FOR,
            waiting=time_of_day - PATIENCE,
            emptied=time_of_day - LISTED_EMPTY_FOR,
            abandoned=time_of_day - LISTED_INACTIVE_FOR,
        )

        def read(connection: Connection) -> list[_Found]:
            page: list[_Found] = []
            start = before
            while True:
                rows = _ORDERS[order](connection, wanted, cutoffs, start, limit)
                # The query knows only the presence that has been saved, so it may take a full table for an open one.
                page += [each for each in self._seating(connection, rows, now) if each.is_open or not wanted.only_open]
                if len(page) >= limit or len(rows) < limit:
                    return page[:limit]
                start = rows[-1].id

        return self._pages.build(read, _listing)

    def _seating(self, connection: Connection, rows: Sequence[Any], now: Millis) -> Iterator[_Found]:
        people = [json.decode(row.people) for row in rows]
        saved = accounts.last_seen(connection, {player for seated in people for player in seated})
        for row, seated in zip(rows, people, strict=True):
            present = sum(now - self._presence.last_seen(player, saved[player]) < PATIENCE for player in seated)
            is_open = present < len(seated) or (row.free_at is not None and row.free_at <= now)
            yield _Found(row, present, row.seated - len(seated), is_open)


def _listing(found: _Found) -> LobbyTable | None:
    """None for a table whose game no longer takes its options: it must not take the lobby down."""
    key, name, game, creator, seated, stored_options, _, active_at, _ = found.row
    try:
        options = formats.read_options(game, stored_options)
    except ValueError:
        log.error("unreadable_options", table=key, game=game)
        return None
    return {
        "Id": key,
        "Name": name,
        "Game": game,
        "CreatorId": creator,
        "Seats": options.seats,
        "Seated": seated,
        "People": found.people,
        "Bots": found.bots,
        "Open": found.is_open,
        "ActiveAt": timestamp(active_at),
        "Options": options.shown,
    }
