"""A table that is drawn again at each change, under a prompt that stays open."""

import threading
import time
from collections import deque
from datetime import datetime, timedelta

from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import CroupierError, NoSeat, Unauthorized
from croupier.client.plugin_games import GameView
from croupier.terminal import menu, moves
from croupier.terminal.game_parts import GameParts
from croupier.terminal.screen import Screen, Unclear, explain, letters, printable
from croupier.terminal.server_game import ServerGame

_LEAVE = ("leave", "quit", "exit", "q")


class LiveTable:
    def __init__(self, screen: Screen, client: Client, game: ServerGame, parts: GameParts) -> None:
        self._screen = screen
        self._client = client
        self._game = game
        self._parts = parts
        self._game_client = game.client_for(client)
        self._view = self._game_client.refresh()
        self._news: deque[str] = deque(maxlen=parts.news_lines)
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
            if self._game.has_bots and letters(answer) in ("bot", "addbot"):
                self._game_client.add_bot()
            elif letters(answer) == "refill":
                self._client.refill()
            elif answer.strip():
                move = menu.understand(self._screen, self._parts.vocabulary, moves.offers(view), answer)
                move.make(self._game_client, view["Version"] if self._parts.needs_version(view) else None)
            view = self._game_client.refresh()
        except (NoSeat, Unauthorized):
            raise
        except (Unclear, CroupierError) as error:
            notice = explain(error)
        self._update(view, notice)

    def _follow(self) -> None:
        # A client of its own, since this thread may still be in a waiting poll when the other is closed.
        with Client(self._client.url, session=self._client.session) as client:
            game_client = self._game.client_for(client)
            while not self._over:
                try:
                    # It gives up soon, so that the player is told of an outage.
                    for count, view in enumerate(game_client.changes(give_up_after=0.5)):
                        self._update(view, None if count else "")
                    self._update(self._view, "You no longer have a seat here. Press Enter.")
                    return
                except Unauthorized:
                    self._update(self._view, "Your login has ended. Press Enter.")
                    return
                except CroupierError as error:
                    self._update(self._view, f"{error}. Trying again.")
                    time.sleep(1)

    def _update(self, view: GameView, notice: str | None) -> None:
        """A `notice` of None keeps the one on show. Both threads bring views, so an older one may come last."""
        with self._lock:
            if view["Table"] != self._view["Table"]:
                self._view = view
            elif view["Version"] >= self._view["Version"]:
                if view["RoundId"] != self._view["RoundId"]:
                    self._news.clear()
                self._news.extend(self._parts.news(self._view, view))
                self._view = view
            if notice is not None:
                self._notice = notice
            if not self._over:
                self._paint()

    def _paint(self) -> None:
        view, offers = self._view, moves.offers(self._view)
        lines = [self._parts.draw(view), *(Text(printable(sentence)) for sentence in self._news), self._status(view)]
        if offers:
            lines.append(menu.draw(self._parts.vocabulary, view, offers))
        else:
            lines.append(Text("Waiting for the other players.", "dim"))
        if self._notice:
            lines.append(Text(printable(self._notice), "yellow"))
        self._screen.repaint(*lines)

    def _status(self, view: GameView) -> Text:
        balance = view["You"]["Balance"] if view["You"] else 0
        facts = [f"Balance {balance:,}"]
        if status := self._parts.status(view, self._time_of_day):
            facts.append(status)
        elif view["Deadline"]:
            facts.append(f"Clock ends {self._time_of_day(view['Deadline'])}")
        commands = ["leave"]
        if self._game.has_bots and view["CreatorId"] == self._client.player_id:
            commands.append("add bot")
        if not balance:
            commands.append("refill")
        return Text.assemble((" · ".join(facts), "bold"), (f" · Also: {', '.join(commands)}", "dim"))

    def _time_of_day(self, timestamp: str) -> str:
        """It stays true between paints, as a count of seconds would not."""
        return f"{datetime.now() + timedelta(seconds=self._client.seconds_until(timestamp)):%H:%M:%S}"
