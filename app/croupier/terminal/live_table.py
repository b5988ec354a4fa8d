"""A table that is drawn again at each change, under a prompt that stays open."""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import cast

from rich.console import RenderableType
from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import CroupierError, NoSeat, NotFound, Unauthorized
from croupier.client.plugin_games import GameClient, GameView
from croupier.terminal import menu, moves, tournament
from croupier.terminal.game_parts import GameParts
from croupier.terminal.narrator import Narrator
from croupier.terminal.screen import BACK, HELP, LEAVE, Screen, Unclear, explain, letters, printable
from croupier.terminal.sentences import Sentence
from croupier.terminal.server_game import ServerGame
from croupier.terminal.story import Story
from croupier.wire.accounts import Login

_FEWEST_STORY_ROWS = 3
_COMMANDS = "Type say and a message to chat, log to read back, or leave to go."
_STATES = {"Paused": "Paused", "Closed": "Closing"}


class LiveTable:
    def __init__(self, screen: Screen, client: Client, game: ServerGame, parts: GameParts, view: GameView) -> None:
        self._screen = screen
        self._client = client
        self._game = game
        self._parts = parts
        self._tournament: int | None = view.get("TournamentId")
        self._sit(view)
        self._story = Story(screen.console.width)
        self._rules = parts.kind_of(game.notes, self._view["Options"]).description if parts.kind_of else ""
        self._story.add([Sentence(self._rules)] if self._rules else [])
        self._helping = False
        self._log_page = 0
        self._notice = ""
        self._lock = threading.RLock()
        self._over = False

    def _sit(self, view: GameView) -> None:
        self._view = view
        self._table_id: int = view["Table"]["Id"]
        tellers = {**self._parts.tellers, **(self._parts.tournament_tellers if self._tournament else {})}
        self._narrator = Narrator(tellers, view, self._client.player_id)

    def play(self, connect: Callable[[Login | None], Client]) -> None:
        """Returns when the player asks to leave, or has lost the seat. `connect` makes another client."""
        try:
            self._prompt(connect)
        except NoSeat:
            # The table's own screen is gone by now.
            if reason := self._tell_departure(self._client):
                self._screen.say(reason, "yellow")

    def _prompt(self, connect: Callable[[Login | None], Client]) -> None:
        with self._screen.separate():
            self._paint()
            threading.Thread(target=self._follow, args=[connect], daemon=True).start()
            try:
                while (word := letters(answer := self._screen.line(">"))) not in LEAVE:
                    self._helping = word in HELP
                    self._log_page = self._log_page + 1 if word == "log" else 0
                    self._carry_out("" if word in (*HELP, *BACK, "log") else answer)
            finally:
                with self._lock:
                    self._over = True

    def _carry_out(self, answer: str) -> None:
        view = self._view
        # The player may have other seats by now, and a move must go to the table on show.
        seat = self._game.client_for(self._client).at(view["Table"]["Id"])
        command, _, message = " ".join(answer.split()).partition(" ")
        try:
            if self._game.has_bots and letters(answer) in ("bot", "addbot"):
                seat.add_bot()
            elif letters(answer) == "refill":
                self._client.refill()
            elif letters(command).rstrip(":") in ("say", "chat"):
                if not message:
                    raise Unclear("Type say and then your message, such as: say good luck")
                self._client.chat(self._table_id, message)
            elif answer.strip():
                with self._screen.backable():
                    move = menu.understand(self._screen, self._parts.vocabulary, moves.offers(view), answer)
                    move.make(seat, view["Version"] if self._parts.needs_version(view) else None)
            self._update(self._client, seat.refresh(), "")
        except NoSeat:
            if not (self._tournament and self._client.poker.in_tournament(self._tournament).entrant()["TableId"]):
                raise
            self._notify("You have been moved to another table.")
        except Unauthorized:
            raise
        except (Unclear, CroupierError) as error:
            self._notify(explain(error))

    def _follow(self, connect: Callable[[Login | None], Client]) -> None:
        # A client of its own, since this thread may still be in a waiting poll when the other is closed.
        with connect(self._client.session) as client:
            seat = self._game.client_for(client).at(self._table_id)
            if self._tournament:
                seat = cast(GameClient, client.poker.in_tournament(self._tournament))
            while not self._over:
                try:
                    # It gives up soon, so that the player is told of an outage.
                    for count, view in enumerate(seat.changes(give_up_after=0.5, chat=True)):
                        if view["Table"]["Id"] != self._table_id:
                            self._change_table(client, view)
                        self._update(client, view, None if count else "")
                    self._notify(f"{self._tell_departure(client) or 'You no longer have a seat here.'} Press Enter.")
                    return
                except Unauthorized:
                    self._notify("Your login has ended. Press Enter.")
                    return
                except CroupierError as error:
                    self._notify(f"{error}. Trying again.")
                    time.sleep(1)

    def _change_table(self, client: Client, view: GameView) -> None:
        with self._lock:
            self._tell_last_events(client)
            self._sit(view)
            self._story.add([Sentence(f"You are now at {view['Table']['Name']}.", stressed=True, about_you=True)])

    def _tell_departure(self, client: Client) -> str:
        """Gives the reason why the seat was lost."""
        reason = self._tell_last_events(client)
        return tournament.outcome(client, self._tournament) if self._tournament else reason

    def _tell_last_events(self, client: Client) -> str:
        """Gives the reason for leaving that is in them."""
        try:
            self._update(client, dict(client.table(self._table_id)), None)
        except NotFound:
            # A private table is hidden at once from whoever is kicked.
            with self._lock:
                self._view = {**self._view, "You": None}
            return "You are removed by the host."
        return self._narrator.departure

    def _update(self, client: Client, view: GameView, notice: str | None) -> None:
        """A `notice` of None keeps the one on show. Both threads bring views, so an older one may come last."""
        with self._lock:
            if view["Table"]["Id"] == self._table_id and view["Version"] >= self._view["Version"]:
                self._story.add(self._narrator.news(client, view))
                self._view = view
            self._notify(self._notice if notice is None else notice)

    def _notify(self, notice: str) -> None:
        with self._lock:
            self._notice = notice
            if not self._over:
                self._paint()

    def _paint(self) -> None:
        view, below = self._view, self._below()
        above: list[RenderableType]
        if self._helping:
            meanings = menu.explain_moves(self._parts.vocabulary, view, moves.offers(view))
            rules = [Text(self._rules)] if self._rules else []
            above = [*rules, meanings, Text(f"{_COMMANDS}\nPress Enter for the table.\n")]
        elif self._log_page:
            page = self._story.page(self._log_page, max(self._rows_left(below) - 1, _FEWEST_STORY_ROWS))
            above = [*page, Text("Type log again for what came before, or press Enter for the table.", "dim")]
        else:
            table = self._parts.draw_at(self._game.notes, view) if self._parts.draw_at else self._parts.draw(view)
            table_rows = self._screen.height_of(table)
            if self._rows_left(below) - table_rows < _FEWEST_STORY_ROWS:
                below = self._below(brief=True)
            above = [table, *self._story.latest(max(self._rows_left(below) - table_rows, _FEWEST_STORY_ROWS))]
        self._screen.repaint(*above, *below)

    def _below(self, *, brief: bool = False) -> list[Text]:
        """The lines just over the prompt."""
        view, offers = self._view, moves.offers(self._view)
        if offers:
            choices = (menu.draw_briefly if brief else menu.draw)(self._parts.vocabulary, view, offers)
        else:
            awaited = "the host to resume" if view.get("Status") == "Paused" else "the other players"
            choices = Text(f"Waiting for {awaited}." if view["You"] else "", "dim")
        notices = [Text(printable(self._notice), "yellow")] if self._notice else []
        return [self._status(view), choices, *notices]

    def _rows_left(self, below: list[Text]) -> int:
        """The prompt takes a row, and Enter one more."""
        return self._screen.console.height - self._screen.height_of(*below) - 2

    def _status(self, view: GameView) -> Text:
        if not view["You"]:
            return Text()
        balance = view["You"]["Balance"]
        # An older server has no hosts and no chat.
        facts = [f"Balance {balance:,}"]
        if state := _STATES.get(view.get("Status", "")):
            facts.insert(0, state)
        if status := self._parts.status(view, self._time_of_day):
            facts.append(status)
        elif view["Deadline"]:
            facts.append(f"Clock ends {self._time_of_day(view['Deadline'])}")
        commands = ["help", "log", *(["say"] if "HostId" in view else []), "leave"]
        is_host = view.get("HostId", view["CreatorId"]) == self._client.player_id
        if self._game.has_bots and is_host and not self._tournament:
            commands.append("add bot")
        if not balance and not self._tournament:
            commands.append("refill")
        return Text.assemble((" · ".join(facts), "bold"), (f" · Also: {', '.join(commands)}", "dim"))

    def _time_of_day(self, timestamp: str) -> str:
        """It stays true between paints, as a count of seconds would not."""
        return f"{datetime.now() + timedelta(seconds=self._client.seconds_until(timestamp)):%H:%M:%S}"
