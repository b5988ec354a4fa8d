"""The WebSocket: it answers as HTTP does, follows tables, and holds up nobody."""

import json
import socket as sockets

import jsonschema_rs
import pytest
from fastapi import Depends, FastAPI, HTTPException, Request, WebSocket
from fastapi.testclient import TestClient
from starlette.responses import PlainTextResponse
from websockets.exceptions import ConnectionClosed, InvalidStatus

from croupier import Settings, create_app
from croupier.api.http.connections import Connections
from tests.api.test_events import DAY, NO_NATURAL, numbers, play
from tests.kit import ROOT, InProcess, ok, profile, refused, until

SCHEMA = json.loads((ROOT / "openapi/socket.schema.json").read_text())


def closing_of(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.connection.recv(20)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def denial(server, headers=None, path="/v1/socket"):
    with pytest.raises(InvalidStatus) as denied, server.socket(headers, path):
        pass
    response = denied.value.response
    return response.status_code, response.headers["X-Error-Code"], json.loads(response.body)["error"]


def test_an_answer_is_the_one_that_http_gives(casino):
    ann, bob = casino.table("craps", players=2).players
    paths = ["refresh", "REFRESH/?after=0", "bet/0", "bet/5000", "bet/5?on=red", "bet/5?version=0", "refresh?after=99"]
    others = [bob.path("refresh"), "/player/999999999/hit", "/tables/999999999", "/nowhere", "/players/é x"]
    with ann.socket() as socket:
        for path in (*map(ann.path, paths), *others):
            by_http = ann.get(path)
            expected = {
                "Status": by_http.status_code,
                "Code": by_http.headers.get("X-Error-Code"),
                "Body": by_http.json(),
            }
            assert socket.ask(Id=path, Path=path) == {"Id": path} | expected
        assert socket.ok(Path="/v1" + ann.path("bet/10")) == ann.view()
        assert socket.ok(Path=ann.path("createTable/Café noir"))["table"]["Name"] == "Café noir"


def test_a_key_is_shared_with_http(casino):
    (ann,) = casino.table("craps").players
    with ann.socket() as socket:
        first = socket.ok(Path=ann.path("bet/10"), Key="k")
        assert ann.do("bet/10", {"Idempotency-Key": "k"}) == first == socket.ok(path=ann.path("bet/10.0"), key="k")
        assert socket.ask(Path=ann.path("bet/5"), Key="k")["Code"] == "key_reused"
    assert ann.balance() == 990


def test_actions_take_effect_in_the_order_sent_and_a_wait_holds_up_none(casino):
    (ann,) = casino.table("craps").players
    with ann.socket() as socket:
        socket.send(Id="wait", Path=ann.path(f"refresh?after={ann.view()['Seq']}&wait=30"))
        sent = [socket.send(Path=ann.path(f"bet/{coins}?on=field")) for coins in range(5, 25)]
        answers = [socket.answer() for _ in range(21)]
    assert [answer["Id"] for answer in answers if answer["Id"] != "wait"] == sent
    assert {answer["Status"] for answer in answers} == {200}
    assert [event["Coins"] for event in ann.table.events() if event["Type"] == "Move"] == list(range(5, 25))


def test_a_follower_gets_each_event_once_with_its_own_view(casino):
    (ann,) = casino.table().players
    play(ann)
    table = ann.table
    with ann.socket() as own, casino.socket() as spectator:
        assert own.ok(Follow=table.id) == ann.view()
        assert spectator.ok(Follow=table.id, After=3) == table.view()
        assert spectator.push() == {"Table": table.id, "Events": table.events(after=3), "View": table.view()}
        table.script(NO_NATURAL)
        own.ok(Path=ann.path("bet/1"))
        push = own.push()
        assert push == {"Table": table.id, "Events": table.events(ann, after=11), "View": ann.view()}
        jsonschema_rs.validate({"$ref": "#/$defs/Push", "$defs": SCHEMA["$defs"]}, push)
        own.ok(Follow=table.id)
        own.ok(Path=ann.path("leave"))
        assert own.push()["View"] == table.view()
        last = table.view()["Seq"]
        assert numbers(spectator.events_until(last)) == list(range(12, last + 1))
        spectator.ok(Unfollow=table.id)
        ann.join(table)
        assert own.push()["View"] == ann.view()
        with pytest.raises(TimeoutError):
            spectator.push(0.05)


def test_a_follow_is_refused_as_a_read_is_and_fifty_are_the_most(sqlite_casino):
    ann = sqlite_casino.player()
    with ann.socket() as socket:
        tables = [socket.ok(Path=ann.path("createTable/Lounge"))["table"]["Id"] for _ in range(51)]
        assert socket.ask(Follow=10**9)["Code"] == "unknown_table"
        assert socket.ask(Follow=tables[0], After=1)["Status"] == 410
        assert [socket.ask(Follow=table)["Code"] for table in tables] == [None] * 50 + ["too_many_follows"]
        socket.ok(Unfollow=tables[0])
        socket.ok(Follow=tables[-1])


def test_a_token_logs_it_in_and_an_id_is_not_enough(sqlite_casino):
    casino = sqlite_casino
    (ann,), bob, spec_client = casino.table().players, casino.player(), casino.player(login=False)
    with casino.socket() as socket:
        assert socket.ask(Path=spec_client.path("createTable/Lounge"))["Code"] == "login_required"
        assert socket.ok(Follow=ann.table.id)["You"] is None
        assert socket.ask(Token=ann.token[:-1])["Code"] == "bad_token"
        assert socket.ok(Token=ann.token) == {"Id": ann.id}
        assert socket.ask(Token=bob.token)["Status"] == 400
        socket.ok(Path=ann.path("bet/1"))
        assert socket.push()["View"]["You"]["Id"] == ann.id
    assert denial(casino, {"Authorization": "Bearer 1.wrong"})[:2] == (401, "bad_token")


def test_with_open_access_an_id_is_enough_and_origins_are_checked(tmp_path):
    with InProcess(tmp_path, auth="open", cors_origins="https://example.com") as server:
        (ann,) = server.table().players
        for origin in ("https://example.com", server.url):
            with server.socket({"Origin": origin}) as socket:
                assert socket.ok(Path=ann.path("refresh")) == ann.view()
        assert denial(server, {"Origin": "https://other.example.com"})[:2] == (403, "forbidden")


BAD_MESSAGES = [
    *("", "hello", "[1]", "null", "[" * 5000, '{"Id": "\\ud800"}', b'{"Id": 1, "Follow": 1}', '{"Follow": 1}'),
    '{"Id": {}, "Follow": 1}',
]
BAD_FIELDS = [
    *({}, {"Path": "/tables", "Follow": 1}, {"Path": 7}, {"Follow": "x"}, {"Follow": 0}, {"Follow": True}),
    *({"Follow": 1, "After": -1}, {"Unfollow": None}, {"Token": 5}, {"Token": "a\r\nb"}),
    *({"Path": "/tables", "Key": key} for key in (5, "a\0b")),
    *({"Path": path} for path in ("/tables/1/stream", "/tables/1/events/stream", "/login", "/socket", "/tables/%FF")),
]


def test_a_bad_message_gets_400_and_the_socket_stays_open(sqlite_casino):
    with sqlite_casino.socket() as socket:
        for text in BAD_MESSAGES:
            socket.connection.send(text)
            answer = socket.answer()
            assert (answer["Id"], answer["Status"], answer["Code"]) == (None, 400, "bad_input"), text
        for fields in BAD_FIELDS:
            answer = socket.ask(**fields)
            assert (answer["Status"], answer["Code"]) == (400, "bad_input"), fields
            jsonschema_rs.validate(SCHEMA, answer)
        socket.ok(Path="/games")


@pytest.mark.parametrize("size", [17_000, 3_000_000])
def test_an_oversized_message_closes_it_with_a_reason(sqlite_casino, size):
    with sqlite_casino.socket() as socket:
        socket.send(Path="x" * size)
        code, reason = closing_of(socket)
    assert code == 1009 and "16384" in reason


@pytest.mark.parametrize("doing", ["following", "asking", "nothing"])
def test_a_revoked_token_closes_it_with_a_reason(sqlite_casino, doing):
    ann, bob = sqlite_casino.table(players=2).players
    with ann.socket() as socket:
        socket.ok(Follow=ann.table.id)
        ok(sqlite_casino.http.post("/logout", headers=ann.headers))
        if doing == "following":
            bob.do("bet/1")
            with pytest.raises(ConnectionClosed):
                socket.push()
        elif doing == "asking":
            assert socket.ask(Path=ann.path("bet/1"))["Code"] == "bad_token"
        code, reason = closing_of(socket)
    assert code == 1008 and reason.startswith("bad_token")


def test_a_reader_that_stops_reading_is_closed_and_holds_up_nobody(tmp_path):
    server = InProcess(tmp_path, sandbox=True)
    server.connections = Connections(socket_send_seconds=0.3)
    with server:
        (ann,) = server.table().players
        play(ann, 20)
        small = sockets.socket()
        small.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        small.connect(("127.0.0.1", server.port))
        with server.socket(sock=small, max_queue=1) as stalled, ann.socket() as lively:
            lively.ok(Follow=ann.table.id)
            stalled.ok(Follow=ann.table.id)
            for _ in range(300):
                stalled.send(Path=f"/tables/{ann.table.id}/events")
            play(ann)
            assert numbers(lively.events_until(211)) == list(range(202, 212))
            until(lambda: "croupier_open_streams 1.0" in server.http.get(f"{server.url}/metrics").text)
            code, reason = closing_of(stalled)
    assert code == 1008 and reason.startswith("too_slow")
    assert "Traceback" not in server.log.read_text()


def test_limits_are_those_of_http(tmp_path, monkeypatch):
    monkeypatch.setattr("croupier.api.auth.limits.MAX_PLAYER_STREAMS", 1)
    with InProcess(tmp_path, rate_limits="on") as server:
        (ann,) = server.table().players
        with ann.socket() as socket, server.socket() as second:
            assert denial(server, ann.headers)[:2] == (429, "rate_limited")
            assert second.ask(Token=ann.token)["Status"] == 429
            for number in range(1200):
                socket.send(**{"Path": ann.path("refresh")} if number % 2 else {})
            assert [socket.answer()["Status"] for _ in range(1200)][-2:] == [429, 429]
            assert ann.send("refresh").status_code == 429


def test_a_stop_closes_it_and_an_old_cursor_is_refused(tmp_path):
    with InProcess(tmp_path, sandbox=True) as server:
        table = server.table()
        server.skip(DAY + 1)
        with server.socket(path="/V1/Socket/") as socket:
            assert socket.ask(Follow=table.id, After=0)["Code"] == "events_expired"
            socket.ok(Follow=table.id, After=1)
            server.stop()
            assert closing_of(socket)[0] == 1012
    assert "Traceback" not in server.log.read_text()


def test_a_handshake_elsewhere_is_told_where_to_go(sqlite_casino):
    (ann,) = sqlite_casino.table().players
    for path in ("/", "/socket", "/static/js/main.js", f"/v1{ann.path('stream')}", f"/v1{ann.path('bet/10')}"):
        status, _, sentence = denial(sqlite_casino, ann.headers, path)
        assert status == 404 and "/v1/socket" in sentence
    assert ann.balance() == 1000
    assert refused(sqlite_casino.http.get("/socket"), 426).code == "upgrade_required"


def test_the_schema_is_current(sqlite_casino):
    assert sqlite_casino.http.get(f"{sqlite_casino.url}/socket.schema.json").json() == SCHEMA, "run scripts/generate"


def test_an_embedders_guards_hold_for_each_message_and_its_own_sockets_work():
    def guard(request: Request):
        if request.headers.get("x-member") != "yes":
            raise HTTPException(403, "Members only")

    app = create_app(Settings(sandbox=True, log_level="error"), dependencies=[Depends(guard)])

    @app.middleware("http")
    async def no_craps(request, call_next):
        return PlainTextResponse("No craps", 451) if "/craps/" in request.url.path else await call_next(request)

    async def echo(socket: WebSocket):
        await socket.accept()
        await socket.send_text("hello")

    app.router.add_websocket_route("/echo", echo)
    outer = FastAPI(lifespan=app.router.lifespan_context)
    outer.mount("/casino", app)

    def ask(member, **message):
        with http.websocket_connect("/casino/v1/socket", headers={"x-member": member}) as socket:
            socket.send_json({"Id": 1, **message})
            return socket.receive_json()

    with TestClient(outer) as http:
        ok(http.post("/casino/v1/register", json=profile("player1"), headers={"x-member": "yes"}))
        assert ask("yes", Path="/players/player1")["Status"] == 200
        assert ask("no", Path="/players/player1")["Body"] == {"detail": "Members only"}
        assert ask("no", Follow=1)["Status"] == 403
        assert ask("yes", Path="/player/1/CRAPS/roll")["Body"] == {"status": "error", "error": "No craps"}
        with http.websocket_connect("/casino/echo") as socket:
            assert socket.receive_text() == "hello"
