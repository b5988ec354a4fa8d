"""A seat at a real server. The table is painted again at each change, under a prompt that stays open."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta

from rich.console import RenderableType
from rich.text import Text

from croupier.client.client import Client, View
from croupier.client.errors import CroupierError, NoSeat, Unauthorized
from croupier.terminal import lobby, moves
from croupier.terminal.games.blackjack import display as blackjack_display
from croupier.terminal.games.craps import display as craps_display
from croupier.terminal.games.poker import display as poker_display
from croupier.terminal.screen import Screen, Unclear, letters, printable
from croupier.wire.common import GameName

_NEWS_LINES = {"blackjack": 0, "craps": 2, "poker": 4}
_LEAVE = ("leave", "quit", "exit", "q")


def draw(view: View) -> RenderableType:
    if view["Game"] == "blackjack":
        return blackjack_display.draw(view)
    return craps_display.draw(view) if view["Game"] == "craps" else poker_display.draw(view)


def _news(before: View, view: View) -> Iterable[str]:
    if before["Game"] == "craps" and view["Game"] == "craps":
        return craps_display.news(before, view)
    if before["Game"] == "poker" and view["Game"] == "poker":
        return poker_display.news(before, view)
    return ()


class LiveTable:
    def __init__(self, screen: Screen, client: Client, game: GameName) -> None:
        self._screen = screen
        self._client = client
        self._game = game
        self._game_client: moves.AnyGameClient = lobby.client_for(client, game)
        self._view: View = self._game_client.refresh()
        self._news: deque[str] = deque(maxlen=_NEWS_LINES[game])
        self._notice = ""
        self._lock = threading.RLock()
        self._over = False

    def play(self) -> None:
        """Returns when the player asks to leave."""
        with self._screen.separate():
            self._paint()
            threading.Thread(target=self._follow, daemon=True).start()
            try:
                while letters(answer := self._screen.line(">")) not in _LEAVE:
                    self._carry_out(answer)
            finally:
                with self._lock:
                    self._over = True

    def _carry_out(self, answer: str) -> None:
        view, notice = self._view, ""
        try:
            if letters(answer) in ("bot", "addbot"):
                self._game_client.add_bot()
            elif letters(answer) == "refill":
                self._client.refill()
            elif answer.strip():
                # What a hold'em call costs depends on the table that the player saw.
                version = view["Version"] if view["Game"] == "poker" and view["ToAct"] else None
                moves.understand(self._screen, moves.offers(view), answer).make(self._game_client, version)
            view = self._game_client.refresh()
        except (NoSeat, Unauthorized):
            raise
        except (Unclear, CroupierError) as error:
            notice = str(error)
        self._update(view, notice)

    def _follow(self) -> None:
        # A client of its own, since this thread may still be in a waiting poll when the other is closed.
        with Client(self._client.url, session=self._client.session, retries=1) as client:
            game_client: moves.AnyGameClient = lobby.client_for(client, self._game)
            while not self._over:
                try:
                    for count, view in enumerate(game_client.changes()):
                        self._update(view, None if count else "")
                    self._update(self._view, "You no longer have a seat here. Press Enter.")
                    return
                except Unauthorized:
                    self._update(self._view, "Your login has ended. Press Enter.")
                    return
                except CroupierError as error:
                    self._update(self._view, f"{error}. Trying again.")
                    time.sleep(1)

    def _update(self, view: View, notice: str | None) -> None:
        """A `notice` of None keeps the one on show. Both threads bring views, so an older one may come last."""
        with self._lock:
            if view["Table"] != self._view["Table"]:
                self._view = view
            elif view["Version"] >= self._view["Version"]:
                if view["RoundId"] != self._view["RoundId"]:
                    self._news.clear()
                self._news.extend(_news(self._view, view))
                self._view = view
            if notice is not None:
                self._notice = notice
            if not self._over:
                self._paint()

    def _paint(self) -> None:
        view, offers = self._view, moves.offers(self._view)
        parts = [draw(view), *(Text(printable(sentence)) for sentence in self._news), self._status(view)]
        parts.append(moves.menu(view, offers) if offers else Text("Waiting for the other players.", "dim"))
        if self._notice:
            parts.append(Text(printable(self._notice), "yellow"))
        self._screen.repaint(*parts)

    def _status(self, view: View) -> Text:
        balance = view["You"]["Balance"] if view["You"] else 0
        facts = [f"Balance {balance:,}"]
        if view["Game"] == "craps" and view["RollOpensAt"]:
            facts.append(f"No roll before {self._time_of_day(view['RollOpensAt'])}")
        elif view["Game"] == "craps" and view["Shooter"] == self._client.player_id and not moves.find(view, "roll"):
            facts.append("Bet pass or don't pass to roll")
        elif view["Deadline"]:
            facts.append(f"Clock ends {self._time_of_day(view['Deadline'])}")
        commands = ["leave"]
        if view["CreatorId"] == self._client.player_id:
            commands.append("add bot")
        if not balance:
            commands.append("refill")
        return Text.assemble((" · ".join(facts), "bold"), (f" · Also: {', '.join(commands)}", "dim"))

    def _time_of_day(self, timestamp: str) -> str:
        """It stays true between paints, as a count of seconds would not."""
        return f"{datetime.now() + timedelta(seconds=self._client.seconds_until(timestamp)):%H:%M:%S}"


def play_at(screen: Screen, url: str, game: GameName, bots: int | None) -> None:
    with Client(url, retries=2) as client:
        # Before any question, so that a wrong address is the first thing said.
        client.tables(game, limit=1)
        screen.say(f"Welcome to {game} at {client.url}.", "bold")
        lobby.log_in(screen, client)
        with ExitStack() as cleanup:
            cleanup.callback(client.logout)
            created = lobby.take_seat(screen, client, game)
            cleanup.callback(_leave, screen, lobby.client_for(client, game))
            if created or bots:
                lobby.add_bots(screen, lobby.client_for(client, game), bots)
            LiveTable(screen, client, game).play()


def _leave(screen: Screen, game_client: moves.AnyGameClient) -> None:
    with suppress(NoSeat):
        screen.say(f"You have left the table with a balance of {game_client.leave()['Balance']:,}.")
