"""What is derived from a game's declaration: its routes' parameters, and its description for clients."""

import inspect
from typing import Annotated, Any, Literal, get_args, get_origin

from fastapi import Path, Query
from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel

from croupier.api.schemas.options import described
from croupier.api.schemas.params import COMMAS, any_case
from croupier.rules.game import AnyGame
from croupier.rules.moves import DeclaredMove
from croupier.rules.tournaments.options import TournamentOptions
from croupier.wire.lobby import GameInfo, GameMove


def route_parameters(declared: DeclaredMove) -> list[inspect.Parameter]:
    """The method's parameters as FastAPI takes them. In the query they go by camelCase, as options do."""
    parameters = []
    for parameter in declared.parameters:
        annotation = parameter.annotation
        schema = TypeAdapter(annotation).json_schema()
        if _in_path(declared, parameter):
            place = Path(description=schema.get("description"), examples=_example(parameter, schema))
        else:
            place = Query(description=schema.get("description"), alias=to_camel(parameter.name))
        annotation = Annotated[annotation, place, *([any_case(words)] if (words := _words(annotation)) else [])]
        if any(each.get("type") == "array" for each in (schema, *schema.get("anyOf", ()))):
            annotation = Annotated[annotation, COMMAS]
        parameters.append(parameter.replace(annotation=annotation, kind=parameter.KEYWORD_ONLY))
    return parameters


def _example(parameter: inspect.Parameter, schema: dict[str, Any]) -> list[Any] | None:
    if parameter.name == "coins":
        return [10]
    return [schema["minimum"]] if "minimum" in schema else None


def _in_path(declared: DeclaredMove, parameter: inspect.Parameter) -> bool:
    return f"{{{parameter.name}}}" in declared.route


def _words(annotation: Any) -> list[str]:
    """The texts that a `Literal` anywhere in the type allows."""
    if get_origin(annotation) is Literal:
        return [word for word in get_args(annotation) if isinstance(word, str)]
    return [word for part in get_args(annotation) for word in _words(part)]


def _move(declared: DeclaredMove) -> GameMove:
    query = [to_camel(each.name) for each in declared.parameters if not _in_path(declared, each)]
    return {"Action": declared.action, "Route": declared.route, "Query": query, "Description": declared.description}


def game_info(game: AnyGame) -> GameInfo:
    return {
        "Name": game.name,
        "Title": game.title,
        "Description": game.description,
        "Prefix": game.route_prefix,
        "Options": described(game.options_type),
        "Moves": [_move(declared) for declared in game.moves.values()],
        "Bots": list(game.bots),
        "Page": game.page is not None,
        "Exports": game.table_formats,
        "TournamentOptions": described(TournamentOptions) if game.has_tournaments else [],
    }
