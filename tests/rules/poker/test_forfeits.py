"""Chips that are given up by leaving come out of the winnings that the leaderboard takes, pot by pot."""

import random

import pytest

from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.options import PokerOptions
from tests.rules.poker.kit import Holdem, random_play, random_table

BOARD = "2c 7d 9h Js 3s"


@pytest.fixture(autouse=True)
def _any_stakes_count(monkeypatch):
    monkeypatch.setattr(PokerOptions, "has_default_rules", True)


def wins(results):
    return [result.win for result in results]


def test_each_pots_winner_gives_up_the_leavers_part_of_that_pot():
    table = Holdem(500, 40, 500, 500).deal("QhQd AhAd KhKd 4h5d", BOARD).play("raise 100, call, call, call")
    table.leave(4)
    table.finish()
    assert wins(table.rounds[0].results) == [-100, 120, 80, -100]
    assert wins(table.ranked) == [-100, 80, 20, -100]


def test_a_split_pot_loses_the_forfeit_evenly():
    table = Holdem(500, 500, 500).deal("4h5d AhKd AdKh", BOARD).play("raise 25, call, call")
    table.leave(1)
    table.finish()
    assert wins(table.rounds[0].results) == [-25, 13, 12]
    assert wins(table.ranked) == [-25, 0, 0]


def test_an_all_in_player_who_leaves_forfeits_nothing():
    table = Holdem(40, 500, 500).deal("4h5d AhAd KhKd", BOARD).play("allIn, call, call")
    table.leave(1)
    table.finish()
    assert wins(table.ranked) == [-40, 80, -40]


def test_a_forfeit_is_forgotten_with_its_hand():
    table = Holdem(500, 500, 500).deal().play("raise 30")
    table.leave(1)
    table.sit(1)
    table.finish("fold").deal().play("call, call, call")
    while table.to_act:
        table.play("fold" if table.to_act == 1 else "call")
    assert table.rounds[1].results[0].win < 0
    assert table.ranked[3:] == list(table.rounds[1].results)


def test_exactly_the_forfeits_are_deducted_from_any_hand():
    rng, hands_with_forfeits = random.Random(1), 0
    for _ in range(150):
        table, gave_up = random_table(rng).deal(), set()
        while table.to_act:
            if rng.random() < 0.2:
                leaver = rng.choice(table.table.people)
                if POKER.in_play(table.table.state, leaver):
                    gave_up.add(leaver)
                table.leave(leaver)
            else:
                table.move(table.to_act, *random_play(table.actions(), rng))
        (finished,) = table.rounds
        entrants = {each.seat.player: each for each in finished.record.entrants}
        forfeited = [each for player, each in entrants.items() if player in gave_up and each.folded]
        for paid, ranked in zip(finished.results, table.ranked, strict=True):
            assert -entrants[paid.seat.player].put_in <= ranked.win <= paid.win
        if not any(each.won for each in forfeited):
            assert sum(wins(table.ranked)) == -sum(each.put_in for each in forfeited)
            hands_with_forfeits += any(each.put_in for each in forfeited)
    assert hands_with_forfeits > 50
