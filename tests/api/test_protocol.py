"""HTTP as real clients speak it, below the level that httpx reaches."""

import json
import socket
from contextlib import ExitStack

import pytest

from tests.kit import PASSWORD, InProcess, ok

H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"
CLOSE = "Connection: close\r\n"


@pytest.fixture
def connection(sqlite_casino):
    with socket.create_connection(("127.0.0.1", sqlite_casino.port), timeout=20) as connection:
        yield connection


def request(line, headers="", body=""):
    return f"{line} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def read_answer(file):
    status = int(file.readline().split()[1])
    headers = dict(line.decode().strip().split(": ", 1) for line in iter(file.readline, b"\r\n"))
    return status, headers, json.loads(file.read(int(headers["content-length"])))


@pytest.mark.parametrize("late", [0, 5], ids=["at-once", "body-follows"])
def test_an_offer_of_http2_is_passed_over_and_the_body_kept(sqlite_casino, connection, late):
    player = sqlite_casino.player()
    login = request("POST /v1/login", H2C, json.dumps({"Username": player.username, "Password": PASSWORD}))
    with connection.makefile("rb") as file:
        for _ in range(2):
            connection.sendall(login[: len(login) - late])
            player.balance()
            connection.sendall(login[len(login) - late :])
            assert read_answer(file)[2]["data"]["Id"] == player.id
        connection.sendall(request("GET /healthz", H2C) * 3)
        assert [read_answer(file)[0] for _ in range(3)] == [200] * 3


@pytest.mark.parametrize(
    ("line", "headers", "cause"),
    [
        ("GET /v1/player/1/createTable/Table 1", "", "%20"),
        ("GET /v1/player/1/hit?seed=été", "", "percent-encode"),
        ("GET /v1/tables", "No colon\r\n", "not valid HTTP"),
        ("CONNECT localhost:1", "", "CONNECT"),
        ("CONNECT localhost:1", H2C, "CONNECT"),
    ],
)
def test_what_is_not_http_gets_the_error_shape(connection, line, headers, cause):
    connection.sendall(request(line, headers))
    with connection.makefile("rb") as file:
        status, headers, body = read_answer(file)
    assert (status, headers["x-error-code"], body["status"]) == (400, "bad_input", "error")
    assert cause in body["error"]


def test_headers_cannot_grow_without_end(sqlite_casino, connection):
    for part in (b"GET /healthz HTTP/1.1\r\nX-Long: ", b"x" * (64 * 1024 + 1)):
        connection.sendall(part)
        # By its answer, the server has read the part.
        ok(sqlite_casino.http.get("/tables"))
    with connection.makefile("rb") as file:
        status, headers, _ = read_answer(file)
    assert (status, headers["x-error-code"]) == (413, "too_large")


def test_a_body_far_too_large_is_answered_as_one(sqlite_casino):
    assert "body is larger" in sqlite_casino.http.post("/register", content=b" " * 3_000_000).json()["error"]


@pytest.mark.parametrize(("path", "status"), [("/healthz", 200), ("/v1/tables", 200), ("/v1/tables?limit=0", 400)])
def test_head_works_on_what_only_reads(connection, path, status):
    connection.sendall(request(f"HEAD {path}", CLOSE))
    with connection.makefile("rb") as file:
        answer = file.read()
    assert answer.startswith(b"HTTP/1.1 %d" % status) and answer.endswith(b"\r\n\r\n")


def test_an_answer_with_no_body_is_not_held_back(connection):
    connection.sendall(request("HEAD /healthz"))
    assert connection.recv(4096).endswith(b"\r\n\r\n")


@pytest.mark.slow
def test_idle_connections_are_closed_and_one_that_waits_for_its_answer_is_not(tmp_path):
    server = InProcess(tmp_path)
    server.idle_seconds = 0.5
    with server, ExitStack() as stack:
        table = server.table()
        silent, half_sent, waiting = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20)) for _ in range(3)
        )
        half_sent.sendall(b"GET /healthz HTTP/1.1\r\n")
        waiting.sendall(request(f"GET /v1/tables/{table.id}?since=99&wait=1.5"))
        with waiting.makefile("rb") as file:
            assert read_answer(file)[0] == 200
        assert [each.recv(1) for each in (silent, half_sent, waiting)] == [b""] * 3
