"""The stack that a leaver must bring back, and the time bank that leaving does not refill."""

import pytest

from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import BALANCE, Holdem

DRY = "2c 7d 9h Js 3c"


def refusal(table, player, buy_in):
    with pytest.raises(Refusal) as caught:
        table.sit(player, buy_in=buy_in)
    return caught.value


def doubled_up(**options):
    table = Holdem(100, 100, 100, **options).deal("AhAd KhKd QhQd", DRY).play("allIn, fold, call")
    table.leave(1)
    return table


@pytest.mark.parametrize("seconds", [60, 86_400])
def test_a_leaver_brings_their_stack_back_until_the_time_is_up(seconds):
    table = doubled_up(rejoinSeconds=seconds)
    table.wait(seconds - 1)
    table.sit(4, BALANCE, buy_in=10)
    table.deal().finish()
    assert "205" in refusal(table, 1, 204).sentence
    table.wait(1)
    table.sit(1, buy_in=1)


def test_the_stack_comes_back_by_default_even_over_the_most_buy_in():
    table = doubled_up(rejoinSeconds=60, maxBuyIn=100)
    assert refusal(table, 1, 206).code == "bad_amount"
    table.sit(1)
    assert table.each("Stack")[0] == 205


def test_a_balance_that_no_longer_covers_the_stack_is_refused_with_the_reason():
    table = doubled_up(rejoinSeconds=60)
    table.balances[1] = 204
    assert "the 205 that you left with" in refusal(table, 1, None).sentence


def test_leaving_while_all_in_counts_what_the_hand_wins():
    table = Holdem(100, 60, 100, rejoinSeconds=60).deal("AhAd KhKd QhQd", DRY).play("allIn")
    table.leave(1)
    assert refusal(table, 1, 10).code == "hand_in_play"
    table.play("call, fold")
    assert "170" in refusal(table, 1, 169).sentence


def test_a_folded_leaver_waits_only_for_a_side_pot_that_may_come_back():
    table = Holdem(1000, 1000, 1000, 100, rejoinSeconds=60).deal().play("allIn, raise 300, call")
    table.leave(1)
    table.leave(2)
    table.sit(1, buy_in=700)
    assert refusal(table, 2, 700).code == "hand_in_play"
    table.play("fold")
    assert "1100" in refusal(table, 2, 700).sentence


def test_the_time_bank_runs_after_the_turn_in_whole_seconds_and_is_never_refilled():
    table = Holdem(100, 100, timeBankSeconds=30).deal()
    table.wait(60)
    table.play("call").wait(70.2)
    assert table.play("check").each("TimeBank") == [30, 19]
    table.wait(78.9)
    assert table.to_act == 2
    table.wait(0.1)
    assert (table.to_act, table.finish().deal().each("TimeBank")) == (1, [30, 0])


@pytest.mark.parametrize("folds_first", [True, False])
@pytest.mark.parametrize(("away", "bank"), [(3600, 5), (3601, 30)])
def test_leaving_gives_no_time_back_within_the_hour_even_in_mid_turn(folds_first, away, bank):
    table = Holdem(100, 100, timeBankSeconds=30).deal()
    table.wait(85)
    if folds_first:
        table.play("fold")
    table.leave(1)
    table.wait(away)
    table.sit(1, buy_in=100)
    assert table.each("TimeBank") == [bank, 30]


def test_leaving_during_anothers_turn_costs_no_time():
    table = Holdem(100, 100, 100, timeBankSeconds=30).deal()
    table.wait(85)
    table.leave(2)
    table.sit(2, buy_in=100)
    assert table.each("TimeBank") == [30, 30, 30]
