"""What to do about a refusal whose sentence the Black Jack API fixes, and which therefore cannot say it."""

import re

from croupier.rules.refusal import Refusal

_HINTS = {
    "bad_input": (
        re.compile("(New)?Password must be at least 8 "),
        'A special character is one of ! # $ % & ? " or a space, and only a-z and A-Z count as letters',
    ),
    "table_full": (
        re.compile("There are already "),
        "Wait for a free seat, join another table, or create a new one",
    ),
    "insufficient_balance": (
        re.compile("Player cannot double down "),
        "Doubling takes a second bet as large as the first; hit or stand instead",
    ),
}


def hint_for(refusal: Refusal) -> str | None:
    if refusal.code not in _HINTS:
        return None
    opening, hint = _HINTS[refusal.code]
    return hint if opening.match(refusal.sentence) else None
