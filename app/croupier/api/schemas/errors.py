"""Every failure as one sentence, in the one error shape."""

from collections.abc import Mapping
from typing import Any

import msgspec
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from croupier.api.schemas.answers import Answer, Header
from croupier.rules.refusal import Refusal
from croupier.service.errors import Conflict, Forbidden, NotFound, TooMany, TryLater, Unauthenticated, Unavailable

_MAX_SENTENCE = 600
_NOT_JSON = "The body must be a JSON object, in UTF-8"
_COMPLAINTS = {
    "missing": "is required",
    "extra_forbidden": "is not known here",
    "string_type": "must be text",
    "string_unicode": "must be valid Unicode, with no lone surrogates",
    "string_too_short": "must be at least {min_length} characters long",
    "string_too_long": "must be at most {max_length} characters long",
    "too_short": "must have at least {min_length} entries",
    "too_long": "must have at most {max_length} entries",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "literal_error": "must be {expected}",
    "bool_parsing": "must be true or false",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "finite_number": "must be a finite number",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "value_error": "{error}",
}


class TooLarge(Refusal):
    pass


class WrongMethod(Refusal):
    def __init__(self, method: str, allowed: str) -> None:
        super().__init__("wrong_method", f"This route takes {allowed}, not {method}")
        self.allowed = allowed


_STATUSES: dict[type[Refusal], int] = {
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    WrongMethod: 405,
    Conflict: 409,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def failure(status: int, code: str, sentence: str, *headers: Header) -> Answer:
    # A sentence may quote the request, which may be long or hold lone surrogates.
    text = sentence[:_MAX_SENTENCE].encode(errors="replace").decode()
    body = msgspec.json.encode({"status": "error", "error": text})
    return Answer(body, status, ((b"x-error-code", code.encode()), *headers))


def refused(refusal: Refusal) -> Answer:
    headers: list[Header] = []
    if isinstance(refusal, TryLater):
        headers.append((b"retry-after", b"%d" % refusal.seconds))
    elif isinstance(refusal, Unauthenticated):
        headers.append((b"www-authenticate", b"Bearer"))
    elif isinstance(refusal, WrongMethod):
        headers.append((b"allow", refusal.allowed.encode()))
    return failure(_STATUSES.get(type(refusal), 400), refusal.code, refusal.sentence, *headers)


def unknown_route(path: str = "") -> NotFound:
    if path.startswith("/v1/sandbox/"):
        return NotFound("unknown_route", "There is no such route; sandbox routes exist only with --sandbox")
    return NotFound("unknown_route", "There is no such route; the API lies under /v1 and is described at /docs")


def complaint(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence. It never quotes the value, which may be a password."""
    kind, place = error["type"], [part for part in error["loc"] if part not in ("body", "query", "path", "header")]
    if kind == "json_invalid":
        return f"{_NOT_JSON}; it stops being JSON at character {place[0] + 1}"
    if kind in ("model_attributes_type", "model_type") or (kind == "missing" and not place):
        return _NOT_JSON
    name = "".join(f"[{part}]" if isinstance(part, int) else part for part in place)
    details = {key: f"{value:.15g}" if type(value) is float else value for key, value in error.get("ctx", {}).items()}
    if kind == "string_too_short" and details["min_length"] == 1:
        return f"{name} must not be empty"
    what = _COMPLAINTS[kind].format(**details) if kind in _COMPLAINTS else f"is wrong: {error['msg']}"
    return f"{name} {what}".strip()


def bad_input(sentence: str) -> Refusal:
    return Refusal("bad_input", sentence)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refusal(_: Request, error: Refusal) -> Answer:
        return refused(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Answer:
        return refused(bad_input(complaint(error.errors()[0])))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Answer:
        if error.status_code == 405:
            return refused(WrongMethod(request.method, "GET"))
        return refused(bad_input(_NOT_JSON) if error.status_code == 400 else unknown_route())

    @app.exception_handler(Exception)
    async def fault(_request: Request, _error: Exception) -> Answer:
        return internal_error()


def internal_error() -> Answer:
    return failure(500, "internal_error", "The server failed; its log has the cause, under this X-Request-Id")
