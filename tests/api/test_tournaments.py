import tomllib
from datetime import datetime, timedelta

import pytest

from croupier.service.checks.verify import read_round, verify
from tests.kit import InProcess, ok, refused, until
from tests.tournaments import Cup, showdown


@pytest.fixture
def new_cup():
    """Each is cancelled afterwards, or it would play on by itself on the server that tests share."""
    cups = []

    def create(*arguments, **options):
        cups.append(Cup(*arguments, **options))
        return cups[-1]

    yield create
    for cup in cups:
        cup.host.send(f"cancelTournament/{cup.id}")


def server_time(casino):
    return datetime.fromisoformat(casino.http.get("/games").headers["X-Server-Time"])


def seconds_left(cup):
    return (datetime.fromisoformat(cup.view()["NextLevelAt"]) - server_time(cup.server)).total_seconds()


def as_host(cup, table, action, **body):
    return cup.server.http.post(f"/tables/{table.id}/{action}", json=body or None, headers=cup.host.headers)


def fold_out(table, view):
    people = {player.id: player for player in table.players}
    while view["ToAct"]:
        view = people[view["ToAct"]].do("fold", table=table.id)
    return view


def poker_player(casino, balance=None):
    player = casino.player(balance)
    player.game = "poker"
    return player


def test_two_who_bust_in_one_hand_with_equal_stacks_share_their_prizes(casino, new_cup):
    cup = new_cup(casino, 3, prizes="70,30")
    start = cup.host.balance() + 100
    (table,) = cup.tables()
    showdown(table, *cup.players)
    assert (cup.view()["Status"], cup.each("Place"), cup.each("Prize")) == ("Finished", [1, 2, 2], [210, 45, 45])
    assert [player.balance() - start for player in cup.players] == [110, -55, -55]
    assert [(each["Reason"], each["TournamentId"]) for each in cup.host.ledger()[:2]] == [
        ("Prize", cup.id),
        ("BuyIn", cup.id),
    ]
    assert table.view()["Status"] == "Closed"


def test_a_broken_table_tells_each_player_where_to_go(casino, new_cup):
    cup = new_cup(casino, 4, seats=3, prizes="100")
    broken, other = cup.tables()
    winner, loser = broken.players
    showdown(broken, winner, loser)
    assert [len(table.players) for table in cup.tables()] == [3]
    news = [(each["Type"], each["PlayerId"]) for each in broken.events()[-6:] if each["Type"] != "CashOut"]
    assert news[-3:] == [("TableChanged", winner.id), ("Left", winner.id), ("Closed", None)]
    view = winner.do("refresh", table=other.id)
    assert (view["TournamentId"], sorted(each["Stack"] for each in view["Players"])) == (cup.id, [1500, 1500, 3000])
    assert f"closed by tournament {cup.id};" in refused(as_host(cup, broken, "resume")).sentence


def test_bots_play_to_the_end_once_the_last_person_has_left(casino, new_cup):
    cup = new_cup(casino, 1, entrants=7, seats=3, chips=60, blinds="20,40", levelSeconds=5, autoDealSeconds=1)
    for _ in range(6):
        cup.host.do("addBot", tournament=cup.id)
    cup.host.do("leave")

    def is_over():
        casino.skip(1)
        return cup.view()["Status"] == "Finished"

    until(is_over, 60)
    entrants = cup.view()["Entrants"]
    assert (sum(each["Prize"] for each in entrants), entrants[0]["Place"], entrants[0]["Chips"]) == (700, 1, 420)


def test_a_private_tournament_is_unknown_to_outsiders(casino, new_cup):
    cup = new_cup(casino, 2, access="private")
    (table,) = cup.tables()
    assert refused(casino.http.get(f"/tournaments/{cup.id}"), 404).code == "unknown_tournament"
    assert refused(casino.http.get(f"/tables/{table.id}"), 404).code == "unknown_table"
    assert ok(casino.http.get(f"/tournaments/{cup.id}", params={"code": cup.code}))["tournament"]["Code"] is None
    assert cup.id not in [each["Id"] for each in ok(casino.http.get("/tournaments"))["tournaments"]]
    assert [each["Id"] for each in ok(cup.host.get("/tournaments", mine=True))["tournaments"]] == [cup.id]


def test_a_structure_that_makes_no_sense_is_refused_by_name(sqlite_casino):
    host = poker_player(sqlite_casino)
    for options, sentence in [
        ({"prizes": "50,30"}, "prizes must sum to 100 per cent, not 80"),
        ({"prizes": "30,70"}, "prizes must not give a lower place more"),
        ({"prizes": "100,0"}, "prizes[1] must be more than 0"),
        ({"prizes": "33.334,33.333,33.333"}, "prizes may have at most two decimals"),
        ({"prizes": "nan"}, "prizes must be a per cent for each place"),
        ({"prizes": ","}, "prizes must be a per cent for each place"),
        ({"prizes": "50,30,20", "entrants": 2}, "prizes has 3 paid places, and entrants is only 2"),
        ({"blinds": "30,20"}, "blinds must not fall, but 20 follows 30"),
        ({"blinds": "10/20, 15/30"}, "blinds must be one number for each level, with no small blinds"),
        ({"blinds": "500,1,000"}, "blinds must have no comma inside a number"),
        ({"blinds": "2,500"}, "blinds must have no comma inside a number"),
        ({"blinds": "800, 1,200"}, "blinds must have no comma inside a number"),
        ({"blinds": ",".join(["20"] * 101)}, "blinds must have at most 100"),
        ({"ante": 10**12}, "ante (1000000000000) cannot be more than chips (1500)"),
        ({"blindBy": "button", "anteBy": "bigBlind"}, "anteBy must be all with blindBy=button"),
        ({"raiseCap": 3}, "raiseCap applies only with limit=fixed"),
        ({"entrants": 1001}, "entrants must be at most 1000"),
        ({"buyIn": ""}, "buyIn must be a whole number"),
        ({"startAt": "8pm"}, "startAt must be a date"),
        ({"startAt": "2001-01-31 20:00"}, "startAt must lie in the next 366 days"),
        ({"straddle": True}, "Unknown option straddle"),
    ]:
        refusal = host.refused("createTournament/Friday", **options)
        assert (refusal.code, refusal.sentence[: len(sentence)]) == ("bad_input", sentence)
    assert ok(host.get("/tournaments", mine=True))["tournaments"] == []


def test_a_structure_may_be_typed_in_many_ways(sqlite_casino):
    host = poker_player(sqlite_casino)

    def options(**given):
        return host.do("createTournament/Friday", **given)["tournament"]["Options"]

    for typed in ("50%, 30%, 20%", "50/30/20", "50 30 20", "[50.0; 30; 20,]"):
        assert options(prizes=typed)["prizes"] == [50, 30, 20]
    assert options(blinds=" 20, 30 50,")["blinds"] == [20, 30, 50]
    assert options(blinds="", prizes=" ", startAt="") == options()


def test_entering_withdrawing_and_cancelling_move_each_buy_in_once(casino, new_cup):
    cup, poor = new_cup(casino, 2, entrants=3), poker_player(casino, 99)
    host, guest = cup.players
    guest.do(f"enter/{cup.id}")
    assert (guest.balance(), cup.view()["PrizePool"], cup.each("Chips")) == (900, 200, [1500, 1500])
    assert poor.refused(f"enter/{cup.id}").code == "insufficient_balance"
    assert poor.refused(f"withdraw/{cup.id}").code == "not_entered"
    assert poor.refused("enter/987654321", 404).code == "unknown_tournament"
    for action in ("startTournament", "cancelTournament", "addTournamentBot"):
        assert guest.refused(f"{action}/{cup.id}", 403).code == "not_host"
    guest.do(f"withdraw/{cup.id}")
    assert guest.balance() == 1000
    assert host.refused(f"startTournament/{cup.id}").code == "not_enough_players"

    guest.do(f"enter/{cup.id}")
    assert host.do(f"startTournament/{cup.id}")["tournament"]["Status"] == "Running"
    assert poor.refused(f"enter/{cup.id}").code == "tournament_started"
    for action in ("withdraw", "startTournament", "addTournamentBot"):
        assert host.refused(f"{action}/{cup.id}").code == "tournament_started"

    host.do("deal")
    for _ in range(2):
        assert host.do(f"cancelTournament/{cup.id}")["tournament"]["Status"] == "Cancelled"
    assert (host.balance(), guest.balance(), guest.refused("refresh").code) == (1000, 1000, "no_seat")
    assert poor.refused(f"enter/{cup.id}").code == "tournament_over"


def test_a_repeated_key_does_nothing_more(casino):
    host = poker_player(casino)

    def twice(action, key):
        first, second = (host.do(action, {"Idempotency-Key": key}) for _ in range(2))
        assert first == second
        return first["tournament"]

    cup = twice("createTournament/Friday", "create")["Id"]
    twice(f"enter/{cup}", "enter")
    twice(f"withdraw/{cup}", "withdraw")
    twice(f"enter/{cup}", "enter")
    assert host.balance() == 1000
    for key in ("one", "two"):
        twice(f"addTournamentBot/{cup}", key)
    assert twice(f"startTournament/{cup}", "start")["Entered"] == 2
    assert host.refused(f"cancelTournament/{cup}", 409, {"Idempotency-Key": "start"}).code == "key_reused"
    twice(f"cancelTournament/{cup}", "cancel")
    assert [each["Id"] for each in ok(host.get("/tournaments", mine=True))["tournaments"]] == [cup]


def test_the_host_enters_and_withdraws_bots(sqlite_casino, new_cup):
    cup = new_cup(sqlite_casino, 1, entrants=3)
    bot = cup.host.do(f"addTournamentBot/{cup.id}", style="Caller")["tournament"]["Entrants"][1]
    assert (bot["Bot"], cup.view()["PrizePool"]) == (True, 200)
    assert cup.host.refused(f"removeTournamentBot/{cup.id}/{cup.host.id}").code == "not_a_bot"
    assert cup.host.do(f"removeTournamentBot/{cup.id}/{bot['Id']}")["tournament"]["Entered"] == 1
    assert cup.host.refused(f"removeTournamentBot/{cup.id}/{bot['Id']}", 404).code == "unknown_player"
    dear = cup.host.do("createTournament/Dear", buyIn=10_001)["tournament"]["Id"]
    assert cup.host.refused("addBot", tournament=dear).code == "stakes_too_high"


def test_a_player_enters_eight_and_hosts_twenty(tmp_path):
    with InProcess(tmp_path, rate_limits="on") as server:
        host = poker_player(server)
        cups = [host.do("createTournament/Friday")["tournament"]["Id"] for _ in range(20)]
        assert host.refused("createTournament/Friday", 429).code == "rate_limited"
        for cup in cups[:8]:
            host.do(f"enter/{cup}")
        assert host.refused(f"enter/{cups[8]}").code == "too_many_entries"
        host.do(f"cancelTournament/{cups[0]}")
        host.do(f"enter/{cups[8]}")
        host.do("createTournament/Friday")


def test_the_list_is_filtered_and_paged(casino, new_cup):
    running, waiting, unlisted = (
        new_cup(casino, 2),
        new_cup(casino, 1, entrants=2),
        new_cup(casino, 2, access="unlisted"),
    )

    def listed(player=running.host, **query):
        return [(each["Id"], len(each["Entrants"])) for each in ok(player.get("/tournaments", **query))["tournaments"]]

    assert listed(limit=2) == [(waiting.id, 1), (running.id, 2)]
    assert listed(limit=1, status="running") == listed(limit=1, before=waiting.id) == [(running.id, 2)]
    assert listed(unlisted.players[1], mine=True, entrants=False) == [(unlisted.id, 0)]
    assert refused(casino.http.get("/tournaments?mine=true"), 401).code == "login_required"


def test_a_private_tournament_that_was_withdrawn_from_does_not_end_the_list(casino, new_cup):
    older, private = new_cup(casino, 1, entrants=2), new_cup(casino, 1, entrants=3, access="private")
    older.host.do(f"enter/{private.id}", code=private.code)
    older.host.do(f"withdraw/{private.id}")
    assert [each["Id"] for each in ok(older.host.get("/tournaments", mine=True, limit=1))["tournaments"]] == [older.id]


def test_at_its_start_time_it_starts_or_with_one_entrant_is_cancelled(casino, new_cup):
    at = (server_time(casino) + timedelta(minutes=10)).replace(second=0, microsecond=0)
    typed = f"{at + timedelta(hours=2):%Y-%m-%d %H:%M}+02:00"
    pair, alone = (new_cup(casino, people, entrants=9, startAt=typed) for people in (2, 1))
    assert datetime.fromisoformat(pair.view()["Options"]["startAt"]) == at
    casino.skip(400)
    assert pair.view()["Status"] == "Open"
    casino.skip(200)
    assert (pair.view()["Status"], alone.view()["Status"], alone.host.balance()) == ("Running", "Cancelled", 1000)


def test_each_hand_is_played_and_recorded_at_the_blinds_of_its_own_level(casino, new_cup):
    cup = new_cup(casino, 2, blinds="20,50", ante=2, levelSeconds=300)
    (table,) = cup.tables()
    first = cup.host.do("deal")
    assert seconds_left(cup) == pytest.approx(290, abs=10)
    assert cup.view()["NextAnte"] == 5
    casino.skip(400)
    assert [cup.view()[key] for key in ("Level", "SmallBlind", "BigBlind", "Ante", "NextBigBlind")] == [
        2,
        25,
        50,
        5,
        100,
    ]
    assert seconds_left(cup) == pytest.approx(190, abs=10)
    assert table.view()["Options"]["bigBlind"] == 20
    fold_out(table, first)
    cup.view()
    second = fold_out(table, cup.host.do("deal"))
    assert [each["BigBlind"] for each in table.events() if each["Type"] == "Level"] == [20, 50]
    for view, blinds, ante in ((first, [10, 20], 2), (second, [25, 50], 5)):
        path = f"/rounds/{view['RoundId']}"
        shown, phh = ok(cup.host.get(path))["round"], tomllib.loads(cup.host.get(f"{path}/phh").text)
        assert (shown["TournamentId"], shown["Options"]["bigBlind"]) == (cup.id, blinds[1])
        assert (sorted(phh["blinds_or_straddles"]), phh["antes"]) == (blinds, [ante, ante])
        assert verify(read_round(cup.host.get(path).content))


def test_a_pause_at_one_table_stops_every_table_and_the_level(casino, new_cup):
    cup = new_cup(casino, 4, seats=2, levelSeconds=300)
    one, other = cup.tables()
    ok(as_host(cup, one, "pause"))
    assert (cup.view()["Paused"], cup.view()["NextLevelAt"]) == (True, None)
    casino.skip(1000)
    assert other.players[0].refused("deal").code == "table_paused"
    ok(as_host(cup, other, "resume"))
    assert (cup.view()["Level"], seconds_left(cup)) == (1, pytest.approx(290, abs=10))
    assert one.view()["Status"] == "Open"


def test_hand_for_hand_a_table_is_told_that_it_waits(casino, new_cup):
    cup = new_cup(casino, 4, seats=2, prizes="50,30,20")
    quick, slow = cup.tables()
    fold_out(quick, quick.players[0].do("deal"))
    assert cup.view()["HandForHand"] and quick.events()[-1]["Type"] == "Held"
    assert quick.players[0].refused("deal").code == "table_paused"
    fold_out(slow, slow.players[0].do("deal"))
    until(lambda: quick.events()[-1]["Type"] == "Released")
    assert quick.players[0].do("deal")["ToAct"]


def test_the_host_may_chat_and_mute_but_not_choose_who_plays(sqlite_casino, new_cup):
    cup = new_cup(sqlite_casino, 2)
    (table,), guest = cup.tables(), cup.players[1]
    ok(as_host(cup, table, "chat", Text="Good luck"))
    assert table.events()[-1]["Text"] == "Good luck"
    assert ok(as_host(cup, table, f"mute/{guest.id}"))["Muted"] == [guest.id]
    for action in (f"kick/{guest.id}", f"host/{guest.id}", "close", "newCode"):
        assert refused(as_host(cup, table, action)).code == "tournament_table"
    assert cup.host.refused("addBot", table=table.id).code == "tournament_table"
    assert poker_player(sqlite_casino).refused(f"join/{table.id}").code == "tournament_table"


@pytest.mark.parametrize(("going", "coming"), [("leave", "join/{}"), ("sitOut", "sitIn")])
def test_a_player_who_goes_is_blinded_away_until_they_return(casino, new_cup, going, coming):
    cup = new_cup(casino, 2, blinds=20)
    (table,), (host, guest) = cup.tables(), cup.players
    guest.do(going)
    for _ in range(2):
        if host.do("deal")["ToAct"]:
            host.do("call")
    assert (cup.each("Chips"), guest.balance()) == ([1530, 1470], 900)
    guest.do(coming.format(table.id))
    if host.do("deal")["ToAct"] == host.id:
        host.do("call")
    assert table.view()["ToAct"] == guest.id


def test_a_cash_seat_stands_beside_a_tournament_seat(casino, new_cup):
    cup = new_cup(casino, 2)
    (table,), host = cup.tables(), cup.host
    cash = host.create("poker")
    host.join(cash, buyIn=100)
    assert "TournamentId" not in host.view() and host.do("refresh", table=table.id)["TournamentId"] == cup.id
    host.do("leave")
    assert (host.balance(), host.view()["TournamentId"]) == (900, cup.id)
    assert "sitOut" in host.actions()


def test_chips_are_not_coins(casino, new_cup):
    cup = new_cup(casino, 2, buyIn=1000)
    (table,), (winner, loser) = cup.tables(), cup.players
    assert winner.refused("topUp/10").code == "tournament_table"
    assert refused(loser.get(f"/player/{loser.id}/refill")).code == "coins_on_table"
    showdown(table, winner, loser)
    assert cup.view()["Status"] == "Finished"
    assert [(each["Reason"], each["Amount"]) for each in winner.ledger()[:-1]] == [("Prize", 2000), ("BuyIn", -1000)]
    assert ok(winner.get("/leaderboard", player=winner.id))["leaderboard"] == []
    assert ok(winner.get(f"/player/{winner.id}/stats"))["stats"] == []
    assert winner.refused(f"cancelTournament/{cup.id}").code == "tournament_over"
    ok(loser.get(f"/player/{loser.id}/refill"))


def test_a_player_who_is_moved_into_a_hand_sees_no_cards_there(casino, new_cup):
    cup = new_cup(casino, 4, seats=3, prizes="100")
    broken, other = cup.tables()
    mover, loser = broken.players
    view = other.players[0].do("deal")
    hidden = [card["Code"] for one in other.players for each in one.view()["Players"] for card in each["Cards"]]
    showdown(broken, mover, loser)
    assert cup.view()["TableIds"] == [other.id]
    seen = [mover.send("refresh").text]
    fold_out(other, view)
    paths = (f"/tables/{other.id}/events", f"/tables/{other.id}/export", f"/rounds/{view['RoundId']}")
    seen += [mover.send("refresh").text, *(mover.get(path).text for path in paths)]
    assert len(hidden) == 4 and all(str(view["RoundId"]) in text for text in seen)
    assert [code for code in hidden if f'"{code}"' in "".join(seen)] == []
