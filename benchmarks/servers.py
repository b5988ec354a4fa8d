"""Server processes for the benchmarks, on loopback only."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass

import httpx
import psutil


@dataclass(frozen=True)
class Running:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6


@contextmanager
def _running(*arguments: str, **variables: str) -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *arguments, "--host", "127.0.0.1", "--port", str(port)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CROUPIER_")}
    # Logs are written as usual, to a file.
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, env=environment | variables, stderr=log) as process:
        try:
            server = Running(port, process.pid)
            for _ in range(600):
                with suppress(httpx.TransportError):
                    httpx.get(f"{server.url}/healthz", timeout=60)
                    break
                time.sleep(0.1)
            else:
                raise SystemExit(f"{' '.join(arguments)} did not start")
            yield server
        finally:
            process.terminate()


def croupier(
    database: str, *, rate_limits: bool = False, package: str = "croupier", variables: Mapping[str, str] = {}
) -> AbstractContextManager[Running]:
    return _running(package, "serve", "--database", database, CROUPIER_RATE_LIMITS=str(rate_limits), **variables)


def bare() -> AbstractContextManager[Running]:
    """Under the same uvicorn settings as Croupier, and with no log at all."""
    flags = ("--no-access-log", "--no-server-header", "--no-proxy-headers", "--ws", "none")
    return _running("uvicorn", "benchmarks.bare:app", *flags)


@contextmanager
def sqlite() -> Iterator[str]:
    """A file beside the checkout, since a temporary folder may be in memory, where a sync costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield f"sqlite:///{folder}/croupier.db"
