"""All that differs between games in the terminal. The defaults serve a game that has no table of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rich.console import RenderableType

from croupier.terminal import plain_display
from croupier.terminal.local_server import LocalServer
from croupier.terminal.moves import Vocabulary
from croupier.terminal.screen import Screen
from croupier.terminal.sentences import Tellers
from croupier.wire.lobby import ChoiceNote

Notes = Mapping[str, Mapping[str, ChoiceNote]]
"""The server's words for a game's choices, by option and then by choice."""


class LocalGame(NamedTuple):
    """A game's own questions, for people who share the keyboard. `play` takes the number of bots, if it was given."""

    play: Callable[[Screen, LocalServer, int | None], None]
    seats: int


class Kind(NamedTuple):
    """Which of a game's forms a table plays."""

    title: str
    description: str


@dataclass(frozen=True)
class GameParts:
    """Each function takes the game's own kind of view."""

    draw: Callable[[Any], RenderableType] = plain_display.draw
    draw_at: Callable[[Notes, Any], RenderableType] | None = None
    """In place of `draw`, for a table that shows some of the server's words for the game."""
    kind_of: Callable[[Notes, Mapping[str, Any]], Kind] | None = None
    """Takes a table's options."""
    tellers: Tellers = field(default_factory=dict)
    """The game's own words for its events, by type."""
    tournament_tellers: Tellers = field(default_factory=dict)
    """These go before `tellers` at a tournament's table. A game without them has no tournaments."""
    status: Callable[[Any, Callable[[str], str]], str | None] = lambda view, time_of_day: None
    """What to say in place of the turn clock. `time_of_day` formats one of the view's timestamps."""
    needs_version: Callable[[Any], bool] = lambda view: False
    """Whether a move must be refused if the table has changed since this view."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    local_game: LocalGame | None = None
