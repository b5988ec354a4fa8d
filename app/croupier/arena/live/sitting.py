"""Keeps a bot at its table through outages, until something ends its stay."""

import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import NamedTuple

from croupier.arena.choices import options_in
from croupier.arena.live import seats
from croupier.arena.live.accounts import Credentials
from croupier.arena.live.player import LivePlayer
from croupier.client.client import Client
from croupier.client.errors import CroupierError, RateLimited, Unauthorized, Unavailable
from croupier.client.plugin_games import GameClient, GameView
from croupier.rules.game import AnyGame
from croupier.rules.simulator import Simulator


class Ending(NamedTuple):
    words: str
    """They follow the bot's name."""
    status: int


class Stay(ABC):
    def __init__(self, client: Client, seat: GameClient, where: str) -> None:
        self._client, self.seat, self.where = client, seat, where

    @abstractmethod
    def _follow(self, player: LivePlayer) -> Ending: ...

    @abstractmethod
    def interrupt(self) -> str:
        """Goes away after Ctrl-C, and gives the words of the ending."""

    def end(self) -> None:
        """After any other ending."""
        with suppress(CroupierError):
            self.seat.leave()

    @property
    def figures(self) -> list[str]:
        return []

    def play(self, player: LivePlayer, credentials: Credentials | None) -> Ending:
        is_logged_in = True
        while True:
            try:
                if credentials and not is_logged_in:
                    credentials.log_in(self._client)
                    is_logged_in = True
                return self._follow(player)
            except (Unavailable, RateLimited) as error:
                # A move has only a few retries. The next view is waited for as long as it takes.
                time.sleep(max(error.retry_after, 1))
            except Unauthorized:
                if credentials is None:
                    return Ending("was logged out: its token has expired or been revoked, or it is banned", 1)
                if not is_logged_in:
                    return Ending("was logged out, and the server no longer knows its name and password", 1)
                is_logged_in = False


class Sitting(Stay):
    def __init__(self, client: Client, seat: GameClient, game: AnyGame, table: int, rounds: int | None) -> None:
        super().__init__(client, seat, f"at table {table}")
        self._game, self._table, self._most_rounds = game, table, rounds
        self._last: GameView | None = None
        self.rounds = self.won = 0

    @property
    def figures(self) -> list[str]:
        return [f"Rounds: {self.rounds:,}.", f"Won: {self.won:+,}."]

    def _follow(self, player: LivePlayer) -> Ending:
        for view in self.seat.changes():
            self._note(view)
            if self._most_rounds is not None and self.rounds >= self._most_rounds:
                return Ending(f"has left table {self._table}", 0)
            if self._is_broke(view):
                return Ending(f"is broke, with {view['You']['Balance']:,} coins, and has left table {self._table}", 1)
            player.step(view)
        return self._unseated()

    def _is_broke(self, view: GameView) -> bool:
        if self._game.has_stake(view):
            return False
        empty = Simulator(self._game, **options_in(self._game, view).shown).table
        return not self._game.can_afford(empty, 0, view["You"]["Balance"])

    def _note(self, view: GameView) -> None:
        result = view["You"]["LastResult"]
        if self._last and result and result != self._last["You"]["LastResult"]:
            self.rounds += 1
            self.won += result["WinMoney"]
        self._last = view

    def _unseated(self) -> Ending:
        why = seats.why_unseated(self._client, self._table, self._last["Seq"] if self._last else 0)
        if why == "Closed":
            return Ending(f"has stopped, because table {self._table} was closed", 0)
        return Ending(f"{why} table {self._table}", 1)

    def interrupt(self) -> str:
        with suppress(CroupierError):
            self.seat.leave()
            return f"has left table {self._table}"
        return f"has stopped, but could not give up its seat at table {self._table}"
