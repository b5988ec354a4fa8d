"""A bot in a tournament, from its entry to its place."""

from contextlib import suppress
from typing import cast

from croupier.arena.live.player import LivePlayer
from croupier.arena.live.sitting import Ending, Stay
from croupier.client.client import Client
from croupier.client.errors import CroupierError, NotFound, Refused
from croupier.client.plugin_games import GameClient, GameView
from croupier.client.tournament_entry import entrant_in
from croupier.errors import SetupError


def to_resume(client: Client, game: str, table: int | None, code: str | None) -> int | None:
    """The tournament of `table`, or else of the seat that the account would take up again."""
    held = [seat["TableId"] for seat in client.me()["Seats"] if seat["Game"] == game]
    if table is None and not held:
        return None
    table = table or held[-1]
    view = cast(GameView, client.table(table, code=code))
    found: int | None = view.get("TournamentId") if view["Game"] == game else None
    if found and not entrant_in(client.tournament(found, code=code), client.player_id):
        raise SetupError(f"table {table} is part of tournament {found}, which has started without this bot")
    return found


def enter(client: Client, tournament: int, code: str | None) -> None:
    """A bot that is started again goes on, or learns its place."""
    if not entrant_in(client.tournament(tournament, code=code), client.player_id):
        client.poker.enter(tournament, code=code)


class TournamentStay(Stay):
    def __init__(self, client: Client, tournament: int, code: str | None) -> None:
        seat = cast(GameClient, client.poker.in_tournament(tournament))
        super().__init__(client, seat, f"in tournament {tournament}")
        self._id, self._code = tournament, code

    def _follow(self, player: LivePlayer) -> Ending:
        # Someone with the same login may withdraw it, which hides a private tournament.
        with suppress(NotFound):
            for view in self.seat.changes():
                player.step(view)
        tournament = self._client.tournament(self._id, code=self._code)
        if not (entrant := entrant_in(tournament, self._client.player_id)):
            return Ending(f"was withdrawn from tournament {self._id}", 1)
        if entrant["Place"] is None:
            return Ending(f"has stopped, because tournament {self._id} was cancelled", 0)
        place = f"place {entrant['Place']:,} of {tournament['Entered']:,}"
        prize = f"a prize of {entrant['Prize']:,}" if entrant["Prize"] else "no prize"
        return Ending(f"has finished tournament {self._id} in {place}, with {prize}", 0)

    def interrupt(self) -> str:
        with suppress(CroupierError):
            with suppress(Refused):
                self._client.poker.withdraw(self._id)
                return f"has withdrawn from tournament {self._id}"
            self.seat.leave()
            return f"has left tournament {self._id}, and is blinded away until it is started again"
        return f"has stopped, but could not leave tournament {self._id}"
