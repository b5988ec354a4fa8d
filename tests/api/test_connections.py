"""Clients that send too little, send too much or stop reading. Both event loops must hold the same limits."""

import socket
import time
from contextlib import ExitStack

import pytest

from croupier.api.http.connections import Connections
from tests.api.raw_http import read_answer, request
from tests.kit import InProcess, until

HEALTH = request("GET /healthz")
HALF_A_HEAD = b"GET /healthz HTTP/1.1\r\n"
HALF_A_BODY = request("POST /v1/login", body="{}")[:-1]


class Limited(InProcess):
    """A test sets its limits, which hold for the connections that it opens afterwards."""

    def connect(self, sent=b""):
        client = self.sockets.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        client.settimeout(20)
        client.connect(("127.0.0.1", self.port))
        client.sendall(sent)
        return client

    def side_of(self, client):
        """The server's protocol for that client, or None."""
        held = self._uvicorn.server_state.connections.copy()
        return next((each for each in held if each.client == client.getsockname()), None)

    def stall(self, sent):
        """A client that reads nothing, with little room in the kernel to hide that."""
        client = self.connect()
        side = until(lambda: self.side_of(client))
        side.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
        side.transport.set_write_buffer_limits(1024)
        client.sendall(sent)
        return client, side


@pytest.fixture(scope="module", params=["auto", "asyncio"])
def _server(request, tmp_path_factory):
    server = Limited(tmp_path_factory.mktemp("connections"))
    server.connections, server.loop = Connections(), request.param
    # Its own client keeps no connection that a test would have to count.
    server.http.headers["Connection"] = "close"
    with server:
        server.craps = server.table("craps", turnSeconds=0, betSeconds=0)
        yield server
    assert '"level":"error"' not in server.log.read_text()


@pytest.fixture
def server(_server):
    limits = vars(_server.connections)
    before = {name: value for name, value in limits.items() if name.startswith("most") or name.endswith("seconds")}
    with ExitStack() as _server.sockets:
        yield _server
    limits.update(before)
    until(lambda: not (_server._uvicorn.server_state.connections or _server._uvicorn.server_state.tasks))
    assert _server.connections == Connections()


def status(client):
    with client.makefile("rb") as file:
        return read_answer(file)[0]


def stream(server):
    return request(f"GET /v1/tables/{server.craps.id}/stream")


def bet(player):
    return request(f"POST /v1{player.path('bet/5')}", f"Authorization: Bearer {player.token}\r\n")


def assert_reset(client):
    with pytest.raises(ConnectionResetError), client.makefile("rb") as file:
        file.read()


def test_a_request_has_a_short_deadline_and_an_answer_or_a_pause_does_not(server):
    server.connections.head_seconds = 0.3
    kept, reused = server.connect(HEALTH), server.connect(HEALTH + HALF_A_HEAD)
    waiting = server.connect(request(f"GET /v1/tables/{server.craps.id}?since=9999&wait=0.6"))
    silent, half_sent = server.connect(), server.connect(HALF_A_HEAD)
    assert [status(each) for each in (kept, waiting, half_sent)] == [200, 200, 408]
    assert [silent.recv(1), half_sent.recv(1)] == [b"", b""]
    with reused.makefile("rb") as file:
        assert [read_answer(file)[0] for _ in range(2)] == [200, 408]
    kept.sendall(HEALTH)
    assert status(kept) == 200


def test_a_byte_now_and_then_does_not_put_the_deadline_back(server):
    server.connections.head_seconds = 0.2
    client = server.connect(HALF_A_HEAD + b"X-Long: ")
    with pytest.raises(ConnectionError):
        until(lambda: client.sendall(b"x"))


def test_an_idle_connection_is_closed_and_one_that_waits_for_its_answer_is_not(server):
    server.connections.idle_seconds = 0.2
    client = server.connect(HEALTH + request(f"GET /v1/tables/{server.craps.id}?since=9999&wait=0.5"))
    with client.makefile("rb") as file:
        assert [read_answer(file)[0] for _ in range(2)] == [200, 200]
        assert file.read() == b""


@pytest.mark.parametrize("sent", [b"", HALF_A_HEAD, HALF_A_BODY], ids=["silent", "head", "body"])
def test_unfinished_requests_make_way_for_real_ones(server, sent):
    server.connections.most = 6
    kept, streaming = server.connect(HEALTH), server.connect(stream(server))
    assert status(kept) == 200 and streaming.recv(1)
    flood = []
    for _ in range(10):
        flood.append(server.connect(sent))
        until(lambda: (side := server.side_of(flood[-1])) and (side.scope or not sent))
    assert status(server.connect(HEALTH)) == 200
    assert [status(each) for each in flood[:7]] == [503] * 7
    kept.sendall(HEALTH)
    assert status(kept) == 200 and server.side_of(streaming)


def test_with_no_room_an_idle_connection_goes_and_then_the_new_one_is_refused(server):
    server.connections.most = 2
    idle = server.connect(HEALTH)
    assert status(idle) == 200
    assert all(server.connect(stream(server)).recv(12) == b"HTTP/1.1 200" for _ in range(2))
    assert idle.recv(1) == b""
    with server.connect().makefile("rb") as file:
        code, headers, body = read_answer(file)
    assert (code, headers["retry-after"]) == (503, "1") and "too many connections" in body["error"]


def test_pipelined_requests_wait_in_the_socket_and_are_answered_in_order(server):
    login = request("POST /v1/login", body="{}")
    client = server.connect(stream(server))
    side = until(lambda: server.side_of(client))
    client.sendall(login * 1000)
    until(lambda: side.pipeline)
    server.craps.view()
    assert len(side.pipeline) < 20 and side.flow.read_paused
    client.close()
    # A write finds out that the client has gone.
    until(lambda: server.craps.players[0].do("bet/1") and side.transport.is_closing())

    with server.connect((login + HEALTH) * 40).makefile("rb") as file:
        assert [read_answer(file)[0] for _ in range(80)] == [400, 200] * 40


@pytest.mark.parametrize("count", [1, 30])
def test_a_client_that_closes_its_side_still_gets_every_answer(server, count):
    (player,) = server.table("craps").players
    client = server.connect(bet(player) * count)
    client.shutdown(socket.SHUT_WR)
    with client.makefile("rb") as file:
        assert [read_answer(file)[0] for _ in range(count)] == [200] * count
        assert file.read() == b""
    assert player.balance() == 1000 - 5 * count


def test_a_client_that_has_gone_ends_its_stream_and_keeps_nobody_out(server):
    server.connections.most = 1
    streaming = server.connect(stream(server))
    assert streaming.recv(1)
    streaming.shutdown(socket.SHUT_WR)
    until(lambda: not server.side_of(streaming), 5)
    server.connect(request(f"GET /v1/tables/{server.craps.id}?since=9999&wait=0.5")).close()
    until(lambda: server.connections.idle)
    assert status(server.connect(HEALTH)) == 200


def test_a_stream_that_is_not_read_is_reset(server):
    server.connections.send_seconds = 0.2
    client, _ = server.stall(stream(server))
    until(lambda: server.craps.players[0].do("bet/1") and not server.side_of(client))
    assert_reset(client)


@pytest.mark.parametrize("headers", ["", "Connection: close\r\n"])
def test_a_page_that_is_not_read_is_dropped(server, headers):
    server.connections.send_seconds = 0.2
    client, _ = server.stall(request("GET /docs/assets/swagger-ui.css", headers))
    until(lambda: not server.side_of(client))
    assert_reset(client)


@pytest.mark.parametrize("headers", ["", "Connection: close\r\n"])
def test_a_slow_reader_is_kept_until_it_stops(server, headers):
    server.connections.send_seconds = 0.3
    client, side = server.stall(request("GET /openapi.json", headers))
    for _ in range(40):
        assert client.recv(2048)
        time.sleep(0.02)
    assert side.transport.get_write_buffer_size()
    until(lambda: not server.side_of(client))
    assert_reset(client)


@pytest.mark.parametrize(("reads_on", "balance"), [(True, 995), (False, 1000)])
def test_a_pipelined_request_waits_until_the_last_answer_is_being_read(server, reads_on, balance):
    (player,) = server.table("craps").players
    client, side = server.stall(request("GET /openapi.json") + bet(player))
    until(lambda: side.flow.write_paused)
    assert player.balance() == 1000
    with client, client.makefile("rb") as file:
        if reads_on:
            assert [read_answer(file)[0] for _ in range(2)] == [200, 200]
    until(lambda: not server._uvicorn.server_state.tasks)
    assert player.balance() == balance


def test_unread_answers_share_one_bound(server):
    server.connections.most_unsent_bytes = 150_000
    clients = []
    for _ in range(5):
        client, side = server.stall(request("GET /docs/assets/swagger-ui-bundle.js"))
        until(lambda side=side: side.flow.write_paused)
        clients.append(client)
    until(lambda: [bool(server.side_of(each)) for each in clients] == [False] * 3 + [True] * 2)


def test_a_stopping_server_waits_only_briefly_for_its_clients(tmp_path):
    server = Limited(tmp_path)
    server.connections = Connections(stop_seconds=0.5)
    with ExitStack() as server.sockets, server:
        late, never = server.connect(HALF_A_BODY), server.connect(HALF_A_BODY)
        unread, side = server.stall(request("GET /docs/assets/swagger-ui-bundle.js"))
        until(lambda: side.flow.write_paused)
        server._uvicorn.should_exit = True
        until(lambda: not side.cycle.keep_alive)
        late.sendall(b"}")
        assert [status(late), status(never)] == [400, 503]
        server.stop()
        assert_reset(unread)
    assert '"level":"error"' not in server.log.read_text()
