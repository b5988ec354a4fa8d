"""Reads the game, options and house styles that a person names. Each mistake is a `ValueError` of one line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from croupier.errors import as_reason
from croupier.registry import installed_games
from croupier.rules.game import AnyGame
from croupier.rules.options import TableOptions


@dataclass(frozen=True)
class HouseStyle:
    """One of `Game.bots`. It has no state: `OfflineTable.house_move` plays it."""

    name: str


def plain(name: object) -> str:
    """`allIn`, `ALL_IN` and `all-in` are one name."""
    return str(name).strip().lower().replace("_", "").replace("-", "").replace(" ", "")


def _one_of(names: Iterable[str], typed: object, kind: str) -> str:
    known = {plain(name): name for name in names}
    if plain(typed) not in known:
        raise ValueError(f"{typed!r} is not {kind}; there are: {', '.join(known.values()) or 'none'}")
    return known[plain(typed)]


def find_game(name: str) -> AnyGame:
    games = installed_games()
    return games[_one_of(games, name, "an installed game")]


def find_style(game: AnyGame, typed: str) -> HouseStyle:
    """Takes `house:caller` or `caller`."""
    prefix, _, rest = typed.partition(":")
    return HouseStyle(_one_of(game.bots, rest if plain(prefix) == "house" else typed, f"a house style of {game.name}"))


def read_options(game: AnyGame, typed: Mapping[str, object], players: int = 1) -> TableOptions:
    """Takes `bigBlind` or `big_blind`, and values as text too. `seats` grows to hold `players`, unless it is given."""
    given = _named(game, typed)
    more_seats = "seats" not in given and players > game.options_type.model_fields["seats"].default
    seats = {"seats": players} if more_seats else {}
    try:
        options: TableOptions = game.options_type.model_validate({**given, **seats, **game.offline_options})
    except ValidationError as error:
        if more_seats and error.errors()[0]["loc"] == ("seats",):
            raise ValueError(f"a {game.name} table cannot seat {players} bots") from None
        raise _in_one_line(error) from None
    return options


def read_live_options(game: AnyGame, typed: Mapping[str, object]) -> dict[str, Any]:
    """Only those that were given, as a view would show them."""
    given = _named(game, typed)
    try:
        shown = game.options_type.model_validate(given).shown
    except ValidationError as error:
        raise _in_one_line(error) from None
    return {name: shown[name] for name in given}


def _named(game: AnyGame, typed: Mapping[str, object]) -> dict[str, object]:
    names = _fields(game)
    given = {_one_of(names, name, f"an option of {game.name}"): value for name, value in typed.items()}
    if len(given) < len(typed):
        raise ValueError("an option is given twice, in two spellings")
    return {name: _spelt(game, name, value) for name, value in given.items()}


def _spelt(game: AnyGame, option: str, typed: object) -> object:
    """`short-deck` is the choice `shortDeck`."""
    choices = get_args(_fields(game)[option].annotation)
    return next((each for each in choices if isinstance(each, str) and plain(each) == plain(typed)), typed)


def _in_one_line(error: ValidationError) -> ValueError:
    first = error.errors()[0]
    reason = as_reason(first["msg"])
    return ValueError(f"{first['loc'][0]} cannot be {first['input']!r}: {reason}" if first["loc"] else reason)


def options_in(game: AnyGame, view: Mapping[str, Any]) -> TableOptions:
    """Those of a live table, without any that only a newer server knows."""
    known = _fields(game)
    options: TableOptions = game.options_type.model_validate(
        {name: value for name, value in view["Options"].items() if name in known}
    )
    return options


def _fields(game: AnyGame) -> dict[str, FieldInfo]:
    """By their names on the wire."""
    return {field.alias or name: field for name, field in game.options_type.model_fields.items()}
