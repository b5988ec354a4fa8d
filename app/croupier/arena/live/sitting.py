"""Keeps a bot at its table through outages, until something ends its stay."""

from contextlib import suppress
from typing import NamedTuple

from croupier.arena.live import reading, seats
from croupier.arena.live.accounts import Credentials
from croupier.arena.live.player import LivePlayer
from croupier.arena.live.reading import View
from croupier.client.client import Client
from croupier.client.errors import CroupierError, NoSeat, RateLimited, Unauthorized, Unavailable
from croupier.client.plugin_games import GameClient
from croupier.rules.game import AnyGame
from croupier.rules.simulator import Simulator


class Ending(NamedTuple):
    words: str
    """They follow the bot's name."""
    status: int


class Sitting:
    def __init__(self, client: Client, seat: GameClient, game: AnyGame, table: int, rounds: int | None) -> None:
        self._client, self._seat, self._game, self._table, self._most_rounds = client, seat, game, table, rounds
        view = seat.refresh()
        known = game.options_type.model_validate({}).shown
        self._empty_table = Simulator(
            game, **{key: each for key, each in view["Options"].items() if key in known}
        ).table
        self._seq: int = view["Seq"]
        self._last_result = view["You"]["LastResult"]
        self.rounds = self.won = 0

    def play(self, player: LivePlayer, credentials: Credentials | None) -> Ending:
        while True:
            try:
                if ending := self._follow(player):
                    return ending
            except (Unavailable, RateLimited):
                # A move has only a few retries. The next view is waited for as long as it takes.
                continue
            except NoSeat:
                return self._unseated()
            except Unauthorized:
                if credentials is None:
                    return Ending("was logged out: its token has expired or been revoked, or it is banned", 1)
                with suppress(Unavailable):
                    credentials.log_in(self._client)

    def _follow(self, player: LivePlayer) -> Ending | None:
        """Gives None to start again from the present view."""
        for view in self._seat.changes():
            self._note(view)
            if self._most_rounds is not None and self.rounds >= self._most_rounds:
                return Ending(f"has left table {self._table}", 0)
            if not (reading.has_stake(view) or self._game.can_afford(self._empty_table, 0, view["You"]["Balance"])):
                return Ending(f"is broke, with {view['You']['Balance']:,} coins, and has left table {self._table}", 1)
            if not player.step(view):
                return None
        return self._unseated()

    def _note(self, view: View) -> None:
        self._seq = view["Seq"]
        if (result := view["You"]["LastResult"]) and result != self._last_result:
            self._last_result = result
            self.rounds += 1
            self.won += result["WinMoney"]

    def _unseated(self) -> Ending:
        why = seats.why_unseated(self._client, self._table, self._seq)
        if why == "Closed":
            return Ending(f"has stopped, because table {self._table} was closed", 0)
        return Ending(f"{why} table {self._table}", 1)

    def leave(self) -> bool:
        with suppress(CroupierError):
            self._seat.leave()
            return True
        return False
