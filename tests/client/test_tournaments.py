"""Tournaments through the client and the terminal."""

from datetime import UTC, datetime, timedelta
from threading import Timer

import pytest

from croupier import NoSeat, StaleVersion
from tests.client.terminal import playing
from tests.kit import PASSWORD
from tests.tournaments import Cup, showdown


def two_tables(server):
    """Of two people each. The first bust breaks its table."""
    cup = Cup(server, 4, seats=3, prizes="100")
    return cup, *cup.tables()


def test_a_host_runs_a_tournament(either, sqlite_casino):
    host, guest = (either.client(sqlite_casino.url, sqlite_casino.player()) for _ in range(2))
    at = datetime.now(UTC).replace(microsecond=0) + timedelta(days=200)
    cup = either(
        host.poker.create_tournament("A/B", blinds=[20, 30], prizes=[62.5, 37.5], startAt=at, access="private")
    )
    options, number = cup["Options"], cup["Id"]
    assert (options["blinds"], options["prizes"]) == ([20, 30], [62.5, 37.5])
    assert (cup["Name"], datetime.fromisoformat(options["startAt"])) == ("A/B", at)
    assert either(guest.poker.enter(number, code=cup["Code"]))["PrizePool"] == 100
    assert [each["Id"] for each in either(guest.tournaments("Open", mine=True))] == [number]
    assert either(guest.poker.withdraw(number))["Entered"] == 0
    bot = either(host.poker.add_tournament_bot(number, "caller"))["Entrants"][0]
    assert either(host.poker.remove_tournament_bot(number, bot["Id"]))["Entrants"] == []
    with pytest.raises(NoSeat, match="has not entered"):
        either(host.poker.in_tournament(number).entrant())

    for client in (host, guest):
        either(client.poker.enter(number, code=cup["Code"]))
    seat = guest.poker.in_tournament(number)
    views, events = either.each(seat.changes()), either.each(seat.events())
    Timer(0.5, lambda: either(host.poker.start_tournament(number))).start()
    assert next(each for each in events if each["PlayerId"] == guest.player_id)["Type"] == "Joined"
    assert next(views)["TournamentId"] == number
    either(host.poker.cancel_tournament(number))
    assert list(views) == [] and list(events)[-1]["Reason"] == "Closed"
    assert either(guest.tournament(number))["Status"] == "Cancelled" and either(seat.entrant())["Place"] is None


@pytest.mark.parametrize("socket", [False, True])
def test_a_player_with_a_cash_seat_is_followed_to_a_new_table_and_a_place(either, sqlite_casino, socket):
    cup, first, second = two_tables(sqlite_casino)
    me, loser = first.players
    cash = me.create("poker")
    me.join(cash)
    client = either.client(sqlite_casino.url, me, socket=socket)
    seat, late, strict, away, reader = (client.poker.in_tournament(cup.id) for _ in range(5))
    views = either.each(seat.changes())
    assert next(views)["Table"]["Id"] == first.id
    old = [either(each.refresh()) for each in (late, strict, away, reader)][-1]
    events = either.each(reader.events(after=old["Seq"]))

    showdown(first, me, loser)
    cup.view()
    assert next(views)["Table"]["Id"] == second.id
    moved = either(late.deal())
    assert (moved["Table"]["Id"], moved["RoundId"]) == (second.id, None)
    with pytest.raises(StaleVersion):
        either(strict.deal(version=old["Version"]))
    assert "sitIn" in [each["Action"] for each in either(away.sit_out())["You"]["Actions"]]
    assert either(seat.sit_in())["Table"]["Id"] == second.id

    (last,) = cup.tables()
    showdown(last, me, *second.players)
    assert cup.view()["Status"] == "Finished" and list(views) == []
    assert either(late.call())["You"] is None
    assert (either(seat.entrant())["Place"], either(seat.entrant())["Prize"]) == (1, 400)
    own = [each["Type"] for each in events if each["PlayerId"] == me.id]
    marks = ("TableChanged", "Left", "Joined", "Placed")
    assert [each for each in own if each in marks] == [*marks, "Left"] and own.count("Card") == 4
    assert [player["Id"] for player in cash.view()["Players"]] == [me.id]


def test_a_move_during_an_outage_is_followed(either, sqlite_casino, relay):
    cup, first, second = two_tables(sqlite_casino)
    views = either.each(either.client(relay.address, first.players[0]).poker.in_tournament(cup.id).changes())
    assert next(views)["Table"]["Id"] == first.id
    showdown(first, *first.players)
    cup.view()
    relay.loses_next_answer = True
    assert next(views)["Table"]["Id"] == second.id and not relay.loses_next_answer


def test_the_terminal_asks_before_it_enters_and_withdraws_at_ctrl_c(sqlite_casino):
    cup, me = Cup(sqlite_casino, 1, entrants=3, access="private"), sqlite_casino.player()
    with playing("poker", "--url", sqlite_casino.url, "--tournament", str(cup.id), "--code", cup.code) as game:
        game.answer("Username:", me.username)
        game.answer("Password:", PASSWORD)
        game.answer("Enter Friday, with a buy-in of 100?", "yes")
        game.sees("Waiting for the start.")
        assert me.balance() == 900
        game.child.sendintr()
        assert "You have withdrawn" in game.ends() and me.balance() == 1000


def test_the_terminal_follows_a_move_and_tells_the_place(sqlite_casino):
    cup, first, second = two_tables(sqlite_casino)
    me, loser = first.players
    with playing("poker", "--url", f"{sqlite_casino.url}/#/tournaments/{cup.id}") as game:
        game.answer("Username:", me.username)
        game.answer("Password:", PASSWORD)
        game.sees("Friday, table 1")
        showdown(first, me, loser)
        game.sees("You are moved to another table.")
        game.answer("You are now at Friday, table 2.", "sit out")
        game.answer("You sit out.", "sit in")
        game.sees("You sit in again.")
        showdown(cup.tables()[0], me, *second.players)
        game.answer("You finish in place 1 of 4, with a prize of 400. Press Enter.")
        assert "place 1 of 4" in game.ends()
    assert f"{loser.username} finishes in place 4." in game.output
    assert "coins" not in game.output and "cash" not in game.output
