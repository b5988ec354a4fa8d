"""Secrets that follow from a seed, for simulations and the sandbox. Whoever knows the seed knows every card."""

from hashlib import sha512
from typing import cast

from croupier.rules.fairness import Chance
from croupier.wire.common import BaseRound

# Too long for a real commitment to begin with it by chance.
_MARK = "5eeded" * 4
_DIGITS = 64
_NUMBER_DIGITS = 16
_MAX_LENGTH = 200


def read_seed(typed: object) -> int | str:
    """`7`, `"7"` and `" 007"` are one seed. Raises `ValueError`."""
    text = str(typed).strip() if type(typed) in (int, str) else ""
    if not (0 < len(text) <= _MAX_LENGTH and text.isprintable()):
        raise ValueError(f"a seed is a whole number, or a text of 1 to {_MAX_LENGTH} characters")
    try:
        return int(text)
    except ValueError:
        return text


def chance(seed: int | str, table_id: int, number: int) -> Chance:
    """A table's shuffle or roll with that number, from 0.

    Nothing can prove such a round fair, so its commitment binds nothing, and only marks it as seeded.
    """
    hashed = sha512(f"croupier/seeded/{table_id}/{number}/{seed}".encode()).hexdigest()
    secret = f"{hashed[: _DIGITS - _NUMBER_DIGITS]}{number:0{_NUMBER_DIGITS}x}"
    return Chance(secret, _MARK + hashed[_DIGITS + len(_MARK) :])


def chance_after(seed: int | str, table_id: int, last: Chance | None) -> Chance:
    """Each secret ends in its number, so there is no counter that a refused or repeated command could move."""
    return chance(seed, table_id, 0 if last is None else int(last.secret[-_NUMBER_DIGITS:], 16) + 1)


def is_seeded(commitment: str) -> bool:
    return commitment.startswith(_MARK)


def marked(shown: BaseRound) -> BaseRound:
    """A game's view of a round, which is `Scripted` if it came from a seed."""
    proof = shown.get("Proof")
    if isinstance(proof, dict) and is_seeded(str(proof.get("Commitment"))):
        return cast(BaseRound, {**shown, "Scripted": True})
    return shown
