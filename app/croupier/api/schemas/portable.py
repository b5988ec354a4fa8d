"""Respells an OpenAPI document so that openapi-generator makes working clients of it. No schema changes its meaning."""

from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_HOLDS_DATA = ("const", "default", "discriminator", "enum", "example", "examples")


def make_portable(schemas: dict[str, Schema], operations: list[dict[str, Any]]) -> None:
    parameters = [parameter["schema"] for operation in operations for parameter in operation["parameters"]]
    for schema in _within([*schemas.values()]):
        _list_constant(schema)
    for schema in list(_within([*schemas.values(), *parameters])):
        _respell_null(schema)
        _list_union_words(schema, schemas)
    for operation in operations:
        _name_clashing_enums(operation, schemas)


def _within(schema: object) -> Iterator[Schema]:
    """Every schema in this one, outermost first."""
    if isinstance(schema, list):
        for each in schema:
            yield from _within(each)
    elif isinstance(schema, dict):
        yield schema
        for key, child in schema.items():
            if key not in _HOLDS_DATA:
                yield from _within([*child.values()] if key == "properties" else child)


def _list_constant(schema: Schema) -> None:
    """A set of one word is an enum too: some generators do not read `const`."""
    if schema.get("const") is not None:
        schema["enum"] = [schema.pop("const")]


def _respell_null(schema: Schema) -> None:
    """The generator has no type for null. Outside a union it needs another type too, and fails on an enum of null.

    That type is never sent. It is the one that such keys have elsewhere: text for `error`, and a number for a limit.
    """
    for choice in schema.get("anyOf", ()):
        if choice.get("type") == "null":
            del choice["type"]
            choice["enum"] = [None]
    if schema.get("type") == "null":
        schema.update(type=["string" if schema.get("title") == "Error" else "integer", "null"], const=None)


def _list_union_words(schema: Schema, schemas: dict[str, Schema]) -> None:
    """TypeScript merges a union's objects. The key that tells them apart would keep only the last one's words."""
    choices = schema.get("anyOf", ())
    if not choices or "properties" in schema or not all("$ref" in choice for choice in choices):
        return
    members = [schemas.get(choice["$ref"].removeprefix(_SCHEMAS), {}) for choice in choices]
    for key in members[0].get("required", ()):
        each_enum = [
            member.get("properties", {}).get(key, {}).get("enum", ()) if key in member.get("required", ()) else ()
            for member in members
        ]
        words = [*dict.fromkeys(word for enum in each_enum for word in enum)]
        if all(each_enum) and all(isinstance(word, str) for word in words):
            schema.setdefault("properties", {})[key] = {"type": "string", "enum": words}
            schema.setdefault("required", []).append(key)


def _name_clashing_enums(operation: dict[str, Any], schemas: dict[str, Schema]) -> None:
    """TypeScript would get two types called CrapsBetOnEnum: for `crapsBet`'s `on`, and for `CrapsBet`'s `On`.

    The key's is the one to be named, since Python would no longer take plain text for a parameter of a named enum.
    """
    owner = _capital(operation["operationId"])
    taken = {_capital(each["name"]) for each in operation["parameters"] if "enum" in each["schema"]}
    for key, schema in schemas.get(owner, {}).get("properties", {}).items():
        if _capital(key) in taken and "enum" in schema:
            name = f"{owner}{_capital(key)}Value"
            schemas[name] = {each: schema[each] for each in ("type", "enum") if each in schema}
            schema["$ref"] = _SCHEMAS + name


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]
