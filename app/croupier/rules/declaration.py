"""Finds the mistakes in a game's declaration as it is loaded, before any player meets them."""

import inspect
import re
from collections import Counter

import msgspec
from pydantic import TypeAdapter

from croupier.rules import statistics
from croupier.rules.game import JSON_LINES, AnyGame, Figure, Game, Viewer
from croupier.rules.moves import DeclaredMove
from croupier.rules.refusal import Refusal
from croupier.rules.simulator import Simulator

_COMMON_ROUTES = {"createTable", "join", "leave", "refresh", "stream", "addBot", "removeBot"}
_COMMON_PARAMETERS = {"playerid", "tableid", "table", "seed", "version", "request"}
_VIEW_KEYS = {"Game", "Options", "Phase", "Finished", "Players", "You"}
_ROUND_KEYS = {"Game", "Options", "Scripted", "Proof"}


def check(game: AnyGame) -> None:
    """Raises an exception whose text is for the game's author."""
    if missing := [name for name in Game.__annotations__ if not hasattr(game, name)]:
        raise TypeError(f"it does not set {', '.join(missing)}")
    if not re.fullmatch("[a-z][a-z0-9]{0,31}", game.name):
        raise ValueError("its name must be at most 32 lowercase letters and digits")
    for name, field in game.options_type.model_fields.items():
        if field.is_required():
            raise TypeError(f"its option {name} has no default")
        if name in _COMMON_PARAMETERS:
            raise ValueError(f"an option cannot use the name {name}, which all games share")
    for declared in game.moves.values():
        _check_move(declared)
    for name in {"also", "code"} & inspect.signature(game.sit).parameters.keys():
        raise ValueError(f"sit cannot use the name {name}, which every join has")
    for name in set(game.opening_moves or ()) - game.moves.keys():
        raise ValueError(f"its opening move {name} is not one of its moves")
    for name, export in game.table_exports.items():
        if name == JSON_LINES or not all(re.fullmatch("[a-z0-9]{1,32}", word) for word in (name, export.extension)):
            raise ValueError(f"the table export {name} needs its own name and an extension, in a-z and 0-9")
    table = play_example(game)
    _check_types(game, table)
    _check_statistics(game, table)


def _check_move(declared: DeclaredMove) -> None:
    route, parameters = declared.route, declared.parameters
    if not re.fullmatch(r"[a-z]\w*(/{\w+})*", route, re.ASCII):
        raise ValueError(f"the route {route} must be a name and then any parameters, as bet/{{coins}} is")
    typed = {each.name for each in parameters if each.annotation is not each.empty}
    if missing := sorted({*re.findall(r"{(\w+)}", route), *(each.name for each in parameters)} - typed):
        raise TypeError(f"the method of {route} needs a parameter {missing[0]} with a type")
    if taken := sorted(typed & _COMMON_PARAMETERS | {declared.action} & _COMMON_ROUTES):
        raise ValueError(f"{route} cannot use the name {taken[0]}, which all games share")


def _check_types(game: AnyGame, table: Simulator) -> None:
    for kind, keys, samples in (
        (
            game.view_type,
            _VIEW_KEYS,
            [game.view(table.table, viewer, 0) for viewer in (None, Viewer(1, table.balances[1]))],
        ),
        (game.round_type, _ROUND_KEYS, [table.round_view(each) for each in table.rounds]),
    ):
        if missing := sorted(keys - kind.__annotations__.keys()):
            raise TypeError(f"{kind.__name__} has no {missing[0]}")
        adapter = TypeAdapter(kind)
        for sample in samples:
            adapter.validate_json(msgspec.json.encode(sample), strict=True)


def _check_statistics(game: AnyGame, table: Simulator) -> None:
    sums: Counter[str] = Counter()
    # Rounds that were played before the game counted anything leave its sums at zero.
    figures = [*game.figures(sums)]
    for finished in table.rounds:
        for player, win in statistics.wins(finished.results).items():
            counted = game.counters(table.table.options, finished.record, player)
            for name, amount in counted.items():
                if name in (statistics.ROUNDS, statistics.WIN):
                    raise ValueError(f"a counter cannot use the name {name}, which all games share")
                if not (isinstance(name, str) and type(amount) is int):
                    raise TypeError(f"its counter {name} must have a text as its name and a whole number as its amount")
            sums.update(statistics.with_common(counted, win))
    if not all(isinstance(each, Figure) for each in (*figures, *game.figures(sums))):
        raise TypeError("each of its figures must be a Figure")


def play_example(game: AnyGame) -> Simulator:
    table = Simulator(game)
    table.now = 1_800_000_000_000
    try:
        for player in sorted({1, *(mover for mover, _ in game.example)}):
            table.sit(player, 1000)
        for player, move in game.example:
            table.move(player, move.action, **move.arguments)
    except Refusal as refusal:
        raise ValueError(f"a player with 1000 coins cannot sit down and play its example: {refusal}") from None
    return table
