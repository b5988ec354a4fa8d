"""Secrets that follow from a seed, for simulations and the sandbox. Whoever knows the seed knows every card."""

from croupier.rules.fairness import digest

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


def secret(seed: int | str, table_id: int, number: int) -> str:
    """Of a table's shuffle or roll with that number, from 0. It looks like any other secret."""
    return f"{digest('croupier/seeded', seed, table_id, number)[:-_NUMBER_DIGITS]}{number:0{_NUMBER_DIGITS}x}"


def secret_after(seed: int | str, table_id: int, last: str | None) -> str:
    """Each secret ends in its number, so there is no counter that a refused or repeated command could move."""
    return secret(seed, table_id, 0 if last is None else int(last[-_NUMBER_DIGITS:], 16) + 1)
