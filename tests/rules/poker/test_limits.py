"""Pot limit and fixed limit, at blinds of 5 and 10."""

import pytest

from tests.rules.poker.kit import Holdem


@pytest.mark.parametrize(
    ("options", "plays", "name", "limits"),
    [
        ({}, "call, call", "raise", (20, 40)),
        ({}, "call, call, check", "bet", (10, 30)),
        ({}, "call, call, check, bet 30", "raise", (60, 120)),
        ({"ante": 2}, "call", "raise", (20, 46)),
        ({"straddle": True}, "call", "raise", (40, 80)),
        ({"smallBlind": 0, "bigBlind": 10}, "fold", "raise", (20, 30)),
    ],
)
def test_a_pot_limit_raise_adds_at_most_the_pot_after_a_call(options, plays, name, limits):
    table = Holdem(1000, 1000, 1000, limit="pot", **options).deal().play(plays)
    assert table.actions()[name] == limits
    assert table.refused(table.to_act, name, limits[1] + 1).code == "bad_amount"


def test_a_short_blind_counts_in_the_pot_as_what_was_posted():
    assert Holdem(1000, 2, 1000, limit="pot").deal().actions()["raise"] == (20, 32)


@pytest.mark.parametrize(("limit", "most"), [("pot", 35), ("fixed", 20)])
def test_all_in_is_open_only_when_the_limit_allows_the_whole_stack(limit, most):
    assert "allIn" in Holdem(most, 100, 100, limit=limit).deal().actions()
    table = Holdem(most + 1, 100, 100, limit=limit).deal()
    assert "allIn" not in table.actions()
    assert str(most) in table.refused(1, "allIn").sentence


def test_a_fixed_bet_is_one_big_blind_on_two_streets_and_then_two():
    table = Holdem(1000, 1000, limit="fixed").deal()
    assert table.actions()["raise"] == (20, 20)
    table.play("call, check")
    for size in (10, 20, 20):
        assert table.actions()["bet"] == (size, size)
        table.play(f"bet {size}, call")
    assert table.view()["Pot"] == 120


@pytest.mark.parametrize(
    ("options", "plays"),
    [
        ({}, "raise 20, raise 30, raise 40"),
        ({}, "call, call, check, bet 10, raise 20, raise 30, raise 40"),
        ({"straddle": True}, "raise 30, raise 40"),
        ({"raiseCap": 1}, "call"),
    ],
)
def test_the_cap_counts_the_big_blind_and_a_straddle_as_bets(options, plays):
    table = Holdem(1000, 1000, 1000, limit="fixed", **options).deal().play(plays)
    assert list(table.actions()) == ["call", "fold", "sitOut"]
    assert "capped" in table.refused(table.to_act, "raise", 50).sentence


@pytest.mark.parametrize(("all_in", "next_raise", "reopens"), [(14, 20, False), (15, 25, True)])
def test_a_fixed_limit_all_in_counts_as_a_raise_from_half_a_bet(all_in, next_raise, reopens):
    table = Holdem(1000, 1000, 10 + all_in, limit="fixed").deal().play("call, call, check, bet 10, allIn")
    assert table.actions()["raise"] == (next_raise, next_raise)
    assert ("raise" in table.play("call").actions()) == reopens


def test_a_completed_bet_counts_once_against_the_cap_and_reopens_the_betting():
    table = Holdem(1000, 1000, 13, limit="fixed", raiseCap=2).deal().play("call, call, check, check, allIn, raise 10")
    assert table.actions()["raise"] == (20, 20)
    assert "raise" not in table.play("raise 20").actions()
