"""Checks a round's proof from its public JSON alone."""

import json
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.rules.refusal import Disproof
from app.service.games import GAMES


class NoRound(Exception):
    """The text is not a round."""


def read_round(text: bytes) -> Any:
    """From an answer of `GET /rounds/{id}`, or the round inside it, however an editor or a shell has saved it."""
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        raise NoRound("it is not JSON") from None
    if isinstance(found, dict) and found.get("status") == "error":
        raise NoRound(f"it is an error: {found.get('error')}")
    for key in ("data", "round"):
        found = found.get(key, found) if isinstance(found, dict) else found
    if not isinstance(found, dict) or "Proof" not in found or str(found.get("Game")) not in GAMES:
        raise NoRound("it is not an answer of GET /v1/rounds/{id}")
    game = GAMES[found["Game"]]
    try:
        return TypeAdapter(game.round_type).validate_json(json.dumps(found), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise NoRound(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def verify(shown: Any, commitment: str | None = None) -> list[str]:
    """A sentence for each step that holds; raises `Disproof` at the first that does not."""
    if commitment is not None and commitment.strip().lower() != shown["Proof"]["Commitment"]:
        raise Disproof("commitment", "the round's commitment is not the one that was shown beforehand")
    steps = GAMES[shown["Game"]].verify(shown)
    return steps if commitment is None else ["The commitment is the one that was shown beforehand.", *steps]
