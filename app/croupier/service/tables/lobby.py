"""Pages of the lobby."""

from collections.abc import Awaitable
from typing import Any

from msgspec import Raw, json
from sqlalchemy import Connection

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

        def read(connection: Connection) -> list[tuple[Any, dict[int, int]]]:
            rows = _ORDERS[order](connection, wanted, cutoffs, before, limit)
            people = [json.decode(row.people) for row in rows]
            seen = accounts.last_seen(connection, {player for seated in people for player in seated})
            return [(row, {each: seen[each] for each in seated}) for row, seated in zip(rows, people, strict=True)]

        def show(found: tuple[Any, dict[int, int]]) -> LobbyTable | None:
            row, seen = found
            present = sum(self._presence.last_seen(player, saved) > cutoffs.absent for player, saved in seen.items())
            listing = _listing(row, len(seen), present, now)
            # The query knows only the presence that has been saved.
            return listing if listing and (listing["Open"] or not wanted.only_open) else None

        return self._pages.build(read, show)


def _listing(row: Any, people: int, present: int, now: int) -> LobbyTable | None:
    """None for a table whose game no longer takes its options: it must not take the lobby down."""
    key, name, game, creator, seated, stored_options, _, active_at, free_at = row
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
        "People": present,
        "Bots": seated - people,
        "Open": present < people or (free_at is not None and free_at <= now),
        "ActiveAt": timestamp(active_at),
        "Options": options.shown,
    }
