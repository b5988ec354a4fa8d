"""Turns what a bot returns into a checked `Move`, for offline and live play alike."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from croupier.arena.choices import plain
from croupier.errors import as_reason
from croupier.rules.game import AnyGame
from croupier.rules.moves import DeclaredMove, Move
from croupier.rules.refusal import Refusal

Decision = str | Sequence[Any] | Mapping[str, Any] | None
"""`"call"`, `("raise", 20)`, `{"Action": "bet", "Coins": 6, "On": "place", "Number": 6}`, or None for no move."""

Decide = Callable[[Any], Decision]
"""A bot. It takes the API's JSON view."""

# An entry of `You.Actions` has these, and a bot may return the entry with `Coins` added.
_LIMITS = ("min", "max", "numbers")


def read_move(game: AnyGame, decision: object) -> Move | None:
    """Takes a `Decision`, with names and keys in any letter case, or a `Move`. Never change the result: it is shared.

    Raises `Refusal` if it is no move of the game. Whether the move is open now is for the table to say.
    """
    if decision is None:
        return None
    if isinstance(decision, str):
        return _named(game, decision)
    if isinstance(decision, Move):
        return _checked(game, decision.action, {plain(key): each for key, each in decision.arguments.items()})
    if isinstance(decision, Mapping):
        keys = {plain(key): each for key, each in decision.items()}
        if isinstance(action := keys.pop("action", None), str) and len(keys) + 1 == len(decision):
            return _checked(game, action, keys)
    elif isinstance(decision, tuple | list) and len(decision) in (1, 2) and isinstance(decision[0], str):
        return _checked(game, decision[0], {"coins": decision[1]} if len(decision) == 2 else {})
    forms = 'a name, a name and coins, a dict with "Action", or None'
    raise Refusal("bad_move", f"A bot returns {forms}, not {reprlib.repr(decision)}")


@lru_cache(maxsize=256)
def _named(game: AnyGame, action: str) -> Move:
    return _checked(game, action, {})


@lru_cache(maxsize=256)
def _declared(game: AnyGame, action: str) -> DeclaredMove:
    for name, declared in game.moves.items():
        if plain(name) == plain(action):
            return declared
    raise Refusal("unknown_move", f"The moves of {game.name} are {', '.join(game.moves)}, not {reprlib.repr(action)}")


def _checked(game: AnyGame, action: str, keys: dict[str, Any]) -> Move:
    declared, arguments = _declared(game, action), {}
    for parameter in declared.parameters:
        name = parameter.name
        if (value := keys.pop(plain(name), None)) is not None:
            try:
                arguments[name] = declared.checked_argument(name, _respelled(value, parameter.annotation))
            except ValidationError as error:
                why = as_reason(error.errors()[0]["msg"])
                raise Refusal("bad_move", f"The {name} of {action} cannot be {reprlib.repr(value)}: {why}") from None
        elif parameter.default is parameter.empty:
            raise Refusal("bad_move", f"The move {declared.action} needs its {name}")
    for key, value in keys.items():
        # The rules fix the coins of a move such as `call`, so a bot that names them changes nothing.
        if value is not None and key not in (*_LIMITS, "coins"):
            raise Refusal("bad_move", f"The move {declared.action} takes no {reprlib.repr(key)}")
    return Move(declared.action, **arguments)


def _respelled(value: object, annotation: object) -> object:
    """`DONT_PASS` is the choice `dontPass`."""
    if not isinstance(value, str):
        return value
    if get_origin(annotation) is Literal:
        return next((choice for choice in get_args(annotation) if plain(choice) == plain(value)), value)
    for part in get_args(annotation):
        value = _respelled(value, part)
    return value
