"""The client's events, tickets and several seats."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from croupier import EventsExpired, NoSeat, Unauthorized, Unavailable
from tests.kit import events, until


@pytest.mark.parametrize("socket", [False, True])
def test_events_come_once_and_in_order_across_outages(sqlite_casino, relay, either, socket):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0)
    ann, bob = table.players
    followed = either.client(relay.address, ann, socket=socket).poker.events(after=0, give_up_after=0.05)
    first = either.each(followed)
    seen = list(islice(first, len(table.events())))
    ann.do("deal")
    with relay.down(), pytest.raises(Unavailable):
        next(first)
    # A loop that stops in the middle of a page loses none of the rest.
    seen += islice(either.each(followed), 2)
    assert followed.after == len(seen)
    bob.do("leave")
    ann.do("leave")
    bob.join(table)
    seen += either.each(followed)
    assert seen == table.events(ann)[: len(seen)] != table.events()[: len(seen)]
    assert (seen[-1]["Type"], seen[-1]["PlayerId"]) == ("Left", ann.id)
    assert list(either.each(followed)) == []


def test_a_spectator_gets_the_events_of_a_lost_answer(sqlite_casino, relay, either):
    table = sqlite_casino.table("craps")
    [ann] = table.players
    client = either.client(relay.address)
    followed = either.each(client.events(table.id, after=0))
    seen = list(islice(followed, len(table.events())))
    ann.do("bet/5")
    ann.do("leave")
    relay.loses_next_answer = True
    seen += islice(followed, len(table.events()) - len(seen))
    assert not relay.loses_next_answer
    assert seen == table.events() == either(client.past_events(table.id))
    assert either(client.past_events(table.id, after=1, limit=2)) == seen[1:3]


def test_events_begin_with_the_loop_and_outlast_an_earlier_departure(sqlite_casino, relay, either):
    table = sqlite_casino.table()
    [ann] = table.players
    game = either.client(relay.address, ann).blackjack
    ann.do("leave")
    with pytest.raises(NoSeat):
        next(either.each(game.events()))
    ann.join(table)
    assert [each["Type"] for each in islice(either.each(game.events(after=0)), 3)] == ["Joined", "Left", "Joined"]
    assert [each["Type"] for each in either(game.refresh(after=1))["Events"]] == ["Left", "Joined"]

    relay.requests.clear()
    with ThreadPoolExecutor(1) as pool:
        told = pool.submit(list, either.each(game.events()))
        until(lambda: f"/v1/tables/{table.id}/events" in relay.requests)
        ann.do("leave")
    assert [(each["Seq"], each["Type"]) for each in told.result()] == [(4, "Left")]


@pytest.mark.parametrize("socket", [False, True])
def test_events_that_the_table_lacks_raise_their_own_error(sqlite_casino, either, socket):
    table = sqlite_casino.table()
    client = either.client(sqlite_casino.url, table.players[0], socket=socket)
    for followed in (client.events(table.id, after=99), client.blackjack.events(after=99)):
        with pytest.raises(EventsExpired) as raised:
            next(either.each(followed))
        assert (raised.value.status, raised.value.code) == (410, "events_expired")


def test_a_ticket_opens_the_players_stream(sqlite_casino, either):
    [ann] = sqlite_casino.table("poker").players
    client = either.client(sqlite_casino.url, ann, socket=True)
    either(client.me())
    with events(sqlite_casino, f"{ann.path('stream')}?ticket={either(client.ticket())}") as views:
        assert next(views)["You"]["Id"] == ann.id
    with pytest.raises(Unauthorized):
        either(either.client(sqlite_casino.url).ticket())


@pytest.mark.parametrize("name", ["blackjack", "craps", "poker"])
def test_all_that_is_asked_of_one_seat_goes_to_its_table(sqlite_casino, either, name):
    client = either.client(sqlite_casino.url, sqlite_casino.player(), socket=True)
    game = client.game(name)
    first, second, third = (either(game.at(1).create_table("Lounge", turnSeconds=0))["Id"] for _ in range(3))
    seat = game.at(first)
    either(seat.join(first))
    either(game.join(second, also=True))
    untouched = either(game.refresh())

    bot = either(seat.add_bot())["Players"][1]["Id"]
    either(seat.remove_bot(bot))
    either(seat.sit_out() if name == "poker" else seat.bet(5))
    assert either(seat.refresh())["Table"]["Id"] == next(either.each(seat.changes()))["Table"]["Id"] == first
    assert next(each for each in either.each(seat.events(after=0)) if each["Type"] == "Move")["By"] == "Player"
    either(seat.leave())
    with pytest.raises(NoSeat):
        either(seat.refresh())
    assert either(game.refresh()) == untouched | {"You": either(game.refresh())["You"]}

    either(game.join(first, also=True))
    either(game.at(second).join(third))
    assert {each["TableId"] for each in either(client.me())["Seats"]} == {first, third}
