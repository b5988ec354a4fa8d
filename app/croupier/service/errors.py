"""Refusals that are more than a plain no. The API gives each kind its own status."""

from croupier.rules.refusal import Refusal


class Unauthenticated(Refusal):
    pass


class Forbidden(Refusal):
    pass


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    pass


class Gone(Refusal):
    pass


class TryLater(Refusal):
    def __init__(self, code: str, sentence: str, seconds: int = 1) -> None:
        super().__init__(code, sentence)
        self.seconds = seconds


class TooMany(TryLater):
    pass


class Unavailable(TryLater):
    pass


class Locked(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "unavailable",
            "The table or one of its players is locked in the database; nothing was changed, so try again shortly",
        )


def unknown(kind: str, name: object) -> NotFound:
    return NotFound(f"unknown_{kind}", f"There is no {kind} {name}")


def game_not_installed(game: str) -> NotFound:
    return NotFound(
        "game_not_installed", f"The game {game} is not installed here; its tables keep their coins until it is again"
    )


def too_busy() -> Unavailable:
    return Unavailable("unavailable", "The server has too much queued; nothing was changed, so try again shortly")


def too_slow() -> Unavailable:
    return Unavailable("unavailable", "The database is too slow to answer; nothing was changed, so try again shortly")


def storage_away() -> Unavailable:
    return Unavailable("unavailable", "The database is unavailable; nothing was changed, so try again shortly")


def outcome_unknown() -> Unavailable:
    return Unavailable(
        "outcome_unknown",
        "The database did not confirm the write, so its outcome is unknown; "
        "a retry with the same Idempotency-Key is safe",
    )
