"""Poker tournaments, and a player's seat in one."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Unpack

import httpx

from croupier.client.api_request import ApiRequest, path_segment, read_data
from croupier.client.builtin_games import PokerClient
from croupier.client.endpoints import TransportT, endpoint
from croupier.client.errors import NoSeat
from croupier.client.steps import run, run_async
from croupier.client.tournament_entry import Entry, entrant_in, read_tournament
from croupier.client.tournament_loops import TournamentChanges, TournamentEvents
from croupier.client.transport import AsyncTransport
from croupier.wire.options import TournamentOptions
from croupier.wire.tournaments import Tournament, TournamentEntrant


class TournamentSeat(PokerClient[TransportT]):
    """Poker's moves, at whichever table the tournament has put the player.

    A move goes to the table of the last view. If the player has left it since, the move is not made, and gives the
    present view; with `version` it raises `StaleVersion`. Sitting in or out and leaving go to the new table.
    """

    def __init__(self, transport: TransportT, tournament_id: int) -> None:
        super().__init__(transport)
        self._entry = Entry(tournament_id)

    def _send(self, request: ApiRequest[Any]) -> Any:
        if "table" not in request.query:
            return super()._send(request)
        steps = self._entry.send(self._transport.player_id, request)
        if isinstance(self._transport, AsyncTransport):
            return run_async(steps, self._transport.send)
        return run(steps, self._transport.send)

    def at(self, table_id: int) -> PokerClient[TransportT]:  # type: ignore[override]
        """A client that stays at one table."""
        return PokerClient(self._transport).at(table_id)

    @endpoint
    def entrant(self) -> ApiRequest[TournamentEntrant]:
        """The player's chips and table, or their `Place` and `Prize`. Raises `NoSeat` if they have not entered."""
        request, player = read_tournament(self._entry.tournament_id), self._transport.player_id

        def read(response: httpx.Response) -> TournamentEntrant:
            if entrant := entrant_in(request.read(response), player):
                return entrant
            raise NoSeat(f"Player has not entered tournament {self._entry.tournament_id}", "not_entered")

        return ApiRequest("GET", request.path, read)

    def changes(  # type: ignore[override]
        self, *, give_up_after: float | None = None, chat: bool = False
    ) -> TournamentChanges[TransportT]:
        """Waits for the start, gives the views of each of the player's tables, and ends when the player is out."""
        return TournamentChanges(self._transport, self._entry, self._refresh_path(), give_up_after, chat)

    def events(  # type: ignore[override]
        self, *, after: int | None = None, give_up_after: float | None = None
    ) -> TournamentEvents[TransportT]:
        """Waits and ends as `changes` does. `after` is the `Seq` of this client's last view."""
        return TournamentEvents(self._transport, self._entry, self._refresh_path(), give_up_after, after)


class PokerWithTournaments(PokerClient[TransportT]):
    """Each action on a tournament gives the tournament. All but entering and withdrawing are for its host."""

    def in_tournament(self, tournament_id: int) -> TournamentSeat[TransportT]:
        """A client that follows the player from table to table. Sends no request, so is never awaited."""
        return TournamentSeat(self._transport, tournament_id)

    def _on_tournament(self, route: str, /, **query: object) -> ApiRequest[Tournament]:
        return self._action(self._prefix + route, read_data("tournament"), **query)

    @endpoint
    def create_tournament(self, name: str, **options: Unpack[TournamentOptions]) -> ApiRequest[Tournament]:
        """Does not enter its host. A `startAt` with no time zone is in UTC."""
        return self._on_tournament(f"createTournament/{path_segment(name)}", **_as_query(options))

    @endpoint
    def enter(self, tournament_id: int, *, code: str | None = None) -> ApiRequest[Tournament]:
        """Pays the buy-in. Entering twice pays once."""
        return self._on_tournament(f"enter/{tournament_id}", code=code)

    @endpoint
    def withdraw(self, tournament_id: int) -> ApiRequest[Tournament]:
        """Takes the buy-in back, before the start."""
        return self._on_tournament(f"withdraw/{tournament_id}")

    @endpoint
    def start_tournament(self, tournament_id: int) -> ApiRequest[Tournament]:
        return self._on_tournament(f"startTournament/{tournament_id}")

    @endpoint
    def cancel_tournament(self, tournament_id: int) -> ApiRequest[Tournament]:
        """Gives back every buy-in, less prizes already paid."""
        return self._on_tournament(f"cancelTournament/{tournament_id}")

    @endpoint
    def add_tournament_bot(self, tournament_id: int, style: str | None = None) -> ApiRequest[Tournament]:
        return self._on_tournament(f"addTournamentBot/{tournament_id}", style=style)

    @endpoint
    def remove_tournament_bot(self, tournament_id: int, bot_id: int) -> ApiRequest[Tournament]:
        return self._on_tournament(f"removeTournamentBot/{tournament_id}/{bot_id}")


def _as_query(options: Mapping[str, object]) -> dict[str, object]:
    def plain(value: object) -> object:
        if isinstance(value, list | tuple | range):
            return ",".join(map(str, value))
        return value.isoformat() if isinstance(value, date) else value

    return {name: plain(value) for name, value in options.items()}
