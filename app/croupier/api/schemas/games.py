"""What is derived from a game's declaration: its routes' parameters, and its description for clients."""

import inspect
from typing import Annotated, Any, Literal, get_args, get_origin

from fastapi import Path, Query
from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel

from croupier.api.schemas.params import COMMAS, any_case
from croupier.rules.game import AnyGame
from croupier.rules.moves import DeclaredMove
from croupier.rules.options import CHOICE_NOTES
from croupier.wire.lobby import GameInfo, GameMove, GameOption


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


def option_schemas(game: AnyGame) -> dict[str, dict[str, Any]]:
    whole, schemas = game.options_type.model_json_schema(), {}
    for field in game.options_type.model_fields.values():
        schema = whole["properties"][field.alias]
        # An enum's schema lies apart, where a parameter could not refer to it.
        apart = whole["$defs"][schema.pop("$ref").rpartition("/")[2]] if "$ref" in schema else {}
        schemas[str(field.alias)] = apart | {"title": field.title or field.alias} | schema
    return schemas


def _option(name: str, schema: dict[str, Any]) -> GameOption:
    kind = schema.get("type")
    return {
        "Name": name,
        "Label": schema.get("title", name),
        "Description": schema.get("description", ""),
        "Type": kind if kind in ("boolean", "integer", "number") else "string",
        "Default": schema.get("default"),
        "Min": schema.get("minimum"),
        "Max": schema.get("maximum"),
        "Choices": schema.get("enum", []),
        "ChoiceNotes": schema.get(CHOICE_NOTES, []),
    }


def _move(declared: DeclaredMove) -> GameMove:
    query = [to_camel(each.name) for each in declared.parameters if not _in_path(declared, each)]
    return {"Action": declared.action, "Route": declared.route, "Query": query, "Description": declared.description}


def game_info(game: AnyGame) -> GameInfo:
    return {
        "Name": game.name,
        "Title": game.title,
        "Description": game.description,
        "Prefix": game.route_prefix,
        "Options": [_option(name, schema) for name, schema in option_schemas(game).items()],
        "Moves": [_move(declared) for declared in game.moves.values()],
        "Bots": list(game.bots),
        "Page": game.page is not None,
        "Exports": game.table_formats,
    }
