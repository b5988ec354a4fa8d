"""What all the environments do alike: dealing, masks, checks of their arguments, and rendering."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from croupier.arena.choices import find_game, read_options
from croupier.arena.table import OfflineTable
from croupier.rules.moves import Move
from croupier.wire.common import Card

Array = NDArray[Any]
Moves = Sequence[Move | None]
"""The move that each action stands for now, or None where `You.Actions` does not offer it."""

RENDER_MODES = ["ansi", "human"]
NOT_STARTED = "No episode is in play; call reset first"


class Deals:
    """Deals one round after another from a seed, as `croupier.simulate` does."""

    def __init__(self, game: str, options: Mapping[str, object], *, full: bool) -> None:
        self._game = find_game(game)
        self.options = read_options(self._game, options)
        self.names = [f"player_{seat}" for seat in range(self.options.seats if full else 1)]
        self.restart(0)

    def restart(self, seed: int) -> None:
        self.table = OfflineTable(self._game, self.options, self.names, seed)
        self._next = 0
        self.deal()

    def deal(self) -> None:
        """Goes on at the same table, with its shoe or bets, unless the last round was left unfinished."""
        self.table.start(self._next)
        self._next += 1


def mask_of(moves: Moves) -> NDArray[np.int8]:
    """Of the type that `Discrete.sample` takes."""
    return np.array([move is not None for move in moves], np.int8)


def index_of(action: Any, moves: Moves) -> int:
    """Takes NumPy's integers too."""
    with suppress(TypeError):
        if 0 <= (index := operator.index(action)) < len(moves):
            return index
    raise ValueError(f"An action is a whole number from 0 to {len(moves) - 1}, not {action!r}")


def numbers_in(given: Any) -> list[Any]:
    """One number counts as a list of one. Anything but numbers counts as none."""
    items = list(given) if isinstance(given, Iterable) else [given]
    return items if all(isinstance(item, Real) for item in items) else []


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {mode!r}")
    return mode


def rendered(text: str, mode: str | None) -> str | None:
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None


def card_text(cards: Iterable[Card]) -> str:
    ranks = [(card["Value"] if card["Art"] == "Number" else card["Art"][0], card["Symbol"][0]) for card in cards]
    return " ".join(f"{rank}{suit.lower()}" for rank, suit in ranks) or "-"
