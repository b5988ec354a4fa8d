"""Reads and changes a stored table without its game. The places are those of `formats`, and never move."""

from typing import Any

import msgspec

from croupier.rules.fairness import Chance
from croupier.rules.frozen import RoundId

_CHANCE, _COMING_ROUND, _VERSION, _RENAMES = 2, 3, 4, 20
# What stands for each field from `unranked` to `renames`, where an earlier release did not store it.
_FIRST_LATER, _LATER_FIELDS = 15, (None, (), None, 0, (), 0)

_fields = msgspec.json.Decoder(list[msgspec.Raw]).decode


def coming_round(state: str) -> RoundId:
    """0 for a damaged table."""
    try:
        return msgspec.json.decode(_fields(state)[_COMING_ROUND], type=int)
    except (msgspec.DecodeError, IndexError):
        return 0


def with_chance(state: str, chance: Chance, version_step: int) -> str:
    """A damaged table stays as it is."""
    try:
        fields = _fields(state)
        version = msgspec.json.decode(fields[_VERSION], type=int)
    except (msgspec.DecodeError, IndexError):
        return state
    changed: list[object] = [*fields]
    changed[_CHANCE], changed[_VERSION] = chance, version + version_step
    return msgspec.json.encode(changed).decode()


def after_rename(fields: list[Any]) -> str:
    """The decoded table as text, with its `version` and `renames` raised."""
    changed: list[Any] = [
        *fields,
        *(_LATER_FIELDS[len(fields) - _FIRST_LATER :] if len(fields) >= _FIRST_LATER else ()),
    ]
    changed[_VERSION] += 1
    changed[_RENAMES] += 1
    return msgspec.json.encode(changed).decode()
