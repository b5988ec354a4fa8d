"""Builds the application from its settings, and starts and stops its services."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI, params
from fastapi.telemetry import TelemetryConfig
from pydantic import SecretStr
from sse_starlette.sse import AppStatus

from croupier.api.application import Application
from croupier.errors import SetupError
from croupier.service.services import Services
from croupier.service.tables.reseed import finish_reseeding
from croupier.service.telemetry import log, set_log_level
from croupier.settings import Settings, ignored_variables
from croupier.storage import migrate, requirements, sqlite_files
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
    if settings is None:
        settings = Settings()
        warn_of_ignored_variables(settings)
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


def warn_of_ignored_variables(settings: Settings) -> None:
    set_log_level(settings.log_level)
    for warning in ignored_variables(settings):
        log.warning("variable_ignored", message=warning)


@contextmanager
def open_database(settings: Settings) -> Iterator[Database]:
    """Claimed, migrated and safe to deal from. A sandbox that names no database gets one that is deleted at the end."""
    with ExitStack() as stack:
        url = settings.database
        if settings.throwaway:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory(prefix='croupier-sandbox-'))}/sandbox.db"
        database = stack.enter_context(closing(Database(url)))
        database.claim()
        if database.file and (kept := sqlite_files.set_aside_stray_log(database.file)):
            log.warning("stray_log", message=kept.sentence)
        migrate.upgrade(database)
        if database.shared:
            with migrate.explained(database), database.reading() as connection:
                requirements.check_sequences(connection, database)
        if reseeded := finish_reseeding(database):
            log.warning("reseeded", message=" ".join(reseeded.sentences()))
        yield database


async def _release_waiters_at_stop(services: Services) -> None:
    # The lifespan ends only after the last request has, and uvicorn gives no earlier word.
    while not AppStatus.should_exit:  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    services.begin_stopping()


def openapi_document() -> dict[str, Any]:
    """With the admin's and the sandbox's routes, which a server describes only if it has them."""
    return Application(Settings.model_construct(sandbox=True, admin_key=SecretStr("unused"))).openapi()
