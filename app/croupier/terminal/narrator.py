"""Reads a table's events from where it last stopped, and has them told."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from croupier.client.client import Client
from croupier.client.errors import EventsExpired
from croupier.terminal import plain_narration
from croupier.terminal.screen import Screen
from croupier.terminal.sentences import Names, Sentence, Tellers
from croupier.wire.events import Event

_MOST_AT_ONCE = 2000
_GAP = Sentence("Some of what happened in the meantime is left out.", stressed=True)


class Narrator:
    def __init__(self, tellers: Tellers, view: Mapping[str, Any], you: int | None = None) -> None:
        """It tells what follows `view`. `tellers` are the game's own; other types are told plainly."""
        self._tellers = {**plain_narration.TELLERS, **tellers}
        self._table: int = view["Table"]["Id"]
        # An older server has no events, and its views no `Seq`.
        self._seq: int = view.get("Seq", 0)
        self._version: int = view["Version"]
        self._names = Names(you)
        self._learn_names(view)
        self.departure = ""
        """Why the reader lost their seat, once they have."""

    def news(self, client: Client, view: Mapping[str, Any]) -> list[Sentence]:
        """All that led up to `view`, with the cards that `client` may see. After an error, the next call has it."""
        last = view.get("Seq", 0)
        if last < self._seq and view["Version"] > self._version:
            # The server has been restored to an earlier time.
            self._seq, self._version = last, view["Version"]
            return [_GAP]
        if last <= self._seq:
            return []
        first = max(self._seq, last - _MOST_AT_ONCE)
        events = self._read(client, first, last)
        told = [] if events and first == self._seq else [_GAP]
        self._seq, self._version = last, view["Version"]
        self._learn_names(view)
        for event in events:
            if event["Type"] in ("Joined", "Left") and event["PlayerId"]:
                self._names.learn(event["PlayerId"], event["Username"])
            if event["Type"] == "Left" and self._names.is_you(event["PlayerId"]):
                self.departure = plain_narration.left(self._names, dict(event)).text
        for kind, run in groupby(events, lambda event: event["Type"]):
            told += self._tellers.get(kind, plain_narration.tell_any)(self._names, list(run))
        return told

    def _read(self, client: Client, after: int, last: int) -> list[Event]:
        events: list[Event] = []
        try:
            while after + len(events) < last and (page := client.past_events(self._table, after=after + len(events))):
                events += page
        except EventsExpired:
            return []
        return events[: last - after]

    def _learn_names(self, view: Mapping[str, Any]) -> None:
        for player in (*view.get("Departed", ()), *view["Players"]):
            self._names.learn(player["Id"], player["Username"])


class Commentary:
    """Narration on a screen that scrolls, as at one keyboard."""

    def __init__(self, screen: Screen, client: Client, table_id: int, tellers: Tellers) -> None:
        self._screen = screen
        self._client = client
        self._table = table_id
        self._narrator = Narrator(tellers, client.table(table_id))

    def catch_up(self, view: Mapping[str, Any] | None = None) -> list[Sentence]:
        """Shows what has happened up to `view`, or else up to now."""
        told = self._narrator.news(self._client, view or self._client.table(self._table))
        self._screen.show(*(sentence.draw() for sentence in told))
        return told
