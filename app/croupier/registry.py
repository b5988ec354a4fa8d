"""The installed games: every package with an entry point in the group `croupier.games`."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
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
            cause = " ".join(line.strip() for line in str(error).splitlines()[:3])
            raise SetupError(f"the game {entry.name} ({entry.value}) cannot be loaded: {cause}") from error
    return games


def _load(entry: EntryPoint) -> "AnyGame":
    from croupier.rules import declaration
    from croupier.rules.game import Game

    kind = entry.load()
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError("its entry point must name a subclass of croupier.plugin.Game")
    game = kind()
    if getattr(game, "name", entry.name) != entry.name:
        raise ValueError("its name must be that of its entry point")
    if not game.is_built_in:
        declaration.check(game)
    if game.page and not (len(game.page) == 2 and (files(game.page[0]) / game.page[1] / "index.js").is_file()):
        raise ValueError("its page must be a package, and a folder in it that holds an index.js")
    return game
