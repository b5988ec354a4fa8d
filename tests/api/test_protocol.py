"""HTTP as real clients speak it, below the level that httpx reaches."""

import json
import socket

import pytest

from tests.api.raw_http import read_answer, request
from tests.kit import PASSWORD, ok

H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA\r\n"
CLOSE = "Connection: close\r\n"


@pytest.fixture
def connection(sqlite_casino):
    with socket.create_connection(("127.0.0.1", sqlite_casino.port), timeout=20) as connection:
        yield connection


def signed(player):
    return f"Host: localhost\r\nAuthorization: Bearer {player.token}\r\n"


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


@pytest.mark.parametrize(("size", "status"), [(64 * 1024, 200), (64 * 1024 + 1, 413), (120_000, 413)])
def test_the_limit_on_headers_holds_when_they_come_at_once(connection, size, status):
    padding = "x" * (size - len(request("GET /healthz", "X-Long: \r\n")))
    connection.sendall(request("GET /healthz", f"X-Long: {padding}\r\n"))
    with connection.makefile("rb") as file:
        assert read_answer(file)[0] == status


def test_a_length_padded_with_zeros_is_bad_input(connection):
    connection.sendall(b"POST /v1/login HTTP/1.1\r\nHost: localhost\r\nContent-Length: %b2\r\n\r\n{}" % (b"0" * 5000))
    with connection.makefile("rb") as file:
        status, _, body = read_answer(file)
    assert (status, body["error"]) == (400, "Content-Length must have at most 20 digits")


@pytest.mark.parametrize(
    ("method", "rest", "statuses", "balance"),
    [
        ("POST", '\r\n{"on": "field"}', [400], 1000),
        ("POST", f'{CLOSE}\r\n{{"on": "field"}}', [400], 1000),
        ("POST", "Transfer-Encoding: chunked\r\n\r\nno chunk", [400], 1000),
        ("GET", "Transfer-Encoding: chunked\r\n\r\nno chunk", [400], 1000),
        ("POST", "Content-Length: 0\r\n\r\n{}", [200, 400], 995),
        ("GET", "\r\n{}", [200, 400], 995),
        ("POST", f"{CLOSE}\r\n\r\n", [200], 995),
    ],
)
def test_a_bet_before_unreadable_bytes_is_answered_truly(sqlite_casino, connection, method, rest, statuses, balance):
    (player,) = sqlite_casino.table("craps").players
    connection.sendall(f"{method} /v1{player.path('bet/5')} HTTP/1.1\r\n{signed(player)}{rest}".encode())
    with connection.makefile("rb") as file:
        assert [read_answer(file)[0] for _ in statuses] == statuses
        assert file.read() == b""
    assert player.balance() == balance


def test_a_body_that_breaks_off_later_is_refused_at_once(sqlite_casino, connection):
    (player,) = sqlite_casino.table("craps").players
    head = f"POST /v1{player.path('bet/5')} HTTP/1.1\r\n{signed(player)}Transfer-Encoding: chunked\r\n\r\n"
    for part in (head, "no chunk"):
        connection.sendall(part.encode())
        assert player.balance() == 1000
    with connection.makefile("rb") as file:
        assert "not valid HTTP" in read_answer(file)[2]["error"]


def test_a_stream_to_an_http_10_client_has_no_chunks(sqlite_casino, connection):
    (player,) = sqlite_casino.table().players
    connection.sendall(f"GET /v1{player.path('stream')} HTTP/1.0\r\n{signed(player)}\r\n".encode())
    with connection.makefile("rb") as file:
        head = b"".join(iter(file.readline, b"\r\n"))
        assert b"connection: close" in head and b"chunked" not in head and b"keep-alive" not in head
        assert file.readline().startswith(b"id: ")
        assert json.loads(file.readline().removeprefix(b"data: ")) == player.view()
        player.do("leave")
        assert file.read() == b"\n"
