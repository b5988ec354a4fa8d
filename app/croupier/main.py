"""Builds the application from its settings, and starts and stops its services."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI, params
from fastapi.telemetry import TelemetryConfig
from sse_starlette.sse import AppStatus

from croupier.api.application import Application
from croupier.errors import SetupError
from croupier.service.services import Services
from croupier.service.telemetry import set_log_level
from croupier.settings import Settings
from croupier.storage import migrate
from croupier.storage.database import Database


def create_app(
    settings: Settings | None = None,
    *,
    dependencies: Sequence[params.Depends] = (),
    telemetry: TelemetryConfig | None = None,
) -> FastAPI:
    """The server as a FastAPI application. Its lifespan claims and migrates the database.

    With no `settings`, they are read from CROUPIER_* variables. The other arguments are FastAPI's own.
    """
    settings = settings or Settings()
    if settings.sandbox and settings.database == os.environ.get("CROUPIER_DATABASE"):
        raise SetupError("a sandbox lets anyone script cards and coins, so it refuses CROUPIER_DATABASE")

    @asynccontextmanager
    async def lifespan(_: Any) -> AsyncIterator[None]:
        set_log_level(settings.log_level)
        with open_database(settings) as database:
            services = Services(settings, database)
            async with services.running():
                stopping = asyncio.create_task(_release_waiters_at_stop(services))
                app.state.services = services
                try:
                    yield
                finally:
                    app.state.services = None
                    stopping.cancel()

    app = Application(settings, lifespan, dependencies, telemetry)
    return app


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """Claimed and migrated. A sandbox that names no database gets one that is deleted at the end."""
    with ExitStack() as stack:
        url = settings.database
        if settings.throwaway:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory(prefix='croupier-sandbox-'))}/sandbox.db"
        database = stack.enter_context(closing(Database(url)))
        database.claim()
        migrate.upgrade(database)
        yield database


async def _release_waiters_at_stop(services: Services) -> None:
    # The lifespan ends only after the last request has, and uvicorn gives no earlier word.
    while not AppStatus.should_exit:  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    services.begin_stopping()


def openapi_document() -> dict[str, Any]:
    """With the sandbox's routes, which a server describes only if it has them."""
    return Application(Settings.model_construct(sandbox=True)).openapi()
