"""The error codes that routes share, and the status of each code, for the OpenAPI document."""

from collections.abc import Iterable

UNDECLARED = "*"
"""Stands for the codes of a game that does not declare them."""

ANY_ROUTE = {"bad_input": 400, "too_large": 413, "internal_error": 500, "not_started": 500}
WRITES = ("outcome_unknown",)
TAKES_TOKEN = ("bad_token", "rate_limited")
FOR_PLAYER = ("login_required", "forbidden", "banned", "unknown_player")
FOR_ADMIN = ("login_required", "forbidden")
KEYED = ("key_reused", *WRITES)
NAMES_TABLE = ("unknown_table", "game_not_installed")
NAMES_ROUND = ("unknown_round", "game_not_installed")

_STATUSES = {
    **ANY_ROUTE,
    **dict.fromkeys(("login_required", "bad_token", "bad_credentials"), 401),
    **dict.fromkeys(("forbidden", "not_creator", "not_host", "muted", "banned_from_table"), 403),
    **dict.fromkeys(("banned", "registration_closed", "refill_off"), 403),
    **dict.fromkeys(("unknown_player", "unknown_table", "unknown_round", "game_not_installed"), 404),
    "unknown_tournament": 404,
    **dict.fromkeys(("stale_version", "key_reused"), 409),
    "events_expired": 410,
    "rate_limited": 429,
    **dict.fromkeys(("unavailable", "outcome_unknown"), 503),
}


def by_status(codes: Iterable[str]) -> dict[str, list[str]]:
    """Any other code is a plain refusal's, and comes with 400."""
    grouped: dict[str, list[str]] = {}
    for status, code in sorted({(_STATUSES.get(code, 400), code) for code in codes}):
        grouped.setdefault(str(status), []).append(code)
    return grouped
