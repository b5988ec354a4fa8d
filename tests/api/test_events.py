"""Events by poll and by stream, and the tickets that a stream takes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from threading import Event

import pytest

from croupier.service.live.events import Events
from tests.kit import InProcess, events, ok, refused, until

DAY = 24 * 60 * 60
NO_NATURAL = "Th 9s 7d 9c"
ROUND = ["Move", "RoundStarted", *["Card"] * 4, "Move", "Reveal", "Payout", "RoundEnded"]


def play(player, rounds=1):
    for _ in range(rounds):
        player.table.script(NO_NATURAL)
        player.do("bet/1")
        player.do("stand")


def numbers(some):
    return [event["Seq"] for event in some]


def ticket_of(player, **headers):
    return ok(player.server.http.post("/ticket", headers=player.headers | headers))["Ticket"]


def test_every_way_gives_the_same_events(casino):
    (ann,) = casino.table().players
    play(ann)
    table, told = ann.table, ann.table.events(after=0)
    assert [event["Type"] for event in told] == ["Joined", *ROUND]
    assert numbers(told) == list(range(1, 12)) and ann.view()["Seq"] == table.view()["Seq"] == 11
    assert "Events" not in ann.view()
    assert table.events() == told
    for after in (0, 3, 7, 11):
        assert table.events(after=after, limit=2) == told[after : after + 2]
        assert ann.do("refresh", after=after) == ann.view() | {"Events": told[after:]}
        assert ok(ann.get(f"/tables/{table.id}", after=after)) == table.view() | {"Events": told[after:]}
    with events(casino, f"/tables/{table.id}/events/stream?after=4") as stream:
        assert list(islice(stream, 7)) == told[4:]


def test_a_refusal_and_a_repeat_add_no_event(casino):
    (ann,) = casino.table().players
    ann.table.script(NO_NATURAL)
    for _ in range(2):
        ann.do("bet/1", {"Idempotency-Key": "once"})
        ann.refused("bet/1")
    assert [event["Type"] for event in ann.table.events(after=1)] == ROUND[:6]


def test_a_view_brings_at_most_200_events_and_each_cursor_has_its_own_tag(sqlite_casino):
    (ann,) = sqlite_casino.table().players
    play(ann, 21)
    first = ann.send("refresh", after=0)
    assert (ok(first)["Seq"], numbers(ok(first)["Events"])) == (211, list(range(1, 201)))
    known = {"If-None-Match": first.headers["ETag"]}
    assert ann.send("refresh", known, after=0).status_code == 304
    assert numbers(ann.do("refresh", known, after=200)["Events"]) == list(range(201, 212))


@pytest.mark.parametrize("route", ["/tables/{table}/events", "/tables/{table}", "/player/{player}/refresh"])
def test_a_wait_ends_with_the_next_event(sqlite_casino, route):
    (ann,) = sqlite_casino.table().players
    path = route.format(table=ann.table.id, player=ann.id)

    def wait(seconds):
        data = ok(ann.get(path, after=1, wait=seconds))
        return data.get("Events", data.get("events"))

    assert wait(0.01) == []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait, 30)
        sqlite_casino.player().join(ann.table)
        assert [event["Type"] for event in waiting.result(10)] == ["Joined"]


def test_a_stream_starts_from_now_and_resumes_from_its_last_id(casino):
    (ann,) = casino.table().players
    path = f"/tables/{ann.table.id}/events/stream"
    with casino.http.stream("GET", path) as response:
        assert next(response.iter_lines()) == "id: 1"
    with events(casino, path) as stream:
        play(ann)
        assert numbers(islice(stream, 10)) == list(range(2, 12))
    with events(casino, f"{path}?after=0", {"Last-Event-ID": "9"}) as stream:
        play(ann)
        assert numbers(islice(stream, 12)) == list(range(10, 22))
    assert refused(casino.http.get(path, headers={"Last-Event-ID": "x"})).sentence == (
        "Last-Event-ID must be a whole number"
    )


def test_events_outlast_a_restart_and_a_day_and_then_expire(tmp_path, database):
    with InProcess(tmp_path, database, sandbox=True) as casino:
        (ann,) = casino.table().players
        play(ann)
        table, told = ann.table, ann.table.events()
        casino.stop()
        casino.start()
        casino.skip(DAY - 60)
        assert table.events(after=0) == told and table.events(after=5, limit=3) == told[5:8]
        play(ann)
        casino.skip(120)
        for path in (ann.path("refresh"), *(f"/tables/{table.id}{end}" for end in ("", "/events", "/events/stream"))):
            for after in (0, 10, 22):
                assert refused(ann.get(path, after=after), 410).code == "events_expired"
        assert numbers(table.events()) == numbers(table.events(after=11)) == list(range(12, 22))
        casino.skip(DAY)
        assert table.events() == table.events(after=21) == []
        assert refused(ann.send("refresh", after=20), 410).code == "events_expired"
        casino.audit()


def test_each_reason_for_leaving_is_told(sqlite_casino):
    casino = sqlite_casino
    table, other = casino.table(players=3, seats=3), casino.table(players=0)
    ann, bob, cat = table.players
    bob.join(other)
    bot = ann.do("addBot")["Players"][1]["Id"]
    ann.do(f"removeBot/{bot}")
    ann.do("leave")
    assert [(event["PlayerId"], event["Reason"]) for event in table.events() if event["Type"] == "Left"] == [
        (bob.id, "Moved"),
        (bot, "Dismissed"),
        (ann.id, "Left"),
    ]
    assert table.events()[2].items() >= {"PlayerId": cat.id, "Seat": 3, "Username": cat.username, "Bot": False}.items()


def test_a_ticket_reads_streams_and_does_nothing_else(casino):
    ann, bob = casino.table("poker", players=2).players
    ticket, table = ticket_of(ann), ann.table
    with events(casino, f"{ann.path('stream')}?ticket={ticket}") as stream:
        assert next(stream) == ann.view()
    with events(casino, f"/tables/{table.id}/stream?ticket={ticket}") as stream:
        assert next(stream) == table.view()
    assert refused(casino.http.get(bob.path("stream"), params={"ticket": ticket}), 403).code == "forbidden"
    for action in ("refresh", "leave", "deal"):
        assert refused(casino.http.get(ann.path(action), params={"ticket": ticket}), 401).code == "login_required"
        as_token = {"Authorization": f"Bearer {ticket}"}
        assert refused(casino.http.get(ann.path(action), headers=as_token), 401).code == "bad_token"
    assert refused(casino.http.post("/ticket", params={"ticket": ticket}), 401).code == "login_required"
    assert ticket_of(ann, **{"Idempotency-Key": "k"}) == ticket_of(ann, **{"Idempotency-Key": "k"})


def test_a_ticket_ends_with_its_time_or_its_token_and_is_never_logged(tmp_path):
    with InProcess(tmp_path, sandbox=True, log_level="debug") as casino:
        ann, bob = casino.table(players=2).players
        path = f"/tables/{ann.table.id}/events/stream"
        old, revoked = ticket_of(ann), ticket_of(bob)
        owner, expiry, signature = old.split(".")
        with events(casino, f"{path}?ticket={revoked}") as stream:
            ok(casino.http.post("/logout", headers=bob.headers))
            ann.do("bet/1")
            assert list(stream) == []
        casino.skip(12 * 60 * 60 - 60)
        with events(casino, f"{path}?ticket={old}&after=0") as stream:
            assert next(stream)["Seq"] == 1
        forged = [f"{bob.id}.{expiry}.{signature}", f"{owner}.{int(expiry) + 1}.{signature}", ann.token, "", "é"]
        for bad in (revoked, *forged):
            assert refused(casino.http.get(path, params={"ticket": bad}), 401).code == "bad_token"
        casino.skip(120)
        assert refused(casino.http.get(path, params={"ticket": old}), 401).code == "bad_token"
    assert signature not in casino.log.read_text()


def test_backlogs_take_turns_and_a_reader_who_is_up_to_date_does_not_wait_for_them(tmp_path, monkeypatch):
    page, reading, free = Events.page, [], Event()

    async def slow_page(self, table, after, latest, limit):
        if latest - after > 200 and limit > 1:
            reading.append(after)
            await asyncio.to_thread(free.wait, 20)
        return await page(self, table, after, latest, limit)

    with InProcess(tmp_path, sandbox=True) as server, ExitStack() as stack:
        (ann,) = server.table().players
        play(ann, 21)
        monkeypatch.setattr(Events, "page", slow_page)
        stack.callback(free.set)
        sockets = [stack.enter_context(server.socket()) for _ in range(3)]
        for after, socket in enumerate(sockets):
            socket.ok(Follow=ann.table.id, After=after)
        assert numbers(ann.table.events(after=209)) == [210, 211]
        assert until(lambda: reading) == [0]
        free.set()
        for after, socket in enumerate(sockets):
            assert numbers(socket.events_until(211)) == list(range(after + 1, 212))
