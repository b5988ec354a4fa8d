"""Private tables, a host's powers and chat, over HTTP and over the socket."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from croupier import Forbidden, NotFound, Refused


@pytest.fixture(params=["http", "socket"])
def connect(request, sqlite_casino, relay, either):
    """Clients that go through the relay, each as a new player unless it is given one."""

    def connect(player=None):
        client = either.client(relay.address, player or sqlite_casino.player(), socket=request.param == "socket")
        either(client.me())
        return client

    return connect


def code_of(either, call, kind):
    with pytest.raises(kind) as raised:
        either(call())
    return raised.value.code


def test_the_code_opens_each_join_and_read(connect, either):
    host, guest, visitor = connect(), connect(), connect()
    for game in ("blackjack", "craps", "poker"):
        made = either(host.game(game).create_table("Den", access="private"))
        table, code = made["Id"], made["Code"]
        assert code_of(either, lambda: guest.game(game).join(table), NotFound) == "unknown_table"  # noqa: B023
        either(guest.game(game).join(table, code=code))
    either(host.poker.join(table))
    view = either(host.poker.deal())
    either((host if view["ToAct"] == host.player_id else guest).poker.fold())

    for read in (
        lambda **code: visitor.table(table, **code),
        lambda **code: visitor.past_events(table, **code),
        lambda **code: visitor.rounds(table, **code),
        lambda **code: visitor.round(view["RoundId"], **code),
        lambda **code: visitor.phh(view["RoundId"], **code),
        lambda **code: next(either.each(visitor.watch(table, **code))),
        lambda **code: next(either.each(visitor.events(table, after=0, **code))),
    ):
        code_of(either, read, NotFound)
        assert either(read(code=code))


def test_each_power_acts_once_though_its_answer_is_lost(connect, relay, either):
    host, guest = connect(), connect()
    made = either(host.craps.create_table("Den", access="private"))
    table, other = made["Id"], guest.player_id
    seq = either(guest.craps.join(table, code=made["Code"]))["Seq"]
    assert code_of(either, lambda: guest.host.pause(table), Forbidden) == "not_host"
    assert either(host.host.mute(table, other))["Muted"] == [other]
    assert code_of(either, lambda: guest.chat(table, "Hello"), Forbidden) == "muted"
    either(host.host.unmute(table, other))
    assert either(host.host.pause(table))["Status"] == "Paused"
    either(host.host.resume(table))
    assert code_of(either, lambda: guest.chat(table, "é" * 4000), Refused) == "bad_input"

    relay.loses_next_answer = True
    either(guest.chat(table, "Zoë\n🎲"))
    relay.loses_next_answer = True
    assert either(host.host.new_code(table))["Code"] not in (None, made["Code"])
    relay.loses_next_answer = True
    assert either(host.host.hand_over(table, other))["HostId"] == other

    assert either(guest.host.kick(table, host.player_id, ban=True))["Banned"] == [host.player_id]
    either(guest.host.unban(table, host.player_id))
    assert either(guest.host.close_table(table))["Status"] == "Closed"
    events = either(guest.past_events(table, after=seq))
    told = "Muted Unmuted Paused Resumed Chat NewCode NewHost Kicked Unbanned Closed Left"
    assert " ".join(event["Type"] for event in events if event["Type"] in told) == told
    assert [event["Text"] for event in events if "Text" in event] == ["Zoë\n🎲"]


def test_followers_who_are_shut_out_get_the_error_of_a_read(connect, either):
    host, guest, visitor = connect(), connect(), connect()
    made = either(host.blackjack.create_table("Den", access="private"))
    table, code = made["Id"], made["Code"]
    either(guest.blackjack.join(table, code=code))
    changes = either.each(guest.blackjack.changes())
    followers = [
        either.each(guest.watch(table)),
        either.each(guest.blackjack.events(after=0)),
        either.each(visitor.watch(table, code=code)),
        either.each(visitor.events(table, after=0, code=code)),
    ]
    for follower in (changes, *followers):
        next(follower)
    with ThreadPoolExecutor(5) as pool:
        rest, *ends = (pool.submit(list, follower) for follower in (changes, *followers))
        either(host.host.kick(table, guest.player_id))
        either(host.host.new_code(table))
    assert rest.result() == []
    assert [(type(end.exception()), end.exception().code) for end in ends] == [(NotFound, "unknown_table")] * 4


@pytest.mark.parametrize("game", ["blackjack", "craps"])
def test_spectators_see_a_closed_table_played_out_and_then_stop(sqlite_casino, either, game):
    table = sqlite_casino.table(game)
    [ann] = table.players
    table.script("Ts 7d 9s Kd") if game == "blackjack" else table.dice((3, 3), (1, 1), (2, 4))
    ann.do("bet/10")
    if game == "craps":
        ann.do("roll")
    client = either.client(sqlite_casino.url, ann)
    views, events = either.each(client.watch(table.id)), either.each(client.events(table.id, after=0))
    seen = [next(events)]
    next(views)
    with ThreadPoolExecutor(2) as pool:
        later_views, later_events = pool.submit(list, views), pool.submit(list, events)
        either(client.host.close_table(table.id))
        if game == "blackjack":
            ann.do("stand")
    assert ann.balance() == 1010
    assert later_views.result()[-1] == table.view()
    assert seen + later_events.result() == table.events(ann)
    assert list(either.each(client.events(table.id))) == []


def test_chat_is_an_event_and_is_a_change_only_on_request(sqlite_casino, connect, either, monkeypatch):
    table = sqlite_casino.table("craps")
    client = connect(table.players[0])
    plain, with_chat = either.each(client.craps.changes()), either.each(client.craps.changes(chat=True))
    first = next(plain)
    assert next(with_chat) == first
    events = either.each(client.craps.events(after=first["Seq"]))
    either(client.chat(table.id, "Hello"))
    assert next(events)["Text"] == "Hello"
    assert next(with_chat) == first | {"Seq": first["Seq"] + 1}

    # Polls now run out at once, and so bring the view in which only `Seq` is new.
    monkeypatch.setattr("croupier.client.changes.WAIT", 0)
    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(next, plain)
        either(client.me())
        either(client.craps.bet(5, version=first["Version"]))
    assert following.result()["Version"] > first["Version"]
