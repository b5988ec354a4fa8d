"""Checks a round's proof from its public JSON alone."""

import json
import re
from collections import Counter
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from croupier.registry import installed_games
from croupier.rules.refusal import Disproof
from croupier.wire.common import PlayerSeed

_MAX_QUOTED = 200


class NoRound(Exception):
    """The text is not a round."""


def read_round(text: bytes) -> Any:
    """From an answer of `GET /rounds/{id}`, or the round inside it, however an editor or a shell has saved it."""
    found = _read_json(text)
    if isinstance(found, dict) and found.get("status") == "error":
        raise NoRound(f"it is an error: {str(found.get('error'))[:_MAX_QUOTED]}")
    for key in ("data", "round"):
        found = found.get(key, found) if isinstance(found, dict) else found
    if isinstance(found, dict) and "rounds" in found:
        raise NoRound("it is a list of rounds; take an Id from it, and use GET /v1/rounds/{id}")
    if not isinstance(found, dict) or "Proof" not in found or not isinstance(found.get("Game"), str):
        raise NoRound("it is not an answer of GET /v1/rounds/{id}")
    if found["Game"] not in installed_games():
        raise NoRound(f"its game, {found['Game'][:_MAX_QUOTED]}, is not installed here")
    try:
        return _round_type(found["Game"]).validate_json(json.dumps(found), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise NoRound(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def verify(shown: Any, commitment: str | None = None) -> list[str]:
    """A sentence for each step that holds; raises `Disproof` at the first that does not."""
    if shown["Scripted"]:
        raise Disproof("scripted", "the sandbox chose cards or dice for this round or its shoe, so it proves nothing")
    proof = shown["Proof"]
    seen = [] if commitment is None else [_check_seen(commitment, proof["Commitment"])]
    seeds = _name_seeds(proof["PlayerSeeds"])
    try:
        return [*seen, *installed_games()[shown["Game"]].verify(shown), *seeds]
    except Disproof as disproof:
        # A shell or an editor may recode such text, and the server would take the blame.
        if disproof.step == "seeds" and not all(seed["Seed"].isascii() for seed in proof["PlayerSeeds"]):
            hint = "a seed is not ASCII, so check that the round was saved byte for byte, as curl -o does"
            raise Disproof("seeds", f"{disproof.sentence}; {hint}") from None
        raise


@cache
def _round_type(game: str) -> TypeAdapter[Any]:
    return TypeAdapter(installed_games()[game].round_type)


def _read_json(text: bytes) -> Any:
    if not text.strip():
        raise NoRound("it is empty")
    try:
        return json.loads(text, object_pairs_hook=_each_key_once, parse_float=_number)
    except UnicodeDecodeError:
        raise NoRound("it is not text in UTF-8, UTF-16 or UTF-32; save it again as UTF-8") from None
    except json.JSONDecodeError as error:
        if error.doc.startswith("HTTP/"):
            raise NoRound("it starts with HTTP headers; save the body alone, without curl's -i") from None
        raise NoRound(f"it is not JSON at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise NoRound("it holds a number too long, or nests too deep, to be read") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key twice, a person could read one value while the other is verified."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise NoRound(f"an object has the key {key[:_MAX_QUOTED]} twice")
    return found


def _number(text: str) -> int | float:
    """Some tools write 10 back as 10.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _check_seen(given: str, recorded: str) -> str:
    # jq keeps the quotes unless it is told not to.
    seen = given.strip().strip('"').lower()
    if not re.fullmatch("[0-9a-f]{64}", seen):
        raise Disproof("commitment", "the commitment given is not 64 hex digits; copy all of Fairness.Commitment")
    if seen != recorded:
        raise Disproof("commitment", "the round's commitment is not the one that was shown beforehand")
    return "The commitment is the one that was shown beforehand."


def _name_seeds(seeds: list[PlayerSeed]) -> list[str]:
    """Names each seed, since only the players know which they sent."""
    named = [f"Player {seed['PlayerId']}'s seed is {json.dumps(seed['Seed'], ensure_ascii=False)}." for seed in seeds]
    return named or ["No player's seed is mixed in, so the server alone chose this shuffle or roll."]
