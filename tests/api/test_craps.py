import threading
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest
from pydantic import TypeAdapter

from croupier.wire.craps import BetKind, CrapsView
from tests.kit import croupier, ok, until


def roll(shooter, *rolls):
    shooter.table.dice(*rolls)
    return [shooter.do("roll") for _ in rolls][-1]


def seat(view, player):
    return next(each for each in view["Players"] if each["Id"] == player.id)


def bets(view, player):
    return [(bet["On"], bet["Number"], bet["Coins"]) for bet in seat(view, player)["Bets"]]


def wins(view, player):
    return {result["On"]: result["WinMoney"] for result in seat(view, player)["Results"]}


@pytest.fixture
def ann(casino):
    return casino.table("craps").players[0]


def test_twelve_loses_the_pass_line_and_returns_dont_pass(ann):
    ann.do("bet/10")
    ann.do("bet/10", on="dontPass")
    view = roll(ann, (6, 6))
    assert wins(view, ann) == {"pass": -10, "dontPass": 0}
    assert (view["Finished"], bets(view, ann), ann.balance()) == (True, [], 990)
    assert sum(entry["Amount"] for entry in ann.ledger()) == 990


@pytest.mark.parametrize(("dice", "win"), [((3, 4), -10), ((2, 3), 10)])
def test_come_odds_come_back_unpaid_on_a_come_out(ann, dice, win):
    ann.do("bet/1")
    roll(ann, (2, 2))
    ann.do("bet/10", on="come")
    roll(ann, (1, 4))
    ann.do("bet/20", on="comeOdds", number=5)
    roll(ann, (2, 2))
    before = ann.do("bet/1")["You"]["Balance"]
    view = roll(ann, dice)
    assert (wins(view, ann)["come"], wins(view, ann)["comeOdds"]) == (win, 0)
    assert view["You"]["Balance"] == before + 30 + win + (2 if sum(dice) == 7 else 0)


def test_a_place_bet_stays_through_a_come_out_seven(ann):
    ann.do("bet/1")
    ann.do("bet/12", on="place", number=6)
    assert bets(roll(ann, (3, 4)), ann) == [("place", 6, 12)]


def test_one_coin_cannot_be_laid_and_odds_go_with_their_line_bet(ann):
    line = seat(ann.do("bet/5", on="dontPass"), ann)["Bets"][0]["Id"]
    roll(ann, (4, 6))
    for on in ("dontPassOdds", "lay"):
        assert "round to nothing" in ann.refused("bet/1", on=on).sentence
    assert "from 2 to 30" in ann.refused("bet/31", on="dontPassOdds").sentence
    ann.do("bet/30", on="dontPassOdds")
    assert (bets(ann.do(f"remove/{line}"), ann), ann.balance()) == ([], 1000)


def test_five_players_bet_at_once_and_all_five_bets_stand(casino):
    table, together = casino.table("craps", players=5), threading.Barrier(5)

    def bet(player):
        together.wait()
        player.do("bet/10")

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(bet, table.players))
    view = table.view()
    assert [(bets(view, player), player.balance()) for player in table.players] == [([("pass", None, 10)], 990)] * 5


def test_each_action_answers_with_the_view(casino):
    table, bob = casino.table("craps", odds=10, fieldTwelve=3), casino.player()
    ann = table.players[0]
    assert bob.join(table) == bob.view()
    for action, query in (("bet/5", {"on": "hop", "number": 52}), ("remove/1", {}), ("bet/5", {}), ("roll", {})):
        view = ann.do(action, **query)
        assert view == ann.view()
        TypeAdapter(CrapsView).validate_python(view, strict=True, extra="forbid")
    assert ann.do("passDice", to=bob.id)["Shooter"] == bob.id
    assert bob.do("passDice")["Shooter"] == ann.id
    assert (view["Options"]["odds"], view["Options"]["fieldTwelve"], table.view()["You"]) == (10, 3, None)


@pytest.mark.parametrize(
    ("action", "query"),
    [
        ("bet/0", {}),
        ("bet/10.5", {}),
        ("bet/1001", {}),
        ("bet/5", {"on": "roulette"}),
        ("bet/5", {"on": "place"}),
        ("bet/5", {"on": "place", "number": "six"}),
        ("bet/5", {"on": "hop", "number": "1e99"}),
        ("remove/99", {}),
        ("roll", {}),
        ("passDice", {"to": 10**9}),
        ("createTable/Bad", {"odds": 101}),
        ("createTable/Bad", {"minBet": 10, "maxBet": 5}),
        ("createTable/Bad", {"decks": 2}),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(ann, action, query):
    before = ann.view()
    assert ann.refused(action, **query).sentence
    assert ann.view() == before


def test_the_time_for_betting_ends_and_then_the_clock_rolls(casino):
    ann, bob = casino.table("craps", players=2, betSeconds=20).players
    ann.do("bet/10")
    roll(ann, (3, 3))
    assert ann.refused("roll").code == "betting_open"
    version = bob.do("bet/6", on="place", number=8)["Version"]
    casino.skip(21)
    assert (ann.view()["Version"], "roll" in ann.actions()) == (version + 1, True)
    ann.table.dice((4, 4))
    casino.skip(40)
    assert wins(bob.view(), bob) == {"place": 7}


def test_the_house_rolls_out_the_bets_of_the_last_to_leave(ann):
    ann.do("bet/10")
    roll(ann, (3, 3))
    ann.do("bet/50", on="passOdds")
    ann.table.dice((1, 1), (2, 4))
    ann.do("leave")
    assert ann.balance() == 1010
    assert [each["ByHouse"] for each in ann.table.rounds()] == [True, True, False]


def test_a_roll_verifies_against_the_commitment_seen_before_the_bet(casino, ann):
    commitment = ann.view()["Fairness"]["Commitment"]
    ann.do("bet/10", seed="lucky")
    round_id = ann.do("roll")["RoundId"]
    shown = ok(casino.http.get(f"/rounds/{round_id}"))["round"]
    assert shown["Proof"]["PlayerSeeds"] == [{"PlayerId": ann.id, "Seed": "lucky"}]
    verified = croupier("verify", f"{casino.url}/v1/rounds/{round_id}", "--commitment", commitment)
    assert verified.returncode == 0, verified.stdout + verified.stderr


def test_a_bot_takes_the_dice_and_shoots_a_whole_hand(casino):
    table = casino.table("craps", betSeconds=0)
    ann = table.players[0]
    ann.do("addBot")
    table.dice((2, 2), (1, 3), (4, 5), (3, 4))
    ann.do("passDice")
    view = until(lambda: (view := ann.view())["Shooter"] == ann.id and view)
    assert (len(view["Rolls"]), view["Players"][1]["Total"]) == (4, 10 + 60 - 10 - 40)


def test_the_openapi_document_has_every_route_and_bet(sqlite_casino):
    response = sqlite_casino.http.get(f"{sqlite_casino.url}/openapi.json")
    routes = {path.split("/")[5] for path in response.json()["paths"] if "/craps/" in path}
    shared = {"createTable", "join", "leave", "refresh", "stream", "addBot", "removeBot"}
    assert routes == shared | {"bet", "remove", "roll", "passDice"}
    assert all(f'"{on}"' in response.text for on in get_args(BetKind))
