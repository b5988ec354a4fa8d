"""Runs a socket's message as the HTTP request that it stands for, so that every route, check and limit exists once."""

import asyncio
import time
from collections.abc import Awaitable, Iterable
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from fastapi import FastAPI, Response
from starlette.types import Message, Scope

from croupier.api.auth.context import CONTEXT, FROM_SOCKET, RequestContext
from croupier.api.http.fast_path import FAST_PATH, FastPath
from croupier.api.http.middleware import note
from croupier.api.http.spelling import Match, RouteIndex
from croupier.api.schemas import errors
from croupier.api.schemas.answers import Header
from croupier.rules.refusal import Refusal
from croupier.service.telemetry import log

_SHARED = ("asgi", "http_version", "server", "client", "root_path", "state")
# These are about the handshake itself, or about one request.
_NOT_REPEATED = (
    *(b"upgrade", b"connection", b"sec-websocket-", b"accept-encoding", b"content-", b"transfer-encoding"),
    *(b"idempotency-key", b"if-none-match", b"x-request-id"),
)


class Result(NamedTuple):
    status: int
    code: bytes | None
    body: bytes

    @classmethod
    def of(cls, status: int, headers: Iterable[Header], body: bytes) -> "Result":
        if status == 200:
            return cls(status, None, body)
        named = dict(headers)
        if b"json" not in named.get(b"content-type", b"") or not body:
            # An embedder's middleware may answer in plain text.
            body = bytes(errors.failure(status, "", body.decode(errors="replace")).body)
        return cls(status, named.get(b"x-error-code"), body)


class Target(NamedTuple):
    match: Match
    path: str
    """As it was sent, but for the prefix."""
    query: str

    @property
    def may_wait(self) -> bool:
        return self.match.route.is_poll and "wait=" in self.query.lower()


class Requests:
    def __init__(self, handshake: Scope, routes: RouteIndex) -> None:
        self._app: FastAPI = handshake["app"]
        self._routes = routes
        self._context: RequestContext = handshake[CONTEXT]
        # An embedder's middleware must see every request.
        self._fast_path: FastPath | None = None if self._app.user_middleware else handshake[FAST_PATH]
        self.scope: dict[str, Any] = {name: handshake[name] for name in _SHARED if name in handshake} | {
            "type": "http",
            "method": "GET",
            "scheme": "https" if handshake.get("scheme") == "wss" else "http",
            "headers": [header for header in handshake["headers"] if not header[0].startswith(_NOT_REPEATED)],
            FROM_SOCKET: True,
        }
        """What all of this socket's requests share."""

    def target(self, typed: str) -> Target:
        """Refuses whatever is not one of Croupier's routes that answer in JSON."""
        path, _, query = typed.strip().partition("?")
        path = path if path.startswith("/") else f"/{path}"
        path = path if path[:4].lower() == "/v1/" else f"/v1{path}"
        match = self._routes.match(path)
        if match is None:
            raise errors.unknown_route(path, self._context.services.absent_games)
        is_for_play = "GET" in match.route.methods or match.path.startswith("/v1/tables/")
        if match.route.response_model is None or not is_for_play:
            raise errors.bad_input("Path must be an action or a read that answers in JSON; use HTTP for this route")
        return Target(match, path, query)

    async def run(self, target: Target, key: str | None = None, body: bytes = b"") -> Result:
        scope = self.scope | {"path": self._context.root_path + target.match.path}
        if body or "GET" not in target.match.route.methods:
            scope["method"] = "POST"
        if key is not None:
            scope["headers"] = [*scope["headers"], (b"idempotency-key", key.encode())]
        if self._fast_path and not body:
            context = RequestContext(self._context.services, self._context.limits, scope)
            if call := self._fast_path.prepare(target.match, context, target.query.encode()):
                return await _result_of(call, context)
        return await self._run_whole_application(scope, target, body)

    async def _run_whole_application(self, scope: Scope, target: Target, body: bytes) -> Result:
        path = self._context.root_path + target.path
        scope.update(path=unquote(path), raw_path=quote(path, safe="/%").encode(), query_string=target.query.encode())
        scope.update(headers=[*scope["headers"]], state={**scope.get("state", {})})
        exchange = _Exchange(body)
        try:
            await self._app(scope, exchange.receive, exchange.send)
        except Exception:
            # The application has answered 500, and leaves the logging to whoever called it.
            log.exception("request_failed")
        return Result.of(exchange.status, exchange.headers, exchange.body)


async def _result_of(call: Awaitable[Response], context: RequestContext) -> Result:
    started = time.perf_counter()
    try:
        answer = await call
    except Refusal as refusal:
        answer = errors.refused(refusal)
    except Exception:
        log.exception("request_failed")
        answer = errors.internal_error()
    note(context, None, "GET", answer.status_code, answer.raw_headers, time.perf_counter() - started)
    return Result.of(answer.status_code, answer.raw_headers, bytes(answer.body))


class _Exchange:
    """Gives the application a request, and keeps its answer."""

    status = 500
    headers: Iterable[Header] = ()
    body = b""
    _received = False

    def __init__(self, sent: bytes) -> None:
        self._sent = sent

    async def receive(self) -> Message:
        if self._received:
            # It is listening for a disconnection, which here comes as a cancellation.
            await asyncio.Future()
        self._received = True
        return {"type": "http.request", "body": self._sent}

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], message.get("headers", ())
        else:
            self.body += message.get("body", b"")
