"""The installed games: every package with an entry point in the group `croupier.games`."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from croupier.errors import SetupError

if TYPE_CHECKING:
    from croupier.rules.game import AnyGame

GROUP = "croupier.games"


def game_names() -> list[str]:
    """Without importing any game."""
    return sorted(entry_points(group=GROUP).names)


@cache
def installed_games() -> "Mapping[str, AnyGame]":
    """By name, in alphabetical order."""
    games: dict[str, AnyGame] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda each: each.name):
        if entry.name in games:
            raise SetupError(f"two installed packages have a game called {entry.name}; uninstall one")
        try:
            games[entry.name] = _load(entry)
        except Exception as error:
            raise SetupError(f"the game {entry.name} ({entry.value}) cannot be loaded: {error}") from error
    return games


def _load(entry: EntryPoint) -> "AnyGame":
    from croupier.rules.game import Game

    kind = entry.load()
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError("its entry point must name a subclass of croupier.plugin.Game")
    game = kind()
    if missing := [name for name in Game.__annotations__ if not hasattr(game, name)]:
        raise TypeError(f"it does not set {', '.join(missing)}")
    if game.name != entry.name or not re.fullmatch("[a-z][a-z0-9]{0,31}", game.name):
        raise ValueError("its name must be that of its entry point, in at most 32 lowercase letters and digits")
    if required := [name for name, field in game.options_type.model_fields.items() if field.is_required()]:
        raise TypeError(f"its option {required[0]} has no default")
    for declared in game.moves.values():
        declared.check()
    return game
