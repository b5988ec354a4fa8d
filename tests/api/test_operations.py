"""Rate limits, logs, metrics and the pages around the API."""

import json
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from croupier.api.auth import rate_windows
from croupier.api.auth.limits import REGISTRATIONS, Limits
from croupier.service.errors import TooMany
from tests.kit import PASSWORD, InProcess, Server, croupier, ok, profile, refused, until


@pytest.fixture
def server(request, tmp_path):
    """A slow test gets a process: it needs signals, metrics from zero, or hashes that take their time."""
    runner = Server if request.node.get_closest_marker("slow") else InProcess
    with runner(tmp_path, rate_limits="on", trusted_proxies="127.0.0.1") as server:
        yield server


def first_refusal(send, most):
    """How many requests got through before a 429."""
    for count in range(most):
        response = send(count)
        if response.status_code == 429:
            assert refused(response, 429).code == "rate_limited"
            assert int(response.headers["Retry-After"]) >= 1
            return count
    return None


def test_wrong_passwords_lock_out_the_guesser_and_not_the_player(server):
    player = server.player()

    def login(password, address):
        body = {"Username": player.username.upper(), "Password": password}
        return server.http.post("/login", json=body, headers={"X-Forwarded-For": address})

    assert first_refusal(lambda _: login("Wrong#123", "2001:db8::1"), 20) == 10
    refused(login(PASSWORD, "2001:db8::2"), 429)
    ok(login(PASSWORD, "192.0.2.1"))


@pytest.mark.parametrize("step", [-3600, 2 * 86_400])
def test_setting_the_system_clock_neither_lengthens_nor_lifts_a_limit(monkeypatch, step):
    limits, time_of_day = Limits(enabled=True), time.time
    for _ in range(REGISTRATIONS.most):
        limits.spend(REGISTRATIONS, "192.0.2.1")
    # Briefly, since servers that other tests share may be running in this process.
    with monkeypatch.context() as patched, pytest.raises(TooMany) as refusal:
        patched.setattr(time, "time", lambda: time_of_day() + step)
        limits.spend(REGISTRATIONS, "192.0.2.1")
    assert 1 <= refusal.value.seconds <= 60


def test_windows_end_and_only_so_many_are_kept(monkeypatch):
    now = 0
    monkeypatch.setattr(rate_windows, "monotonic", lambda: now)
    monkeypatch.setattr(rate_windows, "_MAX_WINDOWS", 3)
    counted = rate_windows.Windows(most=2, seconds=10)
    assert [counted.spend("ann") for _ in range(3)] == [0, 0, 10]
    now = 4
    assert [counted.wait("ann"), counted.spend("bob"), counted.spend("bob")] == [6, 0, 0]
    now = 10
    assert [counted.spend("ann"), counted.spend("cy"), counted.wait("bob")] == [0, 0, 4]
    assert [counted.spend("di"), counted.wait("bob")] == [0, 0]


@pytest.mark.parametrize(("bare", "quoted"), [("k1", '"k1"'), ('a"b\\', r'"a\"b\\"'), ("k" * 128, f'"{"k" * 128}"')])
def test_a_key_in_quotes_is_the_same_key(sqlite_casino, bare, quoted):
    (player,) = sqlite_casino.table("craps").players
    for key in (bare, quoted):
        player.do("bet/5", {"Idempotency-Key": key})
    assert player.balance() == 995


def test_registrations_are_limited(server):
    assert first_refusal(lambda _: server.http.post("/register", json=profile("twin")), 200) == 120


@pytest.mark.slow
def test_a_flood_slows_its_own_player_alone(server):
    flooder, other = server.table(players=2).players
    # One connection with requests back to back, since the window is only ten seconds long.
    request = (
        f"GET /v1{flooder.path('refresh')} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {flooder.token}\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection, ThreadPoolExecutor(1) as pool:
        answers = pool.submit(lambda: b"".join(iter(lambda: connection.recv(1 << 16), b"")))
        connection.sendall((f"{request}\r\n" * 2499 + f"{request}Connection: close\r\n\r\n").encode())
    assert 1190 < answers.result().count(b"HTTP/1.1 200") <= 2400
    assert b"requests by this player" in answers.result()
    other.view()


def test_open_tables_and_streams_are_capped(server):
    (player,) = server.table().players
    assert first_refusal(lambda _: player.send("createTable/x"), 60) == 49
    with ExitStack() as streams:
        kept = [streams.enter_context(player.stream()) for _ in range(20)]
        assert all(next(views) for views in kept)
        player.refused("stream", 429)
    until(lambda: "croupier_open_streams 0.0" in server.http.get(f"{server.url}/metrics").text)
    with player.stream() as views:
        assert next(views)["You"]["Id"] == player.id


@pytest.mark.slow
def test_each_log_line_is_json_with_the_requests_id(server):
    player = server.player()
    made = player.send("createTable/Secret room", {"X-Request-Id": "trace-1"}, seed="secret seed")
    failed = player.send("hit", {"X-Request-Id": 'forged" id'})
    assert made.headers["X-Request-Id"] == "trace-1"
    text = server.log.read_text()
    lines = {line.get("id"): line for line in map(json.loads, text.splitlines())}
    assert (lines["trace-1"]["status"], lines["trace-1"]["player"]) == (200, player.id)
    assert lines[failed.headers["X-Request-Id"]]["code"] == "no_seat"
    assert not any(private in text for private in ("Secret", "secret", "forged", player.token))


@pytest.mark.slow
def test_health_and_metrics(server):
    (player,) = server.table().players
    player.do("bet/1")
    player.do("stand")
    assert [server.http.get(server.url + path).json() for path in ("/healthz", "/readyz")] == [{"status": "ok"}] * 2
    metrics = server.http.get(f"{server.url}/metrics").text
    assert 'croupier_request_seconds_count{route="/v1/player/{playerid}/bet/{coins}",status="200"} 1.0' in metrics
    assert "croupier_rounds_total 1.0" in metrics


def test_cors_can_be_narrowed(tmp_path):
    with InProcess(tmp_path, cors_origins="https://example.com, https://example.org/") as server:
        allowed = [
            server.http.get("/tables", headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")
            for origin in ("https://example.org", "https://example.net")
        ]
    assert allowed == ["https://example.org", None]


@pytest.mark.slow
def test_a_burst_of_guesses_is_not_all_tried(server):
    player = server.player()
    with ExitStack() as stack:
        connections = [stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port))) for _ in range(40)]
        for connection in connections:
            password = PASSWORD if connection is connections[-1] else "Wrong#123"
            connection.request("POST", "/v1/login", json.dumps({"Username": player.username, "Password": password}))
        statuses = [connection.getresponse().status for connection in connections]
    assert sorted(statuses) == [401] * 10 + [429] * 30


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_stop_that_was_asked_for_is_a_success(server, stop):
    server.process.send_signal(stop)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text()


def test_a_sandbox_has_one_worker():
    result = croupier("serve", "--sandbox", "--workers", 2, "--port", 0)
    assert result.returncode == 2
    assert result.stderr == "croupier: --sandbox runs one process, so it refuses --workers above 1\n"
