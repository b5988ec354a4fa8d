"""Options as query parameters: how they are described, and how they are read."""

from typing import Any

from pydantic import ValidationError

from croupier.api.schemas.errors import bad_input, complaint
from croupier.rules.options import CHOICE_NOTES, OptionsT, TableOptions
from croupier.wire.lobby import GameOption


def read_options(model: type[OptionsT], query: dict[str, str], owner: str) -> OptionsT:
    """`owner` is what takes them, for a refusal."""
    given = {name: value for name, value in query.items() if name not in ("seed", "version")}
    known = [field.alias for field in model.model_fields.values()]
    for name in given:
        if name not in known:
            raise bad_input(f"Unknown option {name[:64]}; {owner} takes {', '.join(map(str, known))}")
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise bad_input(complaint(error.errors()[0])) from None


def option_parameters(model: type[TableOptions]) -> dict[str, Any]:
    """A route's `openapi_extra`."""
    return {
        "parameters": [
            {
                "name": name,
                "in": "query",
                "required": False,
                "description": schema.pop("description", ""),
                "schema": {key: value for key, value in schema.items() if key != CHOICE_NOTES},
            }
            for name, schema in _schemas(model).items()
        ]
    }


def described(model: type[TableOptions]) -> list[GameOption]:
    return [_option(name, schema) for name, schema in _schemas(model).items()]


def _schemas(model: type[TableOptions]) -> dict[str, dict[str, Any]]:
    whole, schemas = model.model_json_schema(), {}
    for field in model.model_fields.values():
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
