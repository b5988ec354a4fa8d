"""Answers moves and polls without FastAPI's router and dependency solver, which cost more than a move does.

It takes only a clean request to a route marked `@fast`. Everything else, bad input included, goes the ordinary way.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeVar

from fastapi import FastAPI, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import iter_route_contexts
from fastapi.telemetry import get_telemetry_data
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from croupier.api.auth.context import CONTEXT, RequestContext, request_context
from croupier.api.auth.player_request import acting, reading
from croupier.api.http import normalize
from croupier.api.http.routes import ApiRoute
from croupier.api.http.spelling import MATCH, Match
from croupier.errors import SetupError
from croupier.rules.refusal import Refusal

EndpointT = TypeVar("EndpointT", bound=Callable[..., Awaitable[Response]])
Arguments = dict[str, Any]

FAST_PATH = "croupier.fast_path"
"""Where a socket's ASGI scope keeps it."""

_KNOWN_DEPENDENCIES = (request_context, reading, acting)
_NOT_PLAIN = frozenset((b"transfer-encoding", b"purpose", b"sec-purpose"))


def fast(endpoint: EndpointT) -> EndpointT:
    """For an endpoint that returns a response, and takes one of the known dependencies and plain parameters."""
    endpoint.__dict__["fast"] = True
    return endpoint


class _Parameters:
    """The path and query parameters of one function, read by FastAPI's own fields."""

    def __init__(self, dependant: Dependant) -> None:
        self._in_path = [field.name for field in dependant.path_params]
        self._in_query = {field.alias: field for field in dependant.query_params}
        optional = [field for field in dependant.query_params if not field.field_info.is_required()]
        self._defaults = {field.name: field.default for field in optional}
        self._count = len(self._in_path) + len(self._in_query)

    def read(self, path: Arguments, query: Mapping[str, str]) -> Arguments | None:
        """None if one is missing or wrong."""
        arguments = self._defaults.copy()
        for name in self._in_path:
            arguments[name] = path[name]
        for name, text in query.items():
            if field := self._in_query.get(name):
                arguments[field.name], complaints = field.validate(text)
                if complaints:
                    return None
        return arguments if len(arguments) == self._count else None


class _Plan:
    def __init__(self, route: ApiRoute, dependant: Dependant) -> None:
        if skipped := next(_skipped(dependant), None):
            raise SetupError(f"{route.path} cannot take the fast path, which would skip {skipped}")
        (dependency,) = dependant.dependencies
        self._endpoint = route.endpoint
        self._own = _Parameters(dependant)
        self._dependency_name = str(dependency.name)
        self._dependency = None if dependency.call is request_context else dependency.call
        self._shared = _Parameters(dependency)

    def read(self, match: Match, context: RequestContext, query: bytes) -> tuple[Arguments, Arguments] | None:
        """The arguments of the dependency and of the endpoint, unless the input is bad."""
        if match.arguments is None:
            return None
        if query:
            try:
                context.query = normalize.read_query(query, match.route.spelling)
            except Refusal:
                return None
            context.ignored = normalize.ignored_parameters(context.query, match.route.spelling)
        shared, own = self._shared.read(match.arguments, context.query), self._own.read(match.arguments, context.query)
        return None if shared is None or own is None else (shared, own)

    async def call(self, context: RequestContext, shared: Arguments, own: Arguments) -> Response:
        own[self._dependency_name] = await self._dependency(context, **shared) if self._dependency else context
        response: Response = await self._endpoint(**own)
        return response


def _skipped(dependant: Dependant) -> Iterator[str]:
    """What FastAPI would do for this endpoint, and the fast path would not."""
    for each in dependant.dependencies:
        if each.call not in _KNOWN_DEPENDENCIES or each.name is None:
            yield f"its dependency {getattr(each.call, '__name__', each.call)}"
    assert dependant.call
    signature = inspect.signature(dependant.call, eval_str=True)
    supplied = [each.name for each in dependant.dependencies[:1]]
    supplied += [field.name for field in dependant.path_params + dependant.query_params]
    yield from (f"its parameter {name}" for name in signature.parameters if name not in supplied)
    if not dependant.dependencies:
        yield "the request's context"
    answer = signature.return_annotation
    if not (inspect.iscoroutinefunction(dependant.call) and inspect.isclass(answer) and issubclass(answer, Response)):
        yield "the making of its response"


def _plans(api: FastAPI) -> dict[str, _Plan]:
    plans: dict[str, _Plan] = {}
    hidden = False
    for context in iter_route_contexts(api.routes):
        route = context.original_route
        if not isinstance(route, ApiRoute) or context.path != route.path:
            # A foreign route may hide those that follow it, and only FastAPI's router can tell.
            hidden = hidden or context.path != api.openapi_url
        elif getattr(route.endpoint, "fast", False):
            plan = _Plan(route, context.dependant)
            if not hidden:
                plans.setdefault(route.path, plan)
    return plans


class FastPath:
    """The innermost middleware, so that all others see what it answers."""

    def __init__(self, app: ASGIApp, api: FastAPI) -> None:
        self.app = app
        self._api = api
        # A dependency of the whole application guards every route, so then all go the ordinary way.
        self._plans = {} if api.router.dependencies else _plans(api)
        self._handlers = {kind: each for kind, each in api.exception_handlers.items() if kind not in (500, Exception)}

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        match: Match | None = scope.get(MATCH)
        if scope["type"] == "websocket":
            scope[FAST_PATH] = self
        elif match and _is_plain(scope, match) and (call := self.prepare(match, scope[CONTEXT], scope["query_string"])):
            return self._answer(call, match, scope, receive, send)
        return self.app(scope, receive, send)

    def prepare(self, match: Match, context: RequestContext, query: bytes) -> Awaitable[Response] | None:
        """The call of the route's function, unless the request must go the ordinary way."""
        plan = self._plans.get(match.route.path)
        # Overrides and OpenTelemetry's spans are the solver's work.
        if plan is None or self._api.dependency_overrides or get_telemetry_data() is not None:
            return None
        if (arguments := plan.read(match, context, query)) is None:
            return None
        context.template, context.is_poll = match.route.path_format, match.route.is_poll
        return plan.call(context, *arguments)

    async def _answer(
        self, call: Awaitable[Response], match: Match, scope: Scope, receive: Receive, send: Send
    ) -> None:
        scope["route"], scope["endpoint"], scope["path_params"] = match.route, match.route.endpoint, match.typed.copy()
        response: ASGIApp
        try:
            response = await call
        except Exception as error:
            response = ExceptionMiddleware(_raising(error), self._handlers)
        await response(scope, receive, send)


def _is_plain(scope: Scope, match: Match) -> bool:
    context: RequestContext = scope[CONTEXT]
    return (
        scope["method"] in match.route.methods
        # Middleware may have sent the request elsewhere.
        and context.path == match.path
        and context.headers.get(b"content-length", b"0") == b"0"
        and _NOT_PLAIN.isdisjoint(context.headers)
    )


def _raising(error: Exception) -> ASGIApp:
    async def app(_scope: Scope, _receive: Receive, _send: Send) -> None:
        raise error

    return app
