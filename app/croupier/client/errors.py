"""What a call can raise. The class follows the server's error code, else its HTTP status."""

from contextlib import suppress

import httpx


class CroupierError(Exception):
    """The message is the server's sentence. `status` is None when no answer came.

    `hint` says what to do where the sentence does not, and is otherwise None.
    """

    def __init__(
        self, message: str, code: str = "", status: int | None = None, retry_after: float = 0, hint: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
        self.retry_after = retry_after
        self.hint = hint
        if hint:
            # So that a traceback shows it.
            self.add_note(hint)


class Refused(CroupierError):
    """Bad input or an illegal move. Nothing has changed."""


class NameTaken(Refused):
    """Someone has registered this username."""


class NoSeat(Refused):
    """The player is at no table of this game."""


class TableFull(Refused):
    """Every seat is taken."""


class StaleVersion(Refused):
    """The table has moved on from the `version` that was sent."""


class Unauthorized(CroupierError):
    """No login, a wrong password, or a token that has expired or been revoked."""


class Forbidden(CroupierError):
    """Only another player may do this."""


class NotFound(CroupierError):
    """No such player, table, round or route."""


class EventsExpired(CroupierError):
    """The table does not have the events that follow this `Seq`. Get the view again, and go on from its `Seq`."""


class RateLimited(CroupierError):
    """Too many requests. Try again in `retry_after` seconds."""


class Unavailable(CroupierError):
    """The server was out of reach or could not serve. Nothing has changed."""


class OutcomeUnknown(Unavailable):
    """Unlike other `Unavailable` errors, the request may have taken effect: look before repeating it."""


_BY_CODE: dict[str, type[CroupierError]] = {
    "name_taken": NameTaken,
    "no_seat": NoSeat,
    "table_full": TableFull,
    "stale_version": StaleVersion,
    "events_expired": EventsExpired,
    "outcome_unknown": OutcomeUnknown,
}
_BY_STATUS: dict[int, type[CroupierError]] = {
    400: Refused,
    401: Unauthorized,
    403: Forbidden,
    404: NotFound,
    409: Refused,
    413: Refused,
    429: RateLimited,
    # A proxy that loses the server cannot tell how far the request got.
    502: OutcomeUnknown,
    503: Unavailable,
    504: OutcomeUnknown,
}


def from_answer(response: httpx.Response) -> CroupierError:
    status, code = response.status_code, response.headers.get("X-Error-Code", "")
    message, retry_after = f"{response.url.netloc.decode()} answered {status}, but not as a Croupier server does", 0
    with suppress(ValueError, KeyError, TypeError):
        message = str(response.json()["error"])
    with suppress(ValueError):
        retry_after = int(response.headers.get("Retry-After", ""))
    kind = _BY_CODE.get(code) or _BY_STATUS.get(status, CroupierError)
    return kind(message, code, status, retry_after, response.headers.get("X-Error-Hint"))


def from_network_error(error: httpx.RequestError) -> Unavailable:
    server, cause = error.request.url.netloc.decode(), str(error) or type(error).__name__
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout):
        return Unavailable(f"Cannot reach {server}: {cause}", "unreachable")
    return OutcomeUnknown(f"No answer from {server}: {cause}", "no_answer")
