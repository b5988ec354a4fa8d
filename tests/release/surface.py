"""Lists what the installed Croupier offers to Python programs and on the command line, one fact a line.

At a release, `python tests/release/surface.py > tests/release/<commit>/surface.txt` records it.
"""

import enum
import inspect
import typing
from importlib import import_module
from importlib.metadata import entry_points

import typer

import croupier

REQUIRED = " is required"


def _arguments(name, function):
    yield f"{name}()"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{name}({parameter.kind.description})"
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name}(argument {place} is {parameter.name})"
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name}({parameter.name}=)"
        if parameter.default is parameter.empty:
            yield f"{name}() {parameter.name}{REQUIRED}"


def _members(name, client):
    for key in dir(client):
        if not key.startswith("_"):
            member = getattr(client, key)
            yield f"{name}.{key}"
            if callable(member):
                yield from _arguments(f"{name}.{key}", member)
            elif type(member).__module__.partition(".")[0] in ("app", "croupier"):
                yield from _members(f"{name}.{key}", member)


def python():
    for name in croupier.__all__:
        thing = getattr(croupier, name)
        yield f"croupier.{name}"
        if name in ("Client", "AsyncClient"):
            yield from _arguments(name, thing)
            yield from _members(name, thing(session={"Id": 1, "Token": ""}))
        elif inspect.isclass(thing) and issubclass(thing, Exception):
            yield from _arguments(name, thing)
            yield from (f"{name}.{key}" for key in vars(thing("")))
            yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:])
        elif inspect.isfunction(thing):
            yield from _arguments(name, thing)
        else:
            yield from (f"{name}[{key}]" for key in getattr(thing, "__required_keys__", ()))
            yield from (f"{name}[{key}]" for key in getattr(thing, "__optional_keys__", ()))
            yield from (f"{name} may be {getattr(each, '__name__', each)}" for each in typing.get_args(thing))


def _choices(kind):
    if typing.get_origin(kind) is typing.Literal:
        return typing.get_args(kind)
    return [each.value for each in kind] if isinstance(kind, enum.EnumType) else []


def command_line():
    module = entry_points(group="console_scripts")["croupier"].module
    group = typer.main.get_command(import_module(module).cli)
    for name, command in {"": group, **group.commands}.items():
        name = f"$ croupier {name}".strip()
        yield f"{name}()"
        for place, parameter in enumerate(command.params):
            flags = [flag for flag in parameter.opts if flag.startswith("-")] or [f"argument {place}"]
            yield from (f"{name} {flag}" for flag in flags)
            yield from (f"{name} {flags[0]} may be {each}" for each in _choices(parameter.type_descriptor.annotation))
            if parameter.required:
                yield f"{name}() {flags[0]}{REQUIRED}"
    for name, field in import_module(module.replace("cli", "settings")).Settings.model_fields.items():
        yield f"CROUPIER_{name.upper()} is {field.default!r} by default"


def facts():
    return {*python(), *command_line()}


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
