"""Bets that are called on for a come-out."""

import copy

import pytest

from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.craps.kinds import KINDS, ROLLS
from croupier.rules.games.craps.settlement import is_working, resolve
from croupier.rules.games.craps.state import Bet
from croupier.rules.refusal import Disproof
from tests.rules.craps.kit import Craps


def marks(bets):
    return {bet["On"]: (bet["Working"], bet.get("WorksOnComeOut", False)) for bet in bets}


@pytest.mark.parametrize(
    ("working", "total", "wins"),
    [
        (True, 4, {"come": 10, "comeOdds": 40, "place": 36, "buy": 39}),
        (True, 7, {"pass": 1, "come": -10, "comeOdds": -20, "place": -20, "buy": -20}),
        (None, 4, {"come": 10, "comeOdds": 0}),
        (False, 7, {"pass": 1, "come": -10, "comeOdds": 0}),
    ],
)
def test_a_come_out_decides_the_bets_that_work(working, total, wins):
    table = Craps()
    table.shoot(6)
    table.bet(10, "put", 4)
    for on in ("comeOdds", "place", "buy"):
        table.bet(20, on, 4, working=working)
    assert all(bet["Working"] for bet in table.player()["Bets"])
    table.roll(6)
    assert [bet["Working"] for bet in table.player()["Bets"]] == [True, *[bool(working)] * 3]
    table.shoot(total)
    assert table.wins() == wins


@pytest.mark.parametrize("point", [None, 6])
def test_working_says_whether_any_dice_win_or_lose_the_bet(point):
    for on, kind in KINDS.items():
        for number in kind.terms or [None]:
            bet = Bet(1, on, 120, number)
            assert is_working(bet, point) == any(resolve(bet, point, dice, KINDS)[0] for dice in ROLLS), bet


def test_a_later_bet_switches_the_whole_bet_only_if_it_says_so_and_other_kinds_take_no_notice():
    table = Craps()
    for working, works in ((None, False), (True, True), (None, True), (False, False)):
        table.bet(6, "place", 6, working=working)
        table.bet(5, "field", working=working)
        assert marks(table.player()["Bets"]) == {"place": (works, works), "field": (True, False)}


def test_history_shows_a_switch_and_the_proof_holds_the_round_to_it():
    table = Craps(seed=1)
    while not table.rounds or table.view()["Point"] or not table.bets():
        if not table.bets() or not table.offers("roll"):
            table.bet(6, "place", 6)
            table.bet(1, "field" if table.view()["Point"] else "pass")
        table.move(1, "roll")
    table.bet(6, "place", 6, working=True)
    table.bet(1)
    table.move(1, "roll")
    shown = table.shown()
    assert (marks(shown["Before"]["Bets"])["place"], marks(shown["Bets"])["place"]) == ((False, False), (True, True))
    assert CRAPS.verify(shown)
    unsaid, mismarked = copy.deepcopy(shown), copy.deepcopy(shown)
    del unsaid["Moves"][0]["WorksOnComeOut"]
    mismarked["Bets"][0]["Working"] = False
    for forged in (unsaid, mismarked):
        with pytest.raises(Disproof):
            CRAPS.verify(forged)
