"""The composition root: settings in, an ASGI application out."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from functools import cache, partial

from fastapi import APIRouter, FastAPI
from sse_starlette.sse import AppStatus
from starlette.types import ASGIApp

from croupier.api import openapi
from croupier.api.http.middleware import RequestMiddleware
from croupier.api.http.routing import RouteIndex
from croupier.api.routers import blackjack, craps, lobby, operations, players, poker, sandbox
from croupier.api.routers.pages import add_pages
from croupier.api.schemas.errors import handle_errors
from croupier.service.services import Services
from croupier.service.telemetry import configure_logs
from croupier.settings import Settings
from croupier.storage.database import Database

ROUTERS = (
    players.router,
    lobby.router,
    blackjack.router,
    craps.router,
    poker.router,
    poker.hand_histories,
    operations.router,
)


def build_api(
    routers: Sequence[APIRouter], lifespan: Callable[[FastAPI], AbstractAsyncContextManager[None]] | None = None
) -> FastAPI:
    api = FastAPI(lifespan=lifespan, docs_url=None, redoc_url=None, generate_unique_id_function=openapi.operation_id)
    for router in routers:
        api.include_router(router)
    handle_errors(api)
    add_pages(api)
    api.openapi = cache(partial(openapi.describe, api))  # type: ignore[method-assign]
    return api


def openapi_document() -> openapi.Document:
    """With the sandbox's routes, which a server describes only if it has them."""
    return build_api((*ROUTERS, sandbox.router)).openapi()


def create_app(settings: Settings | None = None) -> ASGIApp:
    """The database must already be migrated, and claimed if it is SQLite, as `croupier.server.serve` does."""
    settings = settings or Settings()
    configure_logs(settings.log_level)
    database = Database(settings.database)
    services = Services(settings, database)

    async def release_waiters_at_stop() -> None:
        # The lifespan ends only after the last request has, and uvicorn gives no earlier word.
        while not AppStatus.should_exit:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        services.watchers.close()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Full collections would otherwise walk every module and schema, and stall all tables.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        with closing(database):
            async with services.running():
                stopping = asyncio.create_task(release_waiters_at_stop())
                yield
                stopping.cancel()

    routers = (*ROUTERS, sandbox.router) if settings.sandbox else ROUTERS
    return RequestMiddleware(build_api(routers, lifespan), RouteIndex(routers), services)
