"""Poker's variants and table rules through HTTP, at blinds of 5 and 10."""

import json
import re

import pytest

from croupier.service.checks.verify import read_round, verify
from tests.api.test_poker import call_down, deal, each, seated
from tests.kit import InProcess, refused
from tests.operators import KEY, Operator, tables_holding
from tests.rules.poker.kit import codes

LOW_BOARD = "3c 4d 8h Ks Qc"


def made(view):
    return [(hand["Name"], codes(hand["Cards"])) for hand in each(view, "Hand")]


def test_an_omaha_hand_uses_exactly_two_hole_cards(sqlite_casino):
    table, *_ = seated(sqlite_casino, 100, 100, variant="omaha")
    deal(table, "AhKcQdJs 3h4h9c9d", "2h 5h 8h Th 3c")
    view = call_down(table)
    assert made(view) == [("High Card", "Ah Kc Th 8h 5h"), ("Flush", "Th 8h 5h 4h 3h")]
    assert (view["HoleCards"], view["Options"]["limit"], each(view, "WinMoney")) == (4, "pot", [-10, 10])


def test_the_first_pot_limit_raise_is_to_35_and_the_small_blinds_to_115(sqlite_casino):
    _, button, small, _ = seated(sqlite_casino, 1000, 1000, 1000, limit="pot")
    assert {"Action": "raise", "Min": 20, "Max": 35} in button.do("deal")["You"]["Actions"]
    assert "from 20 to 35" in button.refused("raise/36").sentence
    button.do("raise/35")
    assert {"Action": "raise", "Min": 60, "Max": 115} in small.view()["You"]["Actions"]
    assert (small.refused("raise/116").code, small.refused("allIn").code) == ("bad_amount", "cannot_raise")
    assert small.do("raise/115")["CurrentBet"] == 115


@pytest.mark.parametrize(
    ("holes", "board", "shares"),
    [
        ("Ah2h9s9d KhKdJsJd 5s6sJhTh 9c9hTcJc", LOW_BOARD, [50, 51, 0, 0]),
        ("Ah2h9s9d KhKdJsJd 5s6sJhTh 9c9hTcJc", "3c 4d Qh Ks Qc", [0, 101, 0, 0]),
        ("Ah2h9s9d KhKdJsJd Ad2dTsTd 9c9hTcJc", LOW_BOARD, [25, 51, 25, 0]),
    ],
    ids=["high and low", "no low", "two equal lows"],
)
def test_a_hi_lo_pot_of_101(sqlite_casino, holes, board, shares):
    table, *_, first = seated(sqlite_casino, 100, 100, 100, 100, variant="omahaHiLo", ante=1, anteBy="bigBlind")
    deal(table, holes, board)
    first.do("raise/25")
    view = call_down(table)
    paid = {event["PlayerId"]: event["Coins"] for event in table.events() if event["Type"] == "Payout"}
    assert (view["Pot"], [paid[player.id] for player in table.players]) == (101, shares)
    assert each(view, "Stack") == [75 + share - (seat == 3) for seat, share in enumerate(shares, 1)]
    assert table.rounds()[0]["Pots"] == view["Pots"]


@pytest.mark.parametrize(
    ("holes", "board", "hands"),
    [
        ("Ah6d KsQd", "7c 8d 9h Kc Kd", [("Straight", "9h 8d 7c 6d Ah"), ("Three of a Kind", "Ks Kc Kd Qd 9h")]),
        ("6h7h AsAd", "8h 9h Ah Kc Kd", [("Straight Flush", "9h 8h 7h 6h Ah"), ("Full House", "As Ad Ah Kc Kd")]),
        ("6h7h AsAd", "8h Jh Ah Kc Kd", [("Flush", "Ah Jh 8h 7h 6h"), ("Full House", "As Ad Ah Kc Kd")]),
    ],
)
def test_short_deck_ranks_its_hands_otherwise(sqlite_casino, holes, board, hands):
    table, *_ = seated(sqlite_casino, 100, 100, variant="shortDeck")
    deal(table, holes, board)
    view = call_down(table)
    assert (made(view), each(view, "WinMoney")) == (hands, [10, -10])


def test_nobody_else_sees_the_hand_that_calls_the_aces_and_loses(casino):
    table, seven_two, aces = seated(casino, 100, 100, showdown="muck")
    deal(table, "7h2d AsAd", "3c 8s 9c Ks Jd")
    for player in (seven_two, aces, aces, seven_two, aces, seven_two):
        player.do("call")
    aces.do("bet/20")
    view = seven_two.do("call")
    assert (each(view, "WinMoney"), view["Players"][0]["Mucked"]) == ([-30, 30], True)
    tails = ("", "/events", "/rounds", *(f"/export?format={name}" for name in ("jsonl", "phhs", "pokerstars")))
    paths = [f"/tables/{table.id}{tail}" for tail in tails] + [
        f"/rounds/{view['RoundId']}{tail}" for tail in ("", "/phh")
    ]
    for reader in (seven_two, aces, casino.player(), casino.player(login=False)):
        for path in paths:
            answer = casino.http.get(path, headers=reader.headers)
            # A hash may hold the letters of any card.
            text = re.sub("[0-9a-f]{32,}", "", answer.text)
            sees = reader is seven_two and path != f"/tables/{table.id}"
            assert (answer.status_code, "As" in text, "7h" in text, "2d" in text) == (200, True, sees, sees), path


def test_a_shown_hand_reaches_history_and_the_proof_and_stays_over_restarts(tmp_path, database):
    def opened():
        shown = read_round(server.http.get("/rounds/1").content)
        assert verify(shown)
        assert shown == table.rounds()[-1] == json.loads(server.http.get(f"/tables/{table.id}/export").text)
        return [opening["Card"] for opening in shown["Proof"]["Openings"]]

    with InProcess(tmp_path, database) as server:
        table, ann, bob = seated(server, 100, 100, showdown="muck")
        own = codes(ann.do("deal")["Players"][0]["Cards"]).split()
        ann.do("fold")
        assert opened() == []
        server.stop()
        server.start()
        assert ann.do("show")["Players"][0]["Showed"]
        assert opened() == own
        server.stop()
        server.start()
        assert (opened(), codes(bob.view()["Players"][0]["Cards"]).split()) == (own, own)
        assert ann.refused("show").code == "cannot_show"
        bob.do("deal")
        assert opened() == own
        server.audit()


def test_showing_does_not_bring_back_the_name_of_an_erased_rival(tmp_path, database):
    with InProcess(tmp_path, database, admin_key=KEY) as server:
        table, ann = seated(server, 100, showdown="muck")
        rival = server.player(username="Quillon")
        rival.join(table)
        ann.do("deal")
        rival.do("leave")
        Operator(server).do(rival, "erase")
        ann.do("show")
        assert tables_holding(database, "Quillon") == set()


def test_a_player_who_doubles_up_and_leaves_must_bring_it_all_back(casino):
    table, ann, _ = seated(casino, 1000, 1000, rejoinSeconds=3600, maxBuyIn=1000)
    deal(table, "AhAd KhKd")
    ann.do("allIn")
    call_down(table)
    ann.do("leave")
    refusal = ann.refused(f"join/{table.id}", buyIn=200)
    assert (refusal.code, "2000" in refusal.sentence) == ("bad_amount", True)
    assert each(ann.join(table), "Stack")[0] == 2000
    # Moving to another table is leaving too.
    ann.join(ann.create("poker"))
    assert "2000" in ann.refused(f"join/{table.id}", buyIn=200).sentence
    casino.skip(3600)
    assert each(ann.join(table, buyIn=200), "Stack")[0] == 200


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"raiseCap": 3}, "raiseCap limit"),
        ({"raiseCap": 3, "variant": "omaha"}, "raiseCap limit pot"),
        ({"blindBy": "button", "smallBlind": 1}, "blindBy smallBlind"),
        ({"straddle": True, "seats": 2}, "straddle seats"),
        ({"straddle": True, "limit": "fixed", "raiseCap": 1}, "straddle raiseCap"),
        ({"timeBankSeconds": 30, "turnSeconds": 0}, "timeBankSeconds turnSeconds"),
        ({"variant": "stud"}, "variant omahaHiLo"),
        ({"seats": 11}, "seats 10"),
    ],
)
def test_options_that_cannot_be_are_refused_by_name(sqlite_casino, options, named):
    ann = sqlite_casino.player()
    ann.game = "poker"
    sentence = ann.refused("createTable/x", **options).sentence
    assert [word for word in named.split() if word not in sentence] == [], sentence


def test_options_are_taken_as_people_type_them_and_defaults_follow_them(sqlite_casino):
    options = sqlite_casino.player().create("poker", variant=" OmahaHILO", BlindBy="Button").view()["Options"]
    assert [options[name] for name in ("variant", "limit", "smallBlind", "bigBlind")] == ["omahaHiLo", "pot", 0, 2]


def test_a_short_deck_takes_no_script_with_a_low_card(sqlite_casino):
    table, _ = seated(sqlite_casino, 100, variant="shortDeck")
    answer = sqlite_casino.http.post(f"/sandbox/tables/{table.id}/script", json={"Cards": ["As", "5h"]})
    assert "has no 5h" in refused(answer).sentence
