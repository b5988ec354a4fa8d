"""Queues the sandbox's script at a table."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from pydantic import ValidationError

from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal

_MAX_SCRIPTS = 10_000


def scripted(game: AnyGame, table: AnyTable, key: str, entries: Sequence[Any]) -> AnyTable:
    wanted, plays = game.script, f"Table {table.id} plays {game.name}"
    if wanted is None or wanted.key != key:
        raise Refusal("bad_script", f"{plays}; its script takes {wanted.key if wanted else 'nothing'}")
    try:
        scripts = wanted.scripts(entries)
    except ValidationError as error:
        why = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refusal("bad_script", f"{plays}, which has no such {key}: {why}") from None
    for script in scripts:
        game.check_script(table.options, script)
    queued = (*(table.scripts if wanted.queued else ()), *scripts)
    if len(queued) > _MAX_SCRIPTS:
        raise Refusal("bad_script", f"A table holds at most {_MAX_SCRIPTS} scripted rounds")
    return replace(table, scripts=queued)
