"""Hold'em through HTTP, at blinds of 5 and 10."""

import json
from datetime import datetime, timedelta

import pytest
from pokerkit import HandHistory

from croupier.service.checks.verify import read_round, verify
from tests.kit import Server, croupier, ok, refused
from tests.rules.poker.kit import OPTIONS, codes, script_for

DRY = "2c 7d 9h Js 3c"


def seated(casino, *stacks, **options):
    """The table, then its players in seat order. The first has the button."""
    players = [casino.player() for _ in stacks]
    table = players[0].create("poker", **OPTIONS | options)
    for player, stack in zip(players, stacks, strict=True):
        player.join(table, buyIn=stack)
    return table, *players


def deal(table, holes, board=DRY):
    table.script(" ".join(script_for(holes, board)))
    return table.players[0].do("deal")


def call_down(table):
    players = {player.id: player for player in table.players}
    view = table.view()
    while view["ToAct"]:
        view = players[view["ToAct"]].do("call")
    return view


def each(view, key):
    return [player[key] for player in view["Players"]]


def positions(view):
    return view["Button"], view["SmallBlindSeat"], view["BigBlindSeat"]


def test_a_short_all_in_leaves_the_button_a_call_or_a_fold(casino):
    _, button, small, big, first = seated(casino, 1000, 95, 1000, 80)
    button.do("deal")
    first.do("allIn")
    button.do("call")
    small.do("allIn")
    big.do("call")
    assert (button.view()["You"]["ToCall"], button.actions()) == (15, ["call", "fold", "sitOut"])
    assert button.refused("raise/200").code == button.refused("allIn").code == "cannot_raise"


def test_the_least_reraise_may_pass_the_opponents_stack_and_the_rest_goes_back(casino):
    table, deep, short = seated(casino, 1000, 130)
    deal(table, "KhKd AhAd")
    deep.do("raise/50")
    short.do("raise/110")
    assert {"Action": "raise", "Min": 170, "Max": 1000} in deep.view()["You"]["Actions"]
    assert "from 170 to 1000" in deep.refused("raise/169").sentence
    deep.do("raise/170")
    view = short.do("call")
    assert (view["Pot"], each(view, "Stack")) == (260, [870, 260])
    assert [player["Returned"] for player in table.rounds()[0]["Players"]] == [0, 40]


def test_the_best_hand_wins_the_main_pot_and_the_next_the_side_pot(casino):
    table, aces, kings, queens = seated(casino, 100, 1000, 1000)
    deal(table, "AhAd KhKd QhQd")
    aces.do("allIn")
    kings.do("call")
    queens.do("call")
    kings.do("bet/200")
    view = call_down(table)
    assert each(view, "Stack") == [300, 1100, 700]
    assert [(pot["Coins"], pot["Winners"]) for pot in view["Pots"]] == [(300, [aces.id]), (400, [kings.id])]


def test_a_board_that_plays_splits_the_pot(casino):
    table, *_ = seated(casino, 100, 100)
    deal(table, "AdKd 2h3h", "5c 6d 7h 8s 9c")
    view = call_down(table)
    assert each(view, "WinMoney") == [0, 0]
    assert {(hand["Name"], codes(hand["Cards"])) for hand in each(view, "Hand")} == {("Straight", "9c 8s 7h 6d 5c")}


def test_when_the_button_busts_the_big_blind_still_moves_on(casino):
    table, button, small, _ = seated(casino, 50, 1000, 1000)
    deal(table, "4h5d KhKd QhQd")
    button.do("allIn")
    assert each(call_down(table), "State")[0] == "SittingOut"
    assert positions(small.do("deal")) == (3, 3, 2)


def test_when_the_big_blind_leaves_there_is_no_small_blind(casino):
    table, button, _, big, _ = seated(casino, 100, 100, 100, 100)
    button.do("deal")
    call_down(table)
    big.do("leave")
    view = button.do("deal")
    assert (positions(view), view["Pot"]) == ((2, None, 4), 10)


def test_a_short_big_blind_is_never_asked_to_act_and_contends_for_the_main_pot(casino):
    table, button, _, big = seated(casino, 100, 100, 6)
    button.do("deal")
    view = call_down(table)
    assert [entry["Action"] for entry in view["Log"] if entry["PlayerId"] == big.id] == ["bigBlind"]
    assert [(pot["Coins"], big.id in pot["Contenders"]) for pot in view["Pots"]] == [(18, True), (8, False)]


@pytest.mark.parametrize("by_leaving", [False, True])
def test_a_player_who_is_away_for_each_big_blind_posts_one_on_each_return(casino, by_leaving):
    table, ann, _, _, dee = seated(casino, 300, 300, 300, 300)
    posted = []
    for hand in range(12):
        if hand % 3 == 1:
            dee.do("leave" if by_leaving else "sitOut")
        elif hand % 3 == 2:
            dee.do(f"join/{table.id}", buyIn=300) if by_leaving else dee.do("sitIn")
        view = ann.do("deal")
        assert view["BigBlindSeat"] != 4
        posted.append([(entry["Action"], entry["Coins"]) for entry in view["Log"] if entry["PlayerId"] == dee.id])
        while view["ToAct"]:
            view = next(player for player in table.players if player.id == view["ToAct"]).do("fold")
    assert posted == [[], [], [("bigBlind", 10)]] * 4
    assert verify(read_round(ann.get(f"/rounds/{view['RoundId']}").content))


def test_nobody_folds_for_another(casino):
    table, ann, bob = seated(casino, 100, 100)
    before = ann.do("deal")["Version"]
    refused(bob.get(ann.path("fold")), 403)
    refused(casino.http.get(ann.path("fold")), 401)
    assert table.view()["Version"] == before


def test_options_default_from_the_blinds_and_contradictions_are_named(casino):
    ann = casino.player()
    view = ann.join(ann.create("poker", smallBlind=3))
    assert [view["Options"][name] for name in ("bigBlind", "minBuyIn", "maxBuyIn")] == [6, 120, 1200]
    assert (each(view, "Stack"), view["You"]["Balance"]) == ([600], 400)
    assert ann.refused("createTable/x", smallBlind="1.5").sentence == "smallBlind must be a whole number"
    assert "minBuyIn (500)" in ann.refused("createTable/x", minBuyIn=500).sentence


def test_the_ledger_follows_the_buy_in_the_top_up_and_an_all_in_won_after_leaving(casino):
    table, ann, bob, cy = seated(casino, 60, 100, 100)
    ann.do("topUp/40")
    round_id = deal(table, "AhAd KhKd QhQd")["RoundId"]
    ann.do("allIn")
    assert ann.do("leave")["player"]["Balance"] == 900
    bob.do("call")
    cy.do("fold")
    entries = [(entry["Reason"], entry["Amount"], entry["RoundId"]) for entry in ann.ledger()]
    assert entries[:3] == [("Payout", 210, round_id), ("BuyIn", -40, None), ("BuyIn", -60, None)]
    assert cy.do("leave")["player"]["Balance"] == 990


def test_an_idle_stack_moves_to_another_table_and_a_live_hand_does_not(casino):
    _, ann, _ = seated(casino, 100, 100)
    other = ann.create("poker")
    ann.do("deal")
    ann.refused(f"join/{other.id}")
    ann.do("fold")
    assert ann.join(other, buyIn=50)["You"]["Balance"] == 945


def test_clocks_deal_fold_and_sit_out_with_nobody_polling(casino):
    table, _, bob = seated(casino, 100, 100, autoDealSeconds=5)
    casino.skip(5)
    casino.skip(60)
    assert each(table.view(), "LastAction") == ["fold", None]
    casino.skip(5)
    bob.do("raise/20")
    casino.skip(60)
    assert (each(table.view(), "State")[0], table.view()["Deadline"]) == ("SittingOut", None)


def test_one_person_plays_hands_against_bots(casino):
    table, ann = seated(casino, 100)
    ann.do("addBot")
    ann.do("addBot", style="caller")
    ann.refused("addBot", style="psychic")
    for _ in range(3):
        ann.do("topUp/100")
        view = ann.do("deal")
        while not view["Finished"]:
            view = ann.do("call") if view["ToAct"] == ann.id else ann.do("refresh", since=view["Version"], wait=10)
    assert [sum(each(hand, "WinMoney")) for hand in table.rounds()] == [0, 0, 0]
    assert each(table.rounds()[0], "Bot").count(True) == 2
    ann.do("leave")


def test_a_hand_verifies_against_the_commitment_seen_before_it(casino):
    table, ann, _, _ = seated(casino, 30, 100, 100, ante=1)
    promised = ann.do("sitIn", seed="my own")["Fairness"]["Commitment"]
    ann.do("deal")
    ann.do("allIn")
    view = call_down(table)
    path = f"/rounds/{view['RoundId']}"
    assert ok(ann.get(path))["round"]["Proof"]["PlayerSeeds"] == [{"PlayerId": ann.id, "Seed": "my own"}]
    assert croupier("verify", f"{casino.url}/v1{path}", "--commitment", promised).returncode == 0


def test_the_command_names_the_step_at_which_a_changed_payout_fails(sqlite_casino, tmp_path):
    table, ann, _ = seated(sqlite_casino, 100, 100)
    ann.do("deal")
    ann.do("fold")
    (shown,) = table.rounds()
    shown["Players"][0]["WinMoney"] = 6
    (tmp_path / "round.json").write_text(json.dumps(shown))
    result = croupier("verify", tmp_path / "round.json")
    assert result.returncode == 1
    assert "the WinMoney of seat 2 should be 5" in result.stdout + result.stderr


def test_pokerkit_replays_a_hand_from_the_phh_route(casino):
    table, ann, bob, _ = seated(casino, 30, 100, 100, ante=1)
    deal(table, "AhAd KhKd QhQd")
    ann.do("allIn")
    bob.do("raise/60")
    view = call_down(table)
    *_, replayed = HandHistory.loads(ann.get(f"/rounds/{view['RoundId']}/phh").text)
    assert (replayed.stacks, each(view, "Stack")) == ([101, 39, 90], [90, 101, 39])


def test_pokerkit_replays_a_hand_with_a_leaver_and_a_short_big_blind(casino):
    table, _, small, _, first = seated(casino, 100, 100, 6, 100)
    deal(table, "KhKd 4h5d AhAd QhQd")
    small.do("leave")
    first.do("call")
    view = call_down(table)
    *_, replayed = HandHistory.loads(first.get(f"/rounds/{view['RoundId']}/phh").text)
    assert (replayed.stacks, each(view, "Stack")) == ([95, 23, 90, 98], [98, 23, 90])


def test_phh_gives_the_time_of_the_deal(casino):
    table, ann, _ = seated(casino, 100, 100, turnSeconds=3600)
    view = ann.do("deal")
    dealt = datetime.fromisoformat(view["Deadline"]) - timedelta(hours=1)
    casino.skip(600)
    ann.do("fold")
    assert datetime.fromisoformat(table.rounds()[0]["DealtAt"]) == dealt
    assert HandHistory.loads(ann.get(f"/rounds/{view['RoundId']}/phh").text).time == dealt.time().replace(microsecond=0)


def test_phh_says_why_it_cannot_express_a_hand(casino):
    table, ann, _ = seated(casino, 100, 100)
    round_id = ann.do("deal")["RoundId"]
    ann.do("raise/30")
    ann.do("leave")
    assert refused(ann.get(f"/rounds/{round_id}/phh")).code == "not_expressible"
    assert table.rounds()[0]["Moves"][-1]["OutOfTurn"]


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["stop", "kill"])
def test_a_restart_in_mid_hand_goes_on_with_the_same_cards_and_chips(tmp_path, stop):
    with Server(tmp_path) as server:
        table, ann, _ = seated(server, 100, 100)
        ann.do("deal")
        before = ann.do("raise/30")
        getattr(server, stop)()
        server.start()
        assert ann.view() | {"Deadline": None} == before | {"Deadline": None}
        assert sum(each(call_down(table), "Stack")) == 200
        server.audit()
