"""Gives each request its context, and each answer its common headers, its metric and its line in the log."""

import asyncio
import itertools
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import cache, partial

from starlette.datastructures import State
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from croupier.api.auth.context import CONTEXT, RequestContext
from croupier.api.auth.limits import Limits
from croupier.api.http.spelling import MATCH
from croupier.api.schemas import errors
from croupier.api.schemas.answers import NO_STORE, Header
from croupier.rules.views import timestamp
from croupier.service import telemetry
from croupier.service.services import Services
from croupier.service.telemetry import log
from croupier.settings import Settings

_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
# Parsers take any number of leading zeros, and `int` does not.
_MAX_LENGTH_DIGITS = 20
_LONG_LENGTH = f"Content-Length must have at most {_MAX_LENGTH_DIGITS} digits"


@cache
def _timer(route: str, status: int) -> Callable[[float], None]:
    return telemetry.REQUESTS.labels(route, status).observe


class RequestMiddleware:
    def __init__(self, app: ASGIApp, state: State, settings: Settings) -> None:
        """The lifespan puts the services into `state`."""
        self.app = app
        self._state = state
        self._limits = Limits(enabled=settings.limited)
        self._request_ids = map((secrets.token_hex(4).encode() + b"-%x").__mod__, itertools.count(1))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        services: Services | None = self._state["services"]
        if scope["type"] == "lifespan":
            await self.app(scope, receive, partial(_send_once_logged, send))
            return
        if services is None:
            await errors.not_started()(scope, receive, send)
            return
        started, answered = time.perf_counter(), False
        context = scope[CONTEXT] = RequestContext(services, self._limits, scope)
        if scope["type"] == "websocket":
            await self.app(scope, receive, send)
            return
        request_id = context.headers.get(b"x-request-id")
        if request_id is None or not _REQUEST_ID.fullmatch(request_id):
            request_id = next(self._request_ids)

        def send_stamped(message: Message) -> Awaitable[None]:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, status, headers = True, message["status"], message.get("headers", ())
                note(context, request_id, scope["method"], status, headers, time.perf_counter() - started)
                message["headers"] = _stamped(context, request_id, headers)
            return send(message)

        try:
            if (match := scope[MATCH]) and match.fault:
                await errors.refused(errors.bad_input(match.fault))(scope, receive, send_stamped)
            elif len(context.headers.get(b"content-length", b"")) > _MAX_LENGTH_DIGITS:
                await errors.refused(errors.bad_input(_LONG_LENGTH))(scope, receive, send_stamped)
            else:
                await self.app(scope, receive, send_stamped)
        except Exception as error:
            # It goes on up, for other middleware to see and for the server to log.
            error.add_note(f"X-Request-Id: {request_id.decode()}")
            if context.template and not answered:
                await errors.internal_error()(scope, receive, send_stamped)
            raise


def note(
    context: RequestContext,
    request_id: bytes | None,
    method: str,
    status: int,
    headers: Iterable[Header],
    seconds: float,
) -> None:
    """Gives an answer its metric and its line in the log."""
    # The template, never the path or query: those hold names and seeds.
    template = context.template or "other"
    _timer(template, status)(seconds)
    if status >= 400 or not (context.is_poll or context.from_socket) or context.services.settings.log_level == "debug":
        log.info(
            "request",
            id=request_id and request_id.decode(),
            method=method,
            route=template,
            status=status,
            code=dict(headers).get(b"x-error-code", b"").decode() if status >= 400 else None,
            player=context.player,
            ms=round(seconds * 1000, 1),
        )


async def _send_once_logged(send: Send, message: Message) -> None:
    # uvicorn ends a process by raising its signal again, and `atexit` does not run then.
    if message["type"].startswith("lifespan.shutdown"):
        await asyncio.to_thread(telemetry.flush_log)
    await send(message)


def _stamped(context: RequestContext, request_id: bytes, own: list[Header]) -> list[Header]:
    now = timestamp(context.services.clock.time_of_day()).encode()
    headers = [*own, (b"x-request-id", request_id), (b"x-server-time", now)]
    if context.template and NO_STORE not in own:
        headers.append(NO_STORE)
    if context.ignored:
        headers.append((b"x-ignored-parameters", context.ignored))
    return headers
