import pytest

from tests.rules.craps.kit import Craps, refused


def with_point(point=4):
    """Player 2 has no bets, so that theirs can be seen alone."""
    table = Craps(2)
    table.shoot(point)
    return table


@pytest.mark.parametrize(
    ("roll", "wins"),
    [
        (7, {"pass": 10, "dontPass": -10}),
        (11, {"pass": 10, "dontPass": -10}),
        (2, {"pass": -10, "dontPass": 10}),
        (3, {"pass": -10, "dontPass": 10}),
        (12, {"pass": -10, "dontPass": 0}),
    ],
)
def test_a_come_out_decides_the_line_and_the_dice_stay(roll, wins):
    table = Craps(2)
    table.bet(10)
    table.bet(10, "dontPass")
    table.roll(roll)
    view = table.view()
    assert table.wins() == wins
    assert table.balances[1] == 1000 + sum(wins.values())
    assert (view["Phase"], view["Finished"], view["Shooter"], table.bets()) == ("ComeOut", True, 1, [])


@pytest.mark.parametrize(
    ("on", "number", "coins", "roll", "win"),
    [
        ("place", 4, 7, 4, 12),
        ("place", 9, 7, 9, 9),
        ("place", 6, 5, 6, 5),
        ("place", 6, 5, 7, -5),
        ("buy", 10, 20, 10, 39),
        ("buy", 5, 7, 5, 10),
        ("buy", 8, 1, 8, 1),
        ("buy", 8, 20, 7, -20),
        ("lay", 10, 40, 7, 19),
        ("lay", 4, 3, 7, 1),
        ("lay", 6, 25, 7, 19),
        ("lay", 6, 25, 6, -25),
        ("field", None, 5, 2, 10),
        ("field", None, 5, 12, 10),
        ("field", None, 5, 9, 5),
        ("field", None, 5, 5, -5),
        ("hard", 6, 5, (3, 3), 45),
        ("hard", 10, 5, (5, 5), 35),
        ("hard", 6, 5, (2, 4), -5),
        ("big8", None, 5, 8, 5),
        ("hop", 25, 2, (5, 2), 30),
        ("hop", 52, 2, (2, 5), 30),
        ("hop", 25, 2, (3, 4), -2),
        ("hop", 33, 2, (3, 3), 60),
        ("horn", None, 1, 2, 6),
        ("horn", None, 5, 11, 15),
        ("world", None, 7, 12, 36),
        ("world", None, 7, 3, 15),
        ("world", None, 7, 7, 0),
        ("crapsEleven", None, 3, 2, 9),
        ("crapsEleven", None, 3, 11, 21),
    ],
)
def test_a_win_is_exact_and_then_rounded_down_and_only_place_stays_up(on, number, coins, roll, win):
    table = with_point()
    table.bet(coins, on, number, by=2)
    table.roll(roll)
    stays = coins if on == "place" and win > 0 else 0
    assert table.wins(2) == {on: win}
    assert (table.balances[2], table.player(2)["Bet"]) == (1000 + win - stays, stays)


def test_the_field_can_pay_triple_on_twelve_alone():
    table = Craps(fieldTwelve=3)
    for roll, win in ((12, 15), (2, 10)):
        table.bet(5, "field")
        table.shoot(roll)
        assert table.wins()["field"] == win


@pytest.mark.parametrize(("roll", "win"), [((3, 4), -10), ((2, 3), 10)])
def test_come_odds_are_returned_unpaid_on_a_come_out(roll, win):
    table = with_point()
    table.bet(10, "come", by=2)
    table.roll(5)
    table.bet(20, "comeOdds", 5, by=2)
    table.shoot(4, roll)
    assert table.wins(2) == {"come": win, "comeOdds": 0}
    assert table.balances[2] == 1000 + win


@pytest.mark.parametrize("on", ["place", "buy"])
@pytest.mark.parametrize("roll", [7, 6])
def test_place_and_buy_are_off_on_a_come_out(on, roll):
    table = Craps(2)
    table.bet(12, on, 6, by=2)
    table.shoot(roll)
    assert (table.bets(2), table.player(2)["WinMoney"]) == ([(on, 6, 12)], None)


def test_the_other_standing_bets_work_on_a_come_out():
    table = with_point()
    table.bet(10, "dontCome", by=2)
    table.roll(5, 4)
    for on, number in (("dontComeOdds", 5), ("lay", 10), ("hard", 8), ("big6", None)):
        table.bet(40, on, number, by=2)
    table.shoot(7)
    assert table.wins(2) == {"dontCome": 10, "dontComeOdds": 26, "lay": 19, "hard": -40, "big6": -40}


def test_dont_come_is_returned_on_twelve():
    table = with_point()
    table.bet(10, "dontCome", by=2)
    table.roll(12)
    assert (table.wins(2), table.balances[2], table.view()["Finished"]) == ({"dontCome": 0}, 1000, False)


def test_a_come_bet_takes_the_number_that_an_older_one_has_just_won_on():
    table = with_point()
    table.bet(10, "come", by=2)
    table.roll(9)
    table.bet(25, "come", by=2)
    table.roll(9)
    assert (table.wins(2), table.bets(2)) == ({"come": 10}, [("come", 9, 25)])


def test_total_runs_on_while_results_show_the_last_roll_only():
    table = Craps()
    table.bet(10)
    table.roll(7)
    table.bet(20)
    table.roll(6)
    player = table.player()
    assert (player["Total"], player["WinMoney"], player["Results"]) == (10, None, [])
    assert table.view(1)["You"]["LastResult"] == {"RoundId": 1, "WinMoney": 10}
    table.roll(7)
    assert table.player()["Results"] == [{"On": "pass", "Number": 6, "Coins": 20, "WinMoney": -20}]
    assert table.player()["Total"] == -10


def test_the_view_has_the_last_twenty_rolls_oldest_first():
    table = Craps()
    assert (table.view()["Dice"], table.view()["Rolls"], table.view()["Finished"]) == (None, [], False)
    table.shoot(4, 5, *[6] * 18, (5, 3))
    view = table.view()
    assert view["Rolls"] == [[1, 4], *[[1, 5]] * 18, [5, 3]]
    assert (view["Dice"], view["RoundId"], view["Point"], view["Phase"]) == ([5, 3], 21, 4, "Point")


SMALL, TALL = (2, 3, 4, 5, 6), (8, 9, 10, 11, 12)


@pytest.mark.parametrize(
    ("on", "rolls", "pays"), [("small", SMALL, 30), ("tall", TALL, 30), ("all", SMALL + TALL, 150)]
)
def test_all_tall_and_small_pay_on_their_last_number(on, rolls, pays):
    table = Craps(2)
    table.bet(2, on, by=2)
    table.shoot(*rolls[:-1], rolls[0])
    assert table.player(2)["Bets"][0]["Hits"] == list(rolls[:-1])
    table.shoot(rolls[-1])
    assert (table.wins(2), table.bets(2), table.balances[2]) == ({on: 2 * pays}, [], 1000 + 2 * pays)


@pytest.mark.parametrize("on", ["all", "tall", "small"])
@pytest.mark.parametrize("before", [(), (2, 12), (4, 8)])
def test_all_tall_and_small_lose_on_any_seven(on, before):
    table = Craps(2)
    table.bet(2, on, by=2)
    table.shoot(*before, 7)
    assert table.wins(2) == {on: -2}


def test_numbers_rolled_before_a_bonus_bet_do_not_count():
    table = Craps(2)
    table.shoot(2, 3)
    table.bet(2, "small", by=2)
    table.shoot(4, 5, 6, 7)
    assert table.wins(2) == {"small": -2}


@pytest.mark.parametrize(
    ("points", "win"),
    [
        ((), -2),
        ((4, 5, 6), -2),
        ((4, 5, 6, 6, 4), -2),
        ((4, 5, 6, 8), 48),
        ((4, 5, 6, 8, 9), 498),
        ((4, 5, 6, 8, 9, 10), 1998),
    ],
)
def test_fire_pays_for_different_points_at_the_seven_out(points, win):
    table = Craps(2)
    table.bet(2, "fire", by=2)
    for point in points:
        table.shoot(7, point, point)
    table.shoot(10, 9, 8)
    assert table.player(2)["Bets"][0]["Hits"] == sorted(set(points))
    table.shoot(7)
    assert (table.wins(2), table.balances[2]) == ({"fire": win}, 1000 + win)


def test_fire_runs_on_when_the_dice_change_hands():
    table = Craps(3)
    table.bet(1, "fire", by=3)
    table.shoot(4, 4, 5, 5)
    table.move(1, "passDice")
    with refused("bet_locked", "cannot grow"):
        table.bet(1, "fire", by=3)
    table.shoot(6, 6, 8, 8, 4, 7)
    assert table.wins(3) == {"fire": 24}
