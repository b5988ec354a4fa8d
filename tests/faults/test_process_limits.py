"""A real server process whose log is not read, whose descriptors run low, or whose worker is killed."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.faults.tools import metric
from tests.kit import Server, until

SHORT_LOG_QUEUE = "from croupier.service.telemetry import log_output; log_output._MAX_QUEUED = 1000"
FEW_DESCRIPTORS = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))"


def serving_after(code):
    return [sys.executable, "-c", f"{code}; from croupier.cli import main; main()", "serve"]


def fill(pipe):
    """It opens the pipe afresh, so that the server's end stays blocking."""
    with os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as file:
        while file.write(b"\n" * 512):
            pass


def test_a_log_that_nobody_reads_holds_up_neither_requests_nor_the_stop(tmp_path):
    server = Server(tmp_path, command=serving_after(SHORT_LOG_QUEUE))
    # Not under a log's usual name: those are all read when the tests end, and a pipe would never open.
    server.log = tmp_path / "pipe"
    os.mkfifo(server.log)
    with os.fdopen(os.open(server.log, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        server.launch()
        # The kit reads the log when a start fails, and a pipe would never end.
        fifo, server.log = server.log, tmp_path / "none.log"
        server.log.touch()
        os.set_blocking(pipe.fileno(), True)
        with server:
            fill(fifo)
            until(lambda: server.http.get("/nowhere") and metric(server, "croupier_dropped_log_lines_total"))
            lost = metric(server, "croupier_dropped_log_lines_total")
            notice = json.loads(next(line for line in pipe if b"log_lines_dropped" in line))
            assert (notice["level"], notice["lines"]) == ("warning", lost)
            fill(fifo)
            server.http.get("/nowhere")
        assert server.process.returncode == 0


def test_the_last_lines_reach_a_pipe_even_if_a_signal_ends_the_process(tmp_path):
    """As uvicorn ends a worker, or an embedder's process."""
    program = """if True:
        import os, signal
        from fastapi.testclient import TestClient
        from croupier import Settings, create_app
        from croupier.service.telemetry import log_output

        log_output._GATHER_SECONDS = 0.5
        with TestClient(create_app(Settings(sandbox=True))) as http:
            http.get("/v1/nowhere", headers={"X-Request-Id": "the-last"})
        os.kill(os.getpid(), signal.SIGTERM)
    """
    assert b'"the-last"' in subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=90).stderr


def test_silent_connections_leave_descriptors_for_real_clients(tmp_path):
    with Server(tmp_path, command=serving_after(FEW_DESCRIPTORS)) as server, ExitStack() as stack:
        maps = psutil.Process(server.process.pid).memory_maps()
        assert any("argon2" in each.path for each in maps), "argon2 is not loaded before the first password"
        for _ in range(200):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        server.http.headers["Connection"] = "close"
        assert server.player().balance() == 1000
        assert server.http.get(f"{server.url}/").is_success
        assert metric(server, "croupier_dropped_connections_total", reason="no_room") > 100
    assert '"level":"error"' not in server.log.read_text()


@pytest.mark.parametrize("during_health_check", [False, True])
def test_a_killed_workers_streams_leave_the_metrics(tmp_path, postgres, during_health_check):
    with Server(tmp_path, postgres.new_database(), workers=2) as server, ExitStack() as stack:
        path = f"/v1/tables/{server.table().id}/stream"
        client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        server.http.headers["Connection"] = "close"
        until(lambda: metric(server, "croupier_open_streams") == 1)
        (worker,) = (
            child
            for child in psutil.Process(server.process.pid).children()
            if any(each.raddr == client.getsockname() for each in child.net_connections())
        )
        if during_health_check:
            worker.suspend()
            time.sleep(1)  # The supervisor asks twice a second.
        worker.kill()
        until(lambda: not worker.is_running())
        until(lambda: metric(server, "croupier_open_streams") == 0, 60)
