"""The client with `socket=True`."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.sync.server import serve

from croupier import CroupierError, OutcomeUnknown, RateLimited, Unauthorized
from tests.kit import PASSWORD


@pytest.fixture
def table(sqlite_casino):
    return sqlite_casino.table("craps", betSeconds=0)


@pytest.fixture
def connected(table, relay, either):
    def connected(**settings):
        client = either.client(relay.address, table.players[0], socket=True, **settings)
        either(client.me())
        either(client.me())
        assert relay.requests == [f"/v1/player/{client.player_id}", "/v1/socket"]
        relay.requests.clear()
        return client

    return connected


def test_a_waiting_poll_and_the_move_that_ends_it_share_the_socket(table, relay, either, connected):
    client = connected()
    version = either(client.craps.bet(10))["Version"]
    table.dice((3, 4))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(lambda: either(client.craps.refresh(since=version)))
        assert either(client.craps.create_table("../Zoë?#%"))["Name"] == "../Zoë?#%"
        assert either(client.craps.roll()) == waiting.result()
    either(client.sandbox.set_balance(client.player_id, 1))
    assert either(client.refill())["Balance"] == 1000
    assert relay.requests == [f"/v1/sandbox/players/{client.player_id}/balance"]


def test_errors_are_those_of_http(sqlite_casino, table, either, connected):
    def error(call, client):
        with pytest.raises(CroupierError) as raised:
            either(call(client))
        return type(raised.value), str(raised.value), raised.value.code, raised.value.status

    by_socket, by_http = connected(), either.client(sqlite_casino.url, table.players[0])
    for call in (
        lambda client: client.craps.bet(0),
        lambda client: client.craps.bet(5, version=999),
        lambda client: client.craps.move("juggle"),
        lambda client: client.poker.fold(),
        lambda client: client.table(999_999),
        lambda client: client.phh(999_999),
        lambda client: client.craps.create_table("x" * 20_000),
    ):
        assert error(call, by_socket) == error(call, by_http)


def test_a_bet_whose_answer_is_lost_is_made_once_on_a_new_socket(table, relay, either, connected):
    client = connected()
    relay.loses_next_answer = True
    assert either(client.craps.bet(10))["You"]["Balance"] == table.players[0].balance() == 990
    assert relay.requests == ["/v1/socket"]


def test_with_no_retries_a_lost_answer_is_an_unknown_outcome(relay, either, connected):
    client = connected(retries=0)
    relay.loses_next_answer = True
    with pytest.raises(OutcomeUnknown):
        either(client.craps.bet(10))
    assert either(client.me())["Balance"] == 990


def test_http_stands_in_until_a_socket_can_be_opened(table, relay, either, monkeypatch):
    now = 1
    monkeypatch.setattr("croupier.client.socket_messages.monotonic", lambda: now)
    relay.passes_sockets = False
    client = either.client(relay.address, table.players[0], socket=True)
    for _ in range(3):
        either(client.craps.bet(10))
    relay.passes_sockets, now = True, 6
    assert either(client.craps.bet(10))["You"]["Balance"] == 960
    assert [path.rpartition("/")[2] for path in relay.requests] == ["10", "socket", "10", "10", "socket"]


def test_the_socket_follows_the_login(sqlite_casino, either, connected):
    client, bob = connected(), sqlite_casino.player()
    either(client.login(bob.username, PASSWORD))
    assert either(client.me())["Id"] == bob.id
    sqlite_casino.http.post("/logout", headers={"Authorization": f"Bearer {client.session['Token']}"})
    with pytest.raises(Unauthorized):
        either(client.me())


def test_a_rate_limit_is_asked_again_by_http_which_says_how_long_to_wait(either):
    messages = []

    def by_http(connection, request):
        if request.path == "/casino/v1/socket":
            return None
        response = connection.respond(429, '{"error": "Too many"}')
        response.headers["Retry-After"], response.headers["Connection"] = "60", "close"
        return response

    def by_socket(connection):
        for message in map(json.loads, connection):
            messages.append(message["Path"])
            connection.send(json.dumps({"Id": message["Id"], "Status": 429, "Code": "rate_limited", "Body": {}}))

    with ThreadPoolExecutor(1) as pool, serve(by_socket, "127.0.0.1", 0, process_request=by_http) as server:
        pool.submit(server.serve_forever)
        client = either.client(f"127.0.0.1:{server.socket.getsockname()[1]}/casino", socket=True)
        for _ in range(2):
            with pytest.raises(RateLimited) as raised:
                either(client.tables())
            assert raised.value.retry_after == 60
    assert messages == ["/v1/tables"]


def test_a_socket_cannot_go_round_a_given_transport(either):
    with pytest.raises(ValueError, match="transport"):
        either.kind("example.com", socket=True, transport=httpx.MockTransport(None))
