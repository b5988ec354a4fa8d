"""Finds a player's table in a tournament, and sends their requests there."""

from dataclasses import replace
from itertools import count
from typing import Any, TypeVar
from uuid import uuid4

from croupier.client.api_request import ApiRequest, read_data
from croupier.client.errors import NoSeat, StaleVersion
from croupier.client.steps import Steps
from croupier.wire.tournaments import Tournament, TournamentEntrant

T = TypeVar("T")

_POLL_SECONDS = 1
_POLLS_A_READING = 10
# A server may know of a new seat a moment after another has given it.
_SETTLING_SECONDS = 0.2
_AT_ANY_TABLE = ("refresh", "leave", "join", "sitIn", "sitOut")


def read_tournament(tournament_id: int, code: str | None = None) -> ApiRequest[Tournament]:
    return ApiRequest("GET", f"/tournaments/{tournament_id}", read_data("tournament"), {"code": code})


def entrant_in(tournament: Tournament, player: int) -> TournamentEntrant | None:
    return next((each for each in tournament["Entrants"] if each["Id"] == player), None)


class Entry:
    def __init__(self, tournament_id: int) -> None:
        self.tournament_id = tournament_id
        self.table: int | None = None
        """The table that the caller saw last, for which their next move is meant."""
        self.code: str | None = None
        """A private table remembers only so many members, so its past is read with the code."""
        self.has_waited = False

    def _read(self, player: int) -> Steps[tuple[int | None, bool]]:
        """The player's table, and whether they are waiting for the start."""
        tournament: Tournament = yield read_tournament(self.tournament_id)
        self.code = tournament["Code"]
        entrant = entrant_in(tournament, player)
        return (entrant["TableId"], tournament["Status"] == "Open") if entrant else (None, False)

    def next_table(self, player: int, lost: int | None = None) -> Steps[int | None]:
        """Waits for the start. None once the player is out. `lost` is a table that has just refused them."""
        table, is_waiting = yield from self._read(player)
        self.has_waited = is_waiting
        known = None
        for polls in count(1):
            if not is_waiting:
                break
            yield _POLL_SECONDS
            # A start or a refund shows in the account, which is far smaller than a list of a thousand entrants.
            account = yield ApiRequest("GET", f"/player/{player}", read_data("player"))
            if account != known or polls % _POLLS_A_READING == 0:
                table, is_waiting = yield from self._read(player)
            known = account
        if table is not None and table == lost:
            yield _SETTLING_SECONDS
        return table

    def send(self, player: int, request: ApiRequest[T]) -> Steps[T]:
        """`request` is for one of the player's poker routes."""
        if self.table is None:
            self.table, _ = yield from self._read(player)
        if (meant := self.table) is None:
            raise self._no_seat()
        answer: T
        try:
            answer = yield _at(meant, request)
        except NoSeat:
            self.table, _ = yield from self._read(player)
            answer = yield self._instead(player, request, meant)
        return answer

    def _instead(self, player: int, request: ApiRequest[T], lost: int) -> ApiRequest[T]:
        """A move that was chosen for one hand is never made in another. Its answer is the view as it is now."""
        routes = f"/player/{player}/poker/"
        action = request.path.removeprefix(routes).partition("/")[0]
        if request.query.get("version") is not None:
            raise StaleVersion(f"Player is no longer at table {lost}", "stale_version") from None
        if self.table is None:
            if action in ("refresh", "leave"):
                raise self._no_seat() from None
            return ApiRequest("GET", f"/tables/{lost}", request.read, {"code": self.code})
        if action in _AT_ANY_TABLE:
            # The old table's version and `Seq` mean nothing at the new one.
            again = _at(self.table, request, since=None, after=None, wait=None)
            return replace(again, key=request.key and uuid4().hex)
        return ApiRequest("GET", f"{routes}refresh", request.read, {"table": self.table})

    def _no_seat(self) -> NoSeat:
        return NoSeat(f"Player has no seat in tournament {self.tournament_id}", "no_seat")


def _at(table: int, request: ApiRequest[T], **changes: Any) -> ApiRequest[T]:
    return replace(request, query={**request.query, "table": table, **changes})
