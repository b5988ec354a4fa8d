"""Runs a socket's message as the HTTP request that it stands for, through the whole application.

So every route, check, limit and embedder's guard exists once, and holds for both.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from starlette.types import ASGIApp, Message, Scope

from croupier.api.auth.context import CONTEXT, FROM_SOCKET
from croupier.api.http.spelling import RouteIndex
from croupier.api.schemas import errors
from croupier.api.schemas.answers import Header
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
    path: str
    """Still percent-encoded."""
    query: str
    may_wait: bool


class Requests:
    def __init__(self, handshake: Scope, routes: RouteIndex) -> None:
        self._app: ASGIApp = handshake["app"]
        self._routes = routes
        self._absent_games = handshake[CONTEXT].services.absent_games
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
            raise errors.unknown_route(path, self._absent_games)
        if match.route.response_model is None or "GET" not in match.route.methods:
            raise errors.bad_input("Path must be an action or a read that answers in JSON; use HTTP for this route")
        return Target(path, query, match.route.is_poll and "wait=" in query.lower())

    async def run(self, target: Target, key: str | None = None) -> Result:
        root = self.scope.get("root_path", "")
        scope = self.scope | {
            "path": root + unquote(target.path),
            "raw_path": quote(root + target.path, safe="/%").encode(),
            "query_string": target.query.encode(),
            "headers": self.scope["headers"] + ([] if key is None else [(b"idempotency-key", key.encode())]),
            "state": dict(self.scope.get("state", ())),
        }
        exchange = _Exchange()
        try:
            await self._app(scope, exchange.receive, exchange.send)
        except Exception:
            # The application has answered 500, and leaves the logging to whoever called it.
            log.exception("request_failed")
        return Result.of(exchange.status, exchange.headers, exchange.body)


class _Exchange:
    """Gives the application a request with no body, and keeps its answer."""

    status = 500
    headers: Iterable[Header] = ()
    body = b""
    _received = False

    async def receive(self) -> Message:
        if self._received:
            # It is listening for a disconnection, which here comes as a cancellation.
            await asyncio.Future()
        self._received = True
        return {"type": "http.request"}

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], message.get("headers", ())
        else:
            self.body += message.get("body", b"")
