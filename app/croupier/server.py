"""Starts a server: takes the port, migrates the database and runs uvicorn."""

import errno
import os
import signal
import socket
import sys
from contextlib import ExitStack, closing
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from croupier.api.http.protocol import Protocol
from croupier.main import create_app
from croupier.service.telemetry import configure_logs, log
from croupier.settings import Settings
from croupier.storage import migrate
from croupier.storage.database import Database
from croupier.storage.errors import SetupError

_BACKLOG = 4096
_GRACE_SECONDS = 5
# Longer than the usual proxy's, so that it is never this side that closes a connection just as it is reused.
_KEEP_ALIVE_SECONDS = 75


def _listen(host: str, port: int, stack: ExitStack) -> list[socket.socket]:
    """Every address of the host: clients differ on whether `localhost` is 127.0.0.1 or ::1."""
    try:
        addresses = dict.fromkeys(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise SetupError(f"host {host!r} is not an address of this machine") from None
    sockets, reason = [], None
    for family, _, _, _, address in addresses:
        try:
            sockets.append(stack.enter_context(socket.create_server(address, family=family, backlog=_BACKLOG)))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise SetupError(f"port {port} is already in use; stop what is on it, or choose with --port") from None
            reason = os.strerror(error.errno or 0)
    if not sockets:
        raise SetupError(f"cannot listen on {host} port {port}: {reason}")
    return sockets


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def serve(settings: Settings) -> None:
    # uvicorn raises the signal again once it has stopped; ending by an exception lets the clean-up below run.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        if settings.sandbox and "database" not in settings.model_fields_set:
            folder = stack.enter_context(TemporaryDirectory(prefix="croupier-sandbox-"))
            settings = settings.model_copy(update={"database": f"sqlite:///{folder}/sandbox.db"})
        database = stack.enter_context(closing(Database(settings.database)))
        if settings.workers > 1 and not database.shared:
            raise SetupError("SQLite serves one process; --workers above 1 needs --database postgresql://...")
        sockets = _listen(settings.host, settings.port, stack)
        database.claim()
        migrate.upgrade(database)
        database.disconnect()
        _allow_many_connections()
        _announce(settings, database)
        config = uvicorn.Config(
            partial(create_app, settings),
            factory=True,
            workers=settings.workers,
            backlog=_BACKLOG,
            lifespan="on",
            http=Protocol,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            timeout_worker_healthcheck=30,
        )
        if settings.workers == 1:
            uvicorn.Server(config).run(sockets)
        else:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(TemporaryDirectory(prefix="croupier-metrics-"))
            Multiprocess(config, sockets=sockets).run()


def _announce(settings: Settings, database: Database) -> None:
    configure_logs(settings.log_level)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{settings.port}"
    log.info("serving", url=url, database=str(database), auth=settings.auth, workers=settings.workers)
    if settings.auth == "open":
        log.warning(
            "auth_open", message="Warning: with --auth open, anyone who reaches this port can act as any player"
        )
    if settings.sandbox:
        log.warning("sandbox", message="Warning: anyone can script cards, coins and time; the data goes at the stop")
    if sys.stdout.isatty():
        print(f"Croupier is at {url} (tables), {url}/docs (API). Ctrl-C stops it.")
