"""The first to see every request, and the last to see its answer."""

import asyncio
import itertools
import re
import time
from collections.abc import Callable
from functools import cache
from urllib.parse import parse_qsl, urlencode

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api import errors
from app.api.answers import Answer, Header
from app.api.cors import Cors, preflight
from app.api.limits import Limits
from app.api.routing import Match, Route, Routes
from app.api.visit import Visit
from app.rules.refusal import Refusal
from app.rules.views import timestamp
from app.service import telemetry
from app.service.casino import Casino
from app.service.telemetry import log

MAX_BODY = 16 * 1024
_BODY_SECONDS = 20
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
_NO_STORE = (b"cache-control", b"no-store")


@cache
def _timer(route: str, status: int) -> Callable[[float], None]:
    return telemetry.REQUESTS.labels(route, status).observe


class Front:
    """Takes input as people send it, and gives every answer its common headers, its metric and its line in the log."""

    def __init__(self, app: ASGIApp, routes: Routes, casino: Casino) -> None:
        self._app = app
        self._routes = routes
        self._casino = casino
        self._limits = Limits(enabled=casino.settings.limited)
        self._cors = Cors(casino.settings.cors_origins)
        self._logs_polls = casino.settings.log_level == "debug"
        self._request_ids = map((casino.writer.name.encode() + b"-%x").__mod__, itertools.count(1))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        headers = dict(scope["headers"])
        visit = Visit(self._casino, self._limits, (scope["client"] or ("",))[0], headers)
        request_id = headers.get(b"x-request-id")
        if request_id is None or not _REQUEST_ID.fullmatch(request_id):
            request_id = next(self._request_ids)
        method, route, answered = scope["method"], None, False

        async def send_stamped(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, own = True, message["headers"]
                self._note(visit, request_id, method, route, message["status"], own, time.perf_counter() - started)
                message["headers"] = self._stamp(visit, request_id, route, message["status"], own)
            await send(message)

        try:
            response: Response | None = None
            if method == "OPTIONS":
                response = preflight(headers)
            elif match := self._routes.match(scope["raw_path"]):
                route = match.route
                _admit(visit, scope, match)
                if method == "POST":
                    receive = await _read_body(receive)
                if (
                    route.express
                    and match.arguments is not None
                    and (call := route.express.call(visit, match.arguments))
                ):
                    response = await call
                else:
                    _respell(scope, visit, route)
            elif scope["path"].lower().startswith("/v1"):
                raise errors.unknown_route()
            if type(response) is not Answer:
                await (response or self._app)(scope, receive, send_stamped)
                return
        except Refusal as refusal:
            response = errors.refused(refusal)
        except Exception:
            log.exception("request_failed", id=request_id.decode())
            response = errors.internal_error()
        if not answered:
            assert response is not None
            status, own = response.status_code, response.raw_headers
            self._note(visit, request_id, method, route, status, own, time.perf_counter() - started)
            stamped = self._stamp(visit, request_id, route, status, own)
            await send({"type": "http.response.start", "status": status, "headers": stamped})
            await send({"type": "http.response.body", "body": response.body})

    def _stamp(
        self, visit: Visit, request_id: bytes, route: Route | None, status: int, own: list[Header]
    ) -> list[Header]:
        headers = [
            *own,
            (b"x-request-id", request_id),
            (b"x-server-time", timestamp(self._casino.clock.time_of_day()).encode()),
            *self._cors.headers(visit.headers.get(b"origin")),
        ]
        if (route or status >= 400) and _NO_STORE not in own:
            headers.append(_NO_STORE)
        return headers

    def _note(
        self,
        visit: Visit,
        request_id: bytes,
        method: str,
        route: Route | None,
        status: int,
        headers: list[Header],
        seconds: float,
    ) -> None:
        # The template, never the path or query: those hold names and seeds.
        template = route.template if route else "other"
        _timer(template, status)(seconds)
        if status >= 400 or self._logs_polls or (route and not route.is_poll):
            log.info(
                "request",
                id=request_id.decode(),
                method=method,
                route=template,
                status=status,
                code=dict(headers).get(b"x-error-code", b"").decode() if status >= 400 else None,
                player=visit.player,
                ms=round(seconds * 1000, 1),
            )


def _admit(visit: Visit, scope: Scope, match: Match) -> None:
    """Refuses what must never act, and notes the request in one spelling."""
    route, headers = match.route, visit.headers
    if scope["method"] not in route.methods:
        raise errors.WrongMethod(scope["method"], ", ".join(route.methods))
    purpose = headers.get(b"sec-purpose") or headers.get(b"purpose")
    if purpose and route.acts_for_player and b"prefetch" in purpose.lower():
        raise Refusal("prefetch", "A browser's prefetch never acts; send the request itself")
    if b"content-length" in headers and int(headers[b"content-length"]) > MAX_BODY:
        raise _too_large()
    visit.path, visit.token_only = match.path, route.token_only
    if query := scope["query_string"]:
        try:
            pairs = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            raise errors.bad_input("The query must be valid UTF-8, with no lone surrogates") from None
        visit.query = {route.spelling.get(name.lower(), name): value for name, value in pairs}


def _respell(scope: Scope, visit: Visit, route: Route) -> None:
    """Hands FastAPI the request as it would expect it. Every body is JSON, whatever it is labelled."""
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    headers.append((b"content-type", b"application/json"))
    query = urlencode(visit.query).encode()
    scope.update(visit=visit, method=route.method, path=visit.path, query_string=query, headers=headers)


def _too_large() -> Refusal:
    return errors.TooLarge("too_large", f"The body is larger than {MAX_BODY // 1024} KiB")


async def _read_body(receive: Receive) -> Receive:
    """Reads the body within its limits, and gives a `receive` that hands it on."""
    body, more = b"", True
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise errors.bad_input("The request was cut off")
                body, more = body + message.get("body", b""), message.get("more_body", False)
                if len(body) > MAX_BODY:
                    raise _too_large()
    except TimeoutError:
        raise errors.bad_input(f"The body did not arrive within {_BODY_SECONDS} seconds") from None
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
