from typing import get_args

import pytest
from pydantic import ValidationError

from croupier.rules.games.craps.kinds import KINDS
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.state import MAX_MOVES
from croupier.wire.craps import BetKind
from tests.rules.craps.kit import Craps, refused

BOX = [4, 5, 6, 8, 9, 10]


def on_point(point, line="pass", coins=10, **options):
    table = Craps(**options)
    table.bet(coins, line)
    table.roll(point)
    return table


def test_every_kind_on_the_wire_is_on_the_layout():
    assert list(KINDS) == list(get_args(BetKind))


@pytest.mark.parametrize("on", ["pass", "dontPass"])
def test_the_line_closes_with_a_point_and_the_refusal_names_put_and_lay(on):
    with refused("bet_closed", r"point is 6.*put.*lay"):
        on_point(6).bet(5, on)


@pytest.mark.parametrize("on", ["come", "dontCome", "put", "passOdds", "dontPassOdds"])
def test_bets_that_need_a_point(on):
    with refused("bet_closed", "come-out"):
        Craps().bet(5, on)


@pytest.mark.parametrize("on", ["all", "tall", "small", "fire"])
def test_a_bonus_bet_is_fixed_by_its_first_roll_even_one_that_misses_it(on):
    table = Craps()
    table.bet(2, on)
    table.remove(on)
    table.bet(2, on)
    table.bet(3, on)
    table.shoot(11 if on == "small" else 2)
    assert (table.bets(), table.ranges(on), table.offers("remove")) == ([(on, None, 5)], [], [])
    with refused("bet_locked"):
        table.remove(on)
    with refused("bet_closed" if on == "fire" else "bet_locked"):
        table.bet(1, on)


def test_fire_opens_for_each_new_shooter_and_tall_on_each_come_out():
    table = Craps()
    for rolls, fire, tall in (((), True, True), ((4,), False, False), ((4,), False, True), ((5, 7), True, True)):
        table.shoot(*rolls)
        assert (bool(table.ranges("fire")), bool(table.ranges("tall"))) == (fire, tall)


@pytest.mark.parametrize(
    ("on", "number"),
    [
        *[(on, 5) for on in ("come", "dontCome", "field", "hard", "hop", "passOdds")],
        *[(on, None) for on in ("place", "buy", "hard", "hop", "comeOdds")],
        *[("place", number) for number in (7, 2, 0, -4, 10**18)],
        *[("hop", number) for number in (17, 71, 20, 60, 123, -25)],
    ],
)
def test_a_bet_needs_one_of_its_own_numbers(on, number):
    with refused("bad_number"):
        on_point(6).bet(5, on, number)


def test_an_unknown_bet_or_move_is_told_what_there_is():
    with refused("unknown_bet", "crapsEleven"):
        Craps().bet(5, "roulette")
    with refused("unknown_move", "passDice"):
        Craps().move(1, "hit")


def test_put_and_lay_default_to_the_point():
    table = on_point(9)
    table.bet(5, "put")
    table.bet(6, "lay")
    assert table.bets() == [("pass", 9, 10), ("come", 9, 5), ("lay", 9, 6)]
    with refused("bad_number"):
        Craps().bet(6, "lay")


def test_a_put_merges_with_a_come_bet_and_takes_come_odds():
    table = on_point(4, maxBet=30)
    table.bet(10, "come")
    table.roll(5)
    assert table.ranges("put") == [(1, 30, [4, 6, 8, 9, 10]), (1, 20, [5])]
    table.bet(15, "put", 5)
    assert table.ranges("comeOdds") == [(1, 100, [5])]
    table.bet(100, "comeOdds", 5)
    table.roll(5)
    assert table.wins() == {"come": 25, "comeOdds": 150}


def test_the_same_bet_adds_to_the_stake_and_the_limits_hold_for_the_total():
    table = Craps(minBet=5, maxBet=20)
    with refused("bad_amount", "minimum on pass is 5; bet from 5 to 20"):
        table.bet(4)
    table.bet(5)
    table.bet(1)
    assert table.player()["Bets"] == [{"Id": 1, "On": "pass", "Number": None, "Coins": 6, "Working": True}]
    with refused("bad_amount", "maximum on pass is 20, and 6 is on it already; bet from 1 to 14"):
        table.bet(15)
    table.bet(14)
    assert table.ranges("pass") == []


@pytest.mark.parametrize(
    ("odds", "line", "most"),
    [
        ("3-4-5", "pass", (15, 20, 25)),
        ("3-4-5", "dontPass", (30, 30, 30)),
        (1, "pass", (5, 5, 5)),
        (1, "dontPass", (10, 7, 6)),
        (100, "pass", (500, 500, 500)),
    ],
)
def test_odds_are_limited_by_the_line_bet_and_not_by_the_table(odds, line, most):
    for point, limit in zip(BOX, most + most[::-1], strict=True):
        table = on_point(point, line, 5, odds=odds, minBet=5, maxBet=5)
        assert table.ranges(f"{line}Odds") == [(1 if line == "pass" else 2, limit, [])]
        with refused("bad_amount", f"most odds allowed on {line}Odds {point} is {limit}"):
            table.bet(limit + 1, f"{line}Odds")


@pytest.mark.parametrize(("on", "number"), [("dontPassOdds", None), ("comeOdds", 6), ("dontComeOdds", 6)])
def test_odds_need_their_line_bet(on, number):
    with refused("no_line_bet"):
        on_point(6).bet(6, on, number)


def test_a_bet_whose_win_would_round_to_nothing_is_refused():
    table = on_point(10, "dontPass", 5)
    for coins, on, least in ((1, "dontPassOdds", 2), (2, "lay", 3)):
        with refused("bad_amount", f"round to nothing; bet from {least} to"):
            table.bet(coins, on)
    assert table.ranges("lay") == [(3, 995, [4, 10]), (2, 995, [5, 6, 8, 9])]
    table.bet(3, "lay")
    table.bet(1, "lay")
    assert ("lay", 10, 4) in table.bets()


def test_the_balance_caps_each_range_and_equal_ranges_are_one_entry():
    table = Craps(balance=12, maxBet=100)
    table.bet(10, "place", 8)
    assert (table.ranges("place"), table.ranges("lay")) == ([(1, 2, BOX)], [(2, 2, [5, 6, 8, 9])])
    with refused("insufficient_balance", r"\(2 < 3\)"):
        table.bet(3)


def test_one_move_is_at_most_the_greatest_amount_though_odds_may_grow_past_it():
    table = on_point(6, coins=10**12, balance=10**14, maxBet=10**12)
    table.bet(10**12, "passOdds")
    assert table.ranges("passOdds") == [(1, 10**12, [])]


def test_pass_come_and_put_stay_once_they_have_a_number():
    table = on_point(4)
    table.bet(5, "come")
    table.remove("come")
    table.bet(5, "put", 8)
    for on in ("pass", "come"):
        with refused("bet_locked"):
            table.remove(on)
    assert table.balances[1] == 985


def test_removing_a_dont_bet_removes_its_own_odds():
    table = on_point(10, "dontPass", 5)
    for number in (4, 5):
        table.bet(5, "dontCome")
        table.roll(number)
        table.bet(6, "dontComeOdds", number)
    table.bet(30, "dontPassOdds")
    table.remove("dontPass")
    table.remove("dontCome")
    assert (table.bets(), table.balances[1]) == ([("dontCome", 5, 5), ("dontComeOdds", 5, 6)], 989)


def test_nobody_removes_the_bet_of_another():
    table = Craps(2)
    table.bet(5)
    with refused("no_such_bet"):
        table.move(2, "remove", betid=1)


def test_betting_and_removing_for_ever_does_not_grow_the_state():
    table = Craps()
    for _ in range(MAX_MOVES):
        table.bet(5, "field")
        table.remove("field")
    assert len(table.table.state.moves) == MAX_MOVES


@pytest.mark.parametrize(
    "options",
    [{"seats": 21}, {"seats": 0}, {"odds": 101}, {"odds": 0}, {"odds": "2-3"}, {"fieldTwelve": 4}, {"minBet": 10**7}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValidationError):
        CrapsOptions.model_validate(options)


def test_options_arrive_as_text_and_survive_being_shown():
    options = CrapsOptions.model_validate({"odds": "10.0", "fieldTwelve": "3"})
    assert options.shown == {**CrapsOptions().shown, "odds": 10, "fieldTwelve": 3}
    assert CrapsOptions.model_validate(options.shown) == options


@pytest.mark.parametrize("script", ["As Td", "0 3", "7 1", "3", "1 2 3"])
def test_only_two_dice_can_be_scripted(script):
    with refused("bad_script"):
        Craps().script(script)


@pytest.mark.parametrize(("balance", "instead"), [(40, "bet from 3 to 40$"), (3, "exactly 3$"), (2, "at least 3$")])
def test_a_refused_amount_offers_only_what_the_balance_covers(balance, instead):
    with refused("bad_amount", instead):
        Craps(balance=balance).bet(1, "lay", 4)
