"""Starts a server: takes the port, checks the database and runs uvicorn."""

import errno
import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack, closing
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, cast

import uvicorn
from fastapi import FastAPI
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors import Multiprocess

from croupier.api.http.connections import MAX_CONNECTIONS, Connections
from croupier.api.http.protocol import Protocol
from croupier.api.http.socket_protocol import SocketProtocol
from croupier.api.schemas.errors import MAX_BODY
from croupier.errors import SetupError
from croupier.main import create_app, open_database
from croupier.service.telemetry import forward_library_logs, log, set_log_level
from croupier.settings import Settings
from croupier.storage.database import Database

_BACKLOG = 4096
_GRACE_SECONDS = 5
# For the database, static files and imports.
_SPARE_DESCRIPTORS = 128
_SELECTOR_LOOP = "asyncio:SelectorEventLoop"
_WINDOWS_SELECT_SOCKETS = 512


def _listen(host: str, port: int, stack: ExitStack) -> list[socket.socket]:
    """Every address of the host: clients differ on whether `localhost` is 127.0.0.1 or ::1."""
    try:
        addresses = dict.fromkeys(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise SetupError(f"host {host!r} is not an address of this machine") from None
    sockets, reason = [], None
    for family, _, _, _, (ip, _, *rest) in addresses:
        try:
            listening = socket.create_server((ip, port, *rest), family=family, backlog=_BACKLOG)
            sockets.append(stack.enter_context(listening))
            # The port that the system chose for the first address serves for all.
            port = listening.getsockname()[1]
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise SetupError(f"port {port} is already in use; stop what is on it, or choose with --port") from None
            reason = os.strerror(error.errno or 0)
    if not sockets:
        raise SetupError(f"cannot listen on {host} port {port}: {reason}")
    return sockets


def _allow_many_connections(loop: str) -> int:
    """Raises the limit on open files, and gives how many connections a process can then hold."""
    if sys.platform == "win32":
        descriptors = _WINDOWS_SELECT_SOCKETS if loop == _SELECTOR_LOOP else sys.maxsize
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        descriptors = max(soft, 10_240 if hard == resource.RLIM_INFINITY else hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, hard))
    return min(MAX_CONNECTIONS, max(descriptors - _SPARE_DESCRIPTORS, descriptors // 2))


def _event_loop(database: Database) -> str:
    """psycopg cannot listen on the Proactor loop, which is the default on Windows."""
    return _SELECTOR_LOOP if sys.platform == "win32" and database.shared else "auto"


def http_config(app: Any, connections: Connections, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        backlog=_BACKLOG,
        lifespan="on",
        http=cast(type[Protocol], partial(Protocol, connections)),
        ws=cast(type[SocketProtocol], partial(SocketProtocol, connections)),
        ws_max_size=MAX_BODY,
        # It would cost each socket more memory than all else, and each push more time.
        ws_per_message_deflate=False,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=30,
        **options,
    )


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Also takes the gauges of a worker that has died out of the metrics."""
        for process in self.processes:
            # uvicorn keeps the worker's end open here too, so a check would wait out its time on a dead worker.
            process.child_conn.close()
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]


def serve(settings: Settings) -> None:
    # uvicorn raises the signal again once it has stopped; ending by an exception lets the clean-up below run.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.database)))
        if settings.workers > 1 and not database.shared:
            raise SetupError("SQLite serves one process; --workers above 1 needs --database postgresql://...")
        sockets = _listen(settings.host, settings.port, stack)
        if not settings.throwaway:
            # Each worker does this again. Here a failure is one line, where uvicorn would print a traceback.
            with open_database(settings):
                pass
        # Here too, so that a fault in a game's routes stops the start and not each worker in turn.
        app = _worker_app(settings)
        loop = _event_loop(database)
        connections = Connections(most=_allow_many_connections(loop))
        _announce(settings, sockets[0].getsockname()[1], "throwaway" if settings.throwaway else str(database))
        config = http_config(
            app if settings.workers == 1 else partial(_worker_app, settings),
            connections,
            factory=settings.workers > 1,
            workers=settings.workers,
            loop=loop,
        )
        if settings.workers == 1:
            uvicorn.Server(config).run(sockets)
        else:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(TemporaryDirectory(prefix="croupier-metrics-"))
            _Workers(config, sockets=sockets).run()


def _worker_app(settings: Settings) -> FastAPI:
    """The application, and the tuning of a process that runs nothing else."""
    forward_library_logs()
    # FastAPI looks for OpenTelemetry on every request. Here only the environment or a launcher can have set it up.
    traced = "opentelemetry.sdk" in sys.modules or any("OTEL_" in name for name in os.environ)
    app = create_app(settings, telemetry={"tracing": traced, "metrics": traced, "logs": traced})
    app.middleware_stack = app.build_middleware_stack()
    # Full collections would otherwise walk every module and schema, and stall all tables.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    return app


def _announce(settings: Settings, port: int, database: str) -> None:
    set_log_level(settings.log_level)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{port}"
    log.info("serving", url=url, database=database, auth=settings.auth, workers=settings.workers)
    if settings.auth == "open":
        log.warning(
            "auth_open", message="Warning: with --auth open, anyone who reaches this port can act as any player"
        )
    if settings.sandbox:
        log.warning("sandbox", message="Warning: anyone can script cards, coins and time; the data goes at the stop")
    if sys.stdout.isatty():
        print(f"Croupier is at {url} (tables), {url}/docs (API). Ctrl-C stops it.")
