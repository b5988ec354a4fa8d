"""Every failure as one sentence, in the one error shape."""

import re
from collections.abc import Container, Mapping
from typing import Any

import fastapi
import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from croupier.api.schemas.answers import NO_STORE, Answer, Header
from croupier.api.schemas.hints import hint_for
from croupier.rules.refusal import Refusal
from croupier.service.errors import (
    Conflict,
    Forbidden,
    Gone,
    NotFound,
    TooMany,
    TryLater,
    Unauthenticated,
    Unavailable,
    game_not_installed,
)

MAX_BODY = 16 * 1024

_MAX_SENTENCE = 600
_EVENT_STREAM = "text/event-stream"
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
    "greater_than": "must be more than {gt}",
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
    Gone: 410,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def failure(status: int, code: str, sentence: str, *headers: Header) -> Answer:
    # A sentence may quote the request, which may be long or hold lone surrogates.
    text = sentence[:_MAX_SENTENCE].encode(errors="replace").decode()
    body = msgspec.json.encode({"status": "error", "error": text})
    return Answer(body, status, ((b"x-error-code", code.encode()), NO_STORE, *headers))


def refused(refusal: Refusal) -> Answer:
    headers: list[Header] = []
    if isinstance(refusal, TryLater):
        headers.append((b"retry-after", b"%d" % refusal.seconds))
    elif isinstance(refusal, Unauthenticated):
        headers.append((b"www-authenticate", b"Bearer"))
    elif isinstance(refusal, WrongMethod):
        headers.append((b"allow", refusal.allowed.encode()))
    if hint := hint_for(refusal):
        headers.append((b"x-error-hint", hint.encode()))
    status = next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 400)
    return failure(status, refusal.code, refusal.sentence, *headers)


def unknown_route(path: str, absent_games: Container[str]) -> NotFound:
    if (under := re.search(r"/v1/player/[^/]+/([^/]+)/", path.lower())) and under[1] in absent_games:
        return game_not_installed(under[1])
    if "/v1/admin/" in path.lower():
        return NotFound("unknown_route", "There is no such route; admin routes exist only with CROUPIER_ADMIN_KEY")
    if "/v1/sandbox/" in path:
        return NotFound("unknown_route", "There is no such route; sandbox routes exist only with --sandbox")
    return NotFound("unknown_route", "There is no such route; the API lies under /v1 and is described at /docs")


def no_socket_here() -> Answer:
    return refused(NotFound("unknown_route", "There is no WebSocket here; connect to /v1/socket"))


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


def body_too_large() -> TooLarge:
    return TooLarge("too_large", f"The body is larger than {MAX_BODY // 1024} KiB")


def about_body(error: HTTPException) -> Refusal | None:
    """Starlette's errors in reading a body. A dependency raises FastAPI's subclass, which is left as it is."""
    if isinstance(error, fastapi.HTTPException):
        return None
    return {400: bad_input(_NOT_JSON), 413: body_too_large()}.get(error.status_code)


def _is_event_source(request: Request) -> bool:
    route = getattr(request.scope.get("route"), "path", "")
    return route.endswith("/stream") and request.headers.get("accept") == _EVENT_STREAM


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refusal(request: Request, error: Refusal) -> Response:
        if isinstance(error, Unavailable) and _is_event_source(request):
            # It would give up for good at a 503, but comes back after a stream that ends.
            return Response(f": {error.sentence}\nretry: {error.seconds * 1000}\n\n", media_type=_EVENT_STREAM)
        return refused(error)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if isinstance(request.scope.get("route"), APIRoute) or error.status_code not in (404, 405):
            return await http_exception_handler(request, error)
        if error.status_code == 405:
            return refused(WrongMethod(request.method, "GET"))
        return refused(unknown_route(request.scope["path"], app.state.services.absent_games))


def internal_error() -> Answer:
    # uvicorn closes the connection when the exception reaches it.
    sentence = "The server failed; its log has the cause, under this X-Request-Id"
    return failure(500, "internal_error", sentence, (b"connection", b"close"))


def not_started() -> Answer:
    sentence = (
        "Croupier's lifespan is not running; an application that mounts it must run it, as docs/embedding.md shows"
    )
    return failure(500, "not_started", sentence)
