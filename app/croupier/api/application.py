"""The FastAPI application: its routers, its error handlers and the order of its middleware."""

import warnings
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, params
from fastapi.telemetry import TelemetryConfig
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Lifespan
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from croupier.api import openapi
from croupier.api.http.cors import Cors
from croupier.api.http.fast_path import FastPath
from croupier.api.http.middleware import RequestMiddleware
from croupier.api.http.routes import guard_parameters, own_routes
from croupier.api.http.spelling import RouteIndex, SpellingMiddleware
from croupier.api.routers import admin, history, hosts, lobby, operations, players, records, sandbox, tournaments
from croupier.api.routers.games import GameRouter
from croupier.api.routers.pages import add_pages
from croupier.api.schemas.errors import handle_errors
from croupier.api.socket import endpoint
from croupier.errors import SetupError
from croupier.registry import installed_games
from croupier.settings import Settings


@cache
def _routers() -> Sequence[APIRouter]:
    games = [GameRouter(game) for game in installed_games().values()]
    routers = [
        players.router,
        lobby.router,
        hosts.router,
        history.router,
        records.router,
        *games,
        tournaments.router,
        history.exports,
        operations.router,
        endpoint.router,
    ]
    # Blackjack's routes have no prefix, so a game called `bet` would lose its own to `bet/{coins}`.
    taken = {
        route.path.lower().partition("/{playerid}/")[2].partition("/{")[0]
        for each in routers
        for route in own_routes(each.routes)
    }
    for name in installed_games().keys() & taken:
        raise SetupError(f"no game can be called {name}, which is the name of a route")
    return routers


class Application(FastAPI):
    def __init__(
        self,
        settings: Settings,
        lifespan: Lifespan[Any] | None = None,
        dependencies: Sequence[params.Depends] = (),
        telemetry: TelemetryConfig | None = None,
    ) -> None:
        super().__init__(
            title="Croupier",
            version=version("croupier"),
            description=openapi.DESCRIPTION,
            lifespan=lifespan,
            dependencies=dependencies,
            telemetry=telemetry,
            docs_url=None,
            redoc_url=None,
        )
        self._settings = settings
        self.state.services = None
        self.state.guard_parameters = guard_parameters(dependencies)
        for router in (*_routers(), *[admin.router] * bool(settings.admin_key), *[sandbox.router] * settings.sandbox):
            self.include_router(router)
        endpoint.add_socket(self)
        add_pages(self)
        handle_errors(self)
        if not all(game.is_built_in for game in installed_games().values()):
            openapi.check_names(self.openapi())

    def build_middleware_stack(self) -> ASGIApp:
        """Runs at the start, when all routes are known. Middleware that has been added goes between ours."""
        settings, added = self._settings, self.user_middleware
        has_cors = any(isinstance(each.cls, type) and issubclass(each.cls, CORSMiddleware) for each in added)
        proxy: Any = ProxyHeadersMiddleware
        self.user_middleware = [
            *([Middleware(proxy, settings.trusted_proxies)] if settings.trusted_proxies else []),
            Middleware(SpellingMiddleware, RouteIndex(own_routes(self.routes)), settings.root_path),
            *added,
            *([] if has_cors else [Middleware(Cors, settings.cors_origins)]),
            Middleware(RequestMiddleware, self.state, settings),
            Middleware(FastPath, self),
        ]
        try:
            return super().build_middleware_stack()
        finally:
            self.user_middleware = added

    def openapi(self) -> dict[str, Any]:
        known, routes = self.openapi_schema, [route for route in own_routes(self.routes) if route.include_in_schema]
        with warnings.catch_warnings():
            # FastAPI gives all methods of a route the same id; `complete` tells them apart.
            warnings.filterwarnings("ignore", f"Duplicate Operation ID ({'|'.join(r.unique_id for r in routes)}) ")
            document = super().openapi()
        if document is not known:
            openapi.complete(document, routes)
        return document
