"""Seats, the lobby and clocks, which are the same in every game."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.kit import ok, until

GAMES = ["blackjack", "craps", "poker"]


def seats(table):
    return {player["Seat"]: player["Id"] for player in table.view()["Players"]}


def listed(casino, **query):
    return [table["Id"] for table in ok(casino.http.get("/tables", params=query))["tables"]]


@pytest.mark.parametrize("game", GAMES)
def test_joining_takes_the_lowest_free_seat_once(casino, game):
    table = casino.table(game, 3)
    first, second, third = table.players
    assert second.do("leave")["player"] == {"Id": second.id, "Username": second.username, "Balance": 1000, "Seats": []}
    assert {second.refused(action).code for action in ("leave", "refresh", "stream", "bet/2")} == {"no_seat"}
    newcomer = casino.player()
    newcomer.join(table)
    before = newcomer.view()
    newcomer.join(table)
    assert newcomer.view() == before
    assert seats(table) == {1: first.id, 2: newcomer.id, 3: third.id}
    assert table.view()["You"] is None


@pytest.mark.parametrize("game", GAMES)
def test_ten_players_race_for_the_last_seat(casino, game):
    table = casino.table(game, 4, seats=5, **({"autoDealSeconds": 0} if game == "poker" else {}))
    racers = [casino.player() for _ in range(10)]
    for racer in racers:
        racer.game = game
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(lambda racer: racer.send(f"join/{table.id}"), racers))
    losers = [racer for racer, answer in zip(racers, answers, strict=True) if not answer.is_success]
    assert sorted(answer.headers.get("X-Error-Code", "") for answer in answers) == [""] + ["table_full"] * 9
    assert [loser.balance() for loser in losers] == [1000] * 9
    assert len(seats(table)) == 5


def test_a_player_has_one_seat_in_each_game(casino):
    player = casino.player()
    tables = [player.create(game) for game in GAMES]
    assert seats(tables[0]) == {}
    assert player.refused(f"join/{tables[0].id}").code == "wrong_game"
    for table in tables:
        player.join(table)
    expected = [{"Game": table.game, "TableId": table.id} for table in tables]
    assert ok(player.get(f"/player/{player.id}"))["player"]["Seats"] == expected


def test_an_idle_stack_moves_with_its_player_unless_the_new_table_refuses(casino):
    old = casino.table("poker", 1, balance=200)
    (player,) = old.players
    dear, new = player.create("poker", bigBlind=100), player.create("poker")
    before = player.view()
    player.refused(f"join/{dear.id}")
    assert player.view() == before
    assert player.join(new, buyIn=150)["You"]["Balance"] == 50
    assert (seats(old), seats(new)) == ({}, {1: player.id})


@pytest.mark.parametrize("game", ["blackjack", "craps"])
def test_coins_in_play_hold_a_player_at_their_table(casino, game):
    player, _ = casino.table(game, 2).players
    player.do("bet/10")
    assert player.refused(f"join/{player.create(game).id}").code == "coins_in_play"
    assert player.do("leave")["player"]["Balance"] == 1000


def test_the_lobby_is_newest_first_and_paged(casino):
    player = casino.player()
    ids = [player.create(game, seats=4).id for game in (*GAMES, "craps")]
    player.do(f"join/{ids[3]}")
    (newest,) = ok(casino.http.get("/tables?limit=1"))["tables"]
    options = newest.pop("Options")
    datetime.fromisoformat(newest.pop("ActiveAt"))
    seating = {"Seats": 4, "Seated": 1, "People": 1, "Bots": 0, "Open": True}
    assert newest == {"Id": ids[3], "Name": "Lounge", "Game": "craps", "CreatorId": player.id, **seating}
    assert options == player.view()["Options"]
    assert listed(casino, game="craps", limit=2) == [ids[3], ids[1]]
    assert listed(casino, before=ids[2], limit=2) == [ids[1], ids[0]]


def test_a_table_with_no_person_for_a_day_leaves_the_lobby_but_keeps_its_history(casino):
    occupied, emptied = casino.table(), casino.table()
    (player,) = emptied.players
    player.do("bet/10")
    player.do("addBot")
    player.do("leave")
    casino.skip(24 * 3600 - 600)
    assert listed(casino, limit=2) == [emptied.id, occupied.id]
    casino.skip(601)
    assert listed(casino, limit=1) == [occupied.id]
    assert len(emptied.rounds()) == 1
    player.join(emptied)
    assert listed(casino, limit=1) == [emptied.id]


def test_a_clock_runs_with_nobody_polling(casino):
    table = casino.table(players=2, betSeconds=1, turnSeconds=1)
    table.script("Th 9d 9h Tc")
    table.players[0].do("bet/10")
    # The ledger is no part of the table, so reading it cannot be what runs the clock.
    until(lambda: table.players[0].ledger()[0]["Reason"] == "Payout")
    assert table.players[0].balance() == 1000


def test_the_deadline_counts_down_on_the_servers_time(casino):
    player, _ = casino.table(players=2).players
    player.do("bet/10")
    casino.skip(5)
    response = player.send("refresh")
    left = datetime.fromisoformat(ok(response)["Deadline"]) - datetime.fromisoformat(response.headers["X-Server-Time"])
    assert 0 < left.total_seconds() <= 10


def test_a_lone_players_clock_starts_when_company_comes(casino):
    table = casino.table()
    table.script("Th 9d 9h Tc")
    table.players[0].do("bet/10")
    casino.skip(600)
    assert table.view()["Deadline"] is None
    casino.player().join(table)
    casino.skip(30)
    assert not table.view()["Finished"]
    casino.skip(31)
    assert table.view()["Finished"]


def test_the_longest_absent_player_loses_the_seat_when_it_is_needed(casino):
    table = casino.table("craps", 3, seats=3)
    streaming, absent, polling = table.players
    # With no stake they would all be idle.
    for player in table.players:
        player.do("bet/10", on="field")
    newcomer, late = casino.player(), casino.player()
    newcomer.game = late.game = "craps"
    with streaming.stream() as views:
        next(views)
        casino.skip(800)
        polling.view()
        assert newcomer.refused(f"join/{table.id}").code == "table_full"
        casino.skip(101)
        newcomer.join(table)
        assert late.refused(f"join/{table.id}").code == "table_full"
    assert seats(table) == {1: streaming.id, 2: newcomer.id, 3: polling.id}
    assert absent.balance() == 1000


def test_the_sandbox_refuses_scripts_that_cannot_be_played(casino):
    cards, dice = casino.table("poker", 0), casino.table("craps", 0)
    for table, body in (
        (cards, {"Dice": [[1, 2]]}),
        (cards, {"Cards": ["Zz"]}),
        (cards, {"Cards": ["As", "As"]}),
        (dice, {"Cards": ["As"]}),
        (dice, {"Dice": [[0, 7]]}),
        (dice, {"Dice": [[1]]}),
        (dice, {}),
    ):
        assert casino.http.post(f"/sandbox/tables/{table.id}/script", json=body).status_code == 400
