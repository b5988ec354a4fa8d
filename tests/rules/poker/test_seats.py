import pytest
from pydantic import ValidationError

from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import BALANCE, Holdem, codes

DRY = "2c 7d 9h Js 3c"
LIMITS = {"minBuyIn": 200, "maxBuyIn": 2000}


def test_the_defaults_follow_the_blinds_and_survive_storage():
    shown = PokerOptions.model_validate({"smallBlind": "5"}).shown
    assert shown == {
        "variant": "holdem",
        "limit": "no",
        "raiseCap": 4,
        "blindBy": "bigBlind",
        "anteBy": "all",
        "straddle": False,
        "showdown": "all",
        "newcomers": "free",
        "rejoinSeconds": 0,
        "timeBankSeconds": 0,
        "seats": 6,
        "turnSeconds": 60,
        "smallBlind": 5,
        "bigBlind": 10,
        "ante": 0,
        "autoDealSeconds": 5,
    } | LIMITS | {"access": "public"}
    assert PokerOptions.model_validate(shown).shown == shown


@pytest.mark.parametrize(
    "options", [{"seats": 1}, {"seats": 11}, {"smallBlind": 5, "bigBlind": 4}, {"minBuyIn": 401}, {"ante": -1}]
)
def test_impossible_options_are_refused(options):
    with pytest.raises(ValidationError, match=list(options)[-1]):
        PokerOptions.model_validate(options)


@pytest.mark.parametrize(
    ("limits", "balance", "stack"),
    [({}, 5000, 1000), ({}, 700, 700), ({"maxBuyIn": 500}, 5000, 500), ({"minBuyIn": 1500}, 5000, 1500)],
)
def test_the_default_buy_in_is_100_big_blinds_within_the_limits_and_the_balance(limits, balance, stack):
    table = Holdem(**LIMITS | limits)
    table.sit(1, balance)
    assert (table.each("Stack"), table.balances[1]) == ([stack], balance - stack)


@pytest.mark.parametrize(
    ("balance", "buy_in", "code"),
    [
        (5000, 199, "bad_amount"),
        (5000, 2001, "bad_amount"),
        (300, 301, "insufficient_balance"),
        (199, None, "insufficient_balance"),
    ],
)
def test_a_bad_buy_in_is_refused_with_the_limits(balance, buy_in, code):
    with pytest.raises(Refusal, match="from 200 to 2000") as caught:
        Holdem(**LIMITS).sit(1, balance, buy_in=buy_in)
    assert caught.value.code == code


def test_a_deal_needs_two_ready_players_and_may_come_from_any_seat():
    table = Holdem(100, 100)
    table.move(1, "sitOut")
    assert table.refused(2, "deal").code == "not_enough_players"
    table.sit(3, BALANCE, buy_in=100)
    assert table.deal().each("State") == ["SittingOut", "Active", "Active"]


def test_sitting_out_in_a_hand_starts_with_the_next():
    table = Holdem(100, 100, 100).deal()
    table.move(1, "sitOut")
    assert (table.each("State")[0], table.to_act) == ("Active", 1)
    assert table.finish().deal().each("State")[0] == "SittingOut"


def test_an_empty_stack_sits_out_until_it_buys_in_again():
    table = Holdem(200, 200, **LIMITS).deal("AhAd KhKd", DRY).finish("allIn")
    assert (table.each("State")[1], table.actions(2)) == ("SittingOut", {"topUp": (200, 2000)})
    assert table.refused(2, "sitIn").code == "empty_stack"
    table.move(2, "topUp", 200)
    assert table.deal().each("State") == ["Active", "Active"]


def test_a_top_up_works_between_the_players_hands_and_up_to_the_most_buy_in():
    table = Holdem(200, 200, 2000, **LIMITS)
    assert table.refused(3, "topUp", 1).code == "bad_amount"
    assert table.deal().refused(1, "topUp", 10).code == "hand_in_play"
    table.play("call, fold")
    assert "from 1 to 1805" in table.refused(2, "topUp", 1806).sentence
    table.move(2, "topUp", 50)
    assert table.each("Stack")[1] == table.finish().each("Stack")[1] == 245
    assert table.each("WinMoney")[1] == -5
    table.balances[2] = 7
    assert (table.actions(2)["topUp"], table.refused(2, "topUp", 8).code) == ((1, 7), "insufficient_balance")


def test_leaving_folds_forfeits_even_an_uncalled_blind_and_returns_the_stack():
    table = Holdem(100, 100).deal()
    table.leave(2)
    assert (table.balances[2], table.each("Stack"), table.view()["Finished"]) == (BALANCE - 10, [110], True)


def test_a_leavers_bet_stands_and_is_won_by_those_who_stay():
    table = Holdem(100, 100, 100).deal().play("raise 40")
    table.leave(1)
    assert (table.to_act, table.view(2)["You"]["ToCall"], table.table.departed) == (2, 35, ())
    assert table.play("fold").each("Stack") == [95, 145]


def test_an_all_in_hand_plays_on_after_leaving_and_wins_to_the_balance():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd", DRY).play("allIn")
    table.leave(1)
    assert POKER.in_play(table.table.state, 1)
    table.play("call, fold")
    assert table.balances[1] == BALANCE + 110
    assert [(player["Id"], codes(player["Cards"])) for player in table.view()["Departed"]] == [(1, "Ah Ad")]


def test_an_uncalled_all_in_goes_back_to_a_player_who_has_left():
    table = Holdem(100, 100, 100).deal().play("allIn")
    table.leave(1)
    assert table.finish("fold").balances[1] == BALANCE + 15


def test_neither_a_seats_next_player_nor_a_returning_one_takes_over_a_hand():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd", DRY).play("allIn")
    table.leave(1)
    table.sit(4, BALANCE, buy_in=50)
    table.sit(1, buy_in=70)
    assert (table.each("Id"), table.each("State")) == ([4, 2, 3, 1], ["Waiting", "Active", "Active", "Waiting"])
    assert "Ah" not in str(table.view(4))
    table.play("call, fold")
    assert (table.each("Stack"), table.balances[1]) == ([50, 0, 90, 70], BALANCE + 40)


def test_an_idle_stack_or_a_folded_hand_is_not_in_play():
    table = Holdem(100, 100, 100)
    assert not POKER.in_play(table.table.state, 1)
    table.deal().play("fold")
    assert [POKER.in_play(table.table.state, player) for player in (1, 2, 3)] == [False, True, True]
