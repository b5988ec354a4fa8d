"""Prints croupier/wire/options.py: the built-in games' options as types that the client and a type checker can read."""

from collections.abc import Container
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from croupier.registry import installed_games
from croupier.rules.tournaments.options import TournamentOptions

HEAD = '''"""The options of the built-in games. Written by scripts/generate from each game's options; do not edit."""

from datetime import date
from typing import Literal, NotRequired

from typing_extensions import TypedDict
'''
# Any other option may be missing from a round that someone has saved, which must still verify.
IN_EVERY_RELEASE = {
    *("seats", "turnSeconds", "minBet", "maxBet", "betSeconds", "odds", "fieldTwelve"),
    *("decks", "hitSoft17", "payout", "surrender", "resplitAces", "penetration"),
    *("smallBlind", "bigBlind", "ante", "minBuyIn", "maxBuyIn", "autoDealSeconds"),
}
TAKEN_BY_THE_CLIENT = {"startAt": "str | date | None"}


def source(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return source(arguments[0])
    if origin in (Union, UnionType):
        return " | ".join(map(source, arguments))
    if origin is list:
        return f"list[{source(arguments[0])}]"
    if annotation is NoneType:
        return "None"
    return f"Literal{list(arguments)}".replace("'", '"') if origin is Literal else str(annotation.__name__)


def print_types(model: Any, owner: str, creator: str, always_shown: Container[str] | None = None) -> None:
    given = {field.alias: source(field.annotation) for field in model.model_fields.values()}
    optional = [name for name in given if always_shown is not None and name not in always_shown]
    shown = given | {name: f"NotRequired[{given[name]}]" for name in optional}
    given |= {name: kind for name, kind in TAKEN_BY_THE_CLIENT.items() if name in given}
    for head, about, types in (
        (f"{model.__name__}Shown(TypedDict)", f"The rules of a {owner}.", shown),
        (f"{model.__name__}(TypedDict, total=False)", f"The keywords of `{creator}`.", given),
    ):
        fields = "".join(f"    {name}: {kind}\n" for name, kind in types.items())
        print(f'\n\nclass {head}:\n    """{about}"""\n\n{fields}', end="")


def main() -> None:
    print(HEAD, end="")
    for game in installed_games().values():
        if game.is_built_in:
            print_types(game.options_type, f"{game.name} table", "create_table", IN_EVERY_RELEASE)
    print_types(TournamentOptions, "tournament", "create_tournament")


if __name__ == "__main__":
    main()
