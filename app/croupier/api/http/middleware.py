"""The first to see every request, and the last to see its answer."""

import itertools
import re
import time
from collections.abc import Callable
from functools import cache

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from croupier.api.auth.context import RequestContext
from croupier.api.auth.limits import Limits
from croupier.api.http import normalize
from croupier.api.http.cors import Cors, preflight
from croupier.api.http.routing import Route, RouteIndex
from croupier.api.schemas import errors
from croupier.api.schemas.answers import Answer, Header
from croupier.rules.refusal import Refusal
from croupier.rules.views import timestamp
from croupier.service import telemetry
from croupier.service.services import Services
from croupier.service.telemetry import log

_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")
_NO_STORE = (b"cache-control", b"no-store")


@cache
def _timer(route: str, status: int) -> Callable[[float], None]:
    return telemetry.REQUESTS.labels(route, status).observe


class RequestMiddleware:
    """Takes input as people send it, and gives every answer its common headers, its metric and its line in the log."""

    def __init__(self, app: ASGIApp, routes: RouteIndex, services: Services) -> None:
        self._app = app
        self._routes = routes
        self._services = services
        self._limits = Limits(enabled=services.settings.limited)
        self._cors = Cors(services.settings.cors_origins)
        self._logs_polls = services.settings.log_level == "debug"
        self._request_ids = map((services.writer.name.encode() + b"-%x").__mod__, itertools.count(1))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        headers = dict(scope["headers"])
        context = RequestContext(self._services, self._limits, (scope["client"] or ("",))[0], headers)
        request_id = headers.get(b"x-request-id")
        if request_id is None or not _REQUEST_ID.fullmatch(request_id):
            request_id = next(self._request_ids)
        method, route, answered = scope["method"], None, False

        async def send_stamped(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, own = True, message["headers"]
                self._note(context, request_id, method, route, message["status"], own, time.perf_counter() - started)
                message["headers"] = self._stamp(context, request_id, route, message["status"], own)
            await send(message)

        try:
            response: Response | None = None
            if method == "OPTIONS":
                response = preflight(headers)
            elif match := self._routes.match(scope["raw_path"]):
                route = match.route
                normalize.admit(context, scope, match)
                if method == "POST":
                    receive = await normalize.read_body(receive, route)
                if (
                    route.fast_path
                    and match.arguments is not None
                    and (request := route.fast_path.call(context, match.arguments))
                ):
                    response = await request
                else:
                    scope = normalize.respell(scope, context, route)
            elif scope["path"].lower().startswith("/v1"):
                raise errors.unknown_route(scope["path"])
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
            self._note(context, request_id, method, route, status, own, time.perf_counter() - started)
            stamped = self._stamp(context, request_id, route, status, own)
            await send({"type": "http.response.start", "status": status, "headers": stamped})
            await send({"type": "http.response.body", "body": response.body})

    def _stamp(
        self, context: RequestContext, request_id: bytes, route: Route | None, status: int, own: list[Header]
    ) -> list[Header]:
        headers = [
            *own,
            (b"x-request-id", request_id),
            (b"x-server-time", timestamp(self._services.clock.time_of_day()).encode()),
            *self._cors.headers(context.headers.get(b"origin")),
        ]
        if (route or status >= 400) and _NO_STORE not in own:
            headers.append(_NO_STORE)
        return headers

    def _note(
        self,
        context: RequestContext,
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
                player=context.player,
                ms=round(seconds * 1000, 1),
            )
