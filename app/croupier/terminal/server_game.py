"""What the terminal needs to know about one of a server's games."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from croupier.client.client import Client
from croupier.client.errors import NotFound, Refused
from croupier.client.plugin_games import GameClient
from croupier.terminal.screen import letters
from croupier.wire.lobby import ChoiceNote, GameInfo, GameOption


@dataclass(frozen=True)
class ServerGame:
    name: str
    info: GameInfo | None
    """None at an older server that does not list its games. It has only the built-in ones."""

    @classmethod
    def find(cls, client: Client, name: str) -> Self:
        try:
            games = {game["Name"]: game for game in client.games()}
        except NotFound:
            # This raises unless it is a Croupier server that has the game.
            client.tables(name, limit=1)
            return cls(name, None)
        if name not in games:
            raise NotFound(f"The server has no game called {name}. It has {', '.join(games)}.")
        return cls(name, games[name])

    @property
    def has_bots(self) -> bool:
        return self.info is None or bool(self.info["Bots"])

    @property
    def _options(self) -> list[GameOption]:
        return self.info["Options"] if self.info else []

    @cached_property
    def notes(self) -> dict[str, dict[str, ChoiceNote]]:
        """By option and then by choice. An older server has none."""
        return {each["Name"]: {note["Choice"]: note for note in each.get("ChoiceNotes", [])} for each in self._options}

    def read_options(self, typed: Mapping[str, str]) -> dict[str, Any]:
        """Spells names and choices as the server does, which judges the rest. A choice may go by its label."""
        known = {letters(option["Name"]): option for option in self._options}
        options = {}
        for name, value in typed.items():
            if (option := known.get(letters(name))) is None:
                names = ", ".join(each["Name"] for each in self._options) or "none that this server lists"
                raise Refused(f"{name!r} is not an option of {self.name}; there are: {names}.")
            if option["Name"] in options:
                raise Refused(f"{option['Name']} is given twice.")
            options[option["Name"]] = self._choice(option, value) if option["Choices"] else value
        return options

    def _choice(self, option: GameOption, typed: str) -> int | str:
        choices = {letters(note["Label"]): choice for choice, note in self.notes[option["Name"]].items()}
        spellings = {**choices, **{letters(str(choice)): choice for choice in option["Choices"]}}
        if letters(typed) not in spellings:
            listed = ", ".join(map(str, option["Choices"]))
            raise Refused(f"{option['Name']} cannot be {typed!r}; there are: {listed}.")
        return spellings[letters(typed)]

    def client_for(self, client: Client) -> GameClient:
        return client.game(self.info or self.name)
