"""The dice, the clocks, and leaving."""

import pytest

from croupier.rules.engine import due_at
from croupier.rules.views import timestamp
from tests.rules.craps.kit import Craps, refused


def at_rest(table):
    return due_at(table.game, table.table) is None and table.view()["Deadline"] is None


def test_the_first_to_sit_shoots_and_needs_a_line_bet_for_a_come_out_only():
    table = Craps(2)
    table.bet(5, by=2)
    table.bet(5, "field")
    with refused("not_your_turn"):
        table.move(2, "roll")
    with refused("no_line_bet"):
        table.move(1, "roll")
    table.bet(5, "dontPass")
    table.roll(4)
    table.remove("dontPass")
    table.roll(4)
    assert (table.shooter, table.wins(2)) == (1, {"pass": 5})


def test_the_dice_go_round_the_taken_seats_on_each_seven_out():
    table = Craps(4)
    table.leave(2)
    for shooter in (3, 4, 1):
        table.shoot(6, 7)
        assert table.shooter == shooter


def test_the_shooter_passes_the_dice_to_the_next_seat_or_a_chosen_player():
    table = Craps(3)
    table.move(1, "passDice", to=3)
    table.move(3, "passDice")
    assert table.shooter == 1
    for target in (1, 9):
        with refused("bad_target", "2, 3"):
            table.move(1, "passDice", to=target)
    with refused("not_your_turn"):
        table.move(2, "passDice")
    with refused("nobody_to_pass_to"):
        Craps().move(1, "passDice")


def test_the_dice_go_on_when_the_shooter_leaves():
    table = Craps(3)
    table.move(1, "passDice")
    table.leave(2)
    assert table.shooter == 3


def test_others_have_time_to_bet_after_a_roll_and_its_end_raises_the_version():
    table = Craps(2, betSeconds=5)
    table.shoot(4)
    table.wait(4.999)
    before = table.view()
    assert (before["RollOpensAt"], table.offers("roll")) == (timestamp(5000), [])
    with refused("betting_open"):
        table.move(1, "roll")
    table.wait(0.001)
    assert (table.view()["RollOpensAt"], table.view()["Version"]) == (None, before["Version"] + 1)
    table.roll(5)


def test_the_time_for_betting_holds_only_while_someone_else_is_seated():
    table = Craps(betSeconds=5)
    table.shoot(4, 5)
    assert at_rest(table)
    table.sit(2)
    assert not table.offers("roll")
    table.leave(2)
    assert table.offers("roll")


def test_the_clock_rolls_and_neither_a_bet_nor_passing_the_dice_restarts_it():
    table = Craps(2)
    table.wait(10)
    table.shoot(4)
    table.wait(59)
    table.bet(5, "field", by=2)
    table.move(1, "passDice")
    assert table.view()["Deadline"] == timestamp(70_000)
    table.load(3)
    table.wait(1)
    assert (table.wins(2), table.view()["Deadline"]) == ({"field": 5}, timestamp(130_000))


def test_the_clock_takes_the_dice_from_a_shooter_who_cannot_roll():
    table = Craps(2)
    table.bet(5, by=2)
    table.load(11)
    table.wait(60)
    assert (table.shooter, table.rounds) == (2, [])
    table.wait(60)
    assert table.wins(2) == {"pass": 5}


def test_a_short_clock_does_not_cut_the_time_for_betting():
    table = Craps(2, turnSeconds=2, betSeconds=5)
    table.shoot(4)
    table.wait(4)
    assert (len(table.rounds), table.view()["Deadline"]) == (1, timestamp(5000))
    table.wait(1)
    assert len(table.rounds) == 2


def test_a_lone_player_has_no_clock_and_a_whole_turn_once_joined():
    table = Craps()
    table.shoot(4)
    table.wait(5000)
    assert at_rest(table)
    table.sit(2)
    assert table.view()["Deadline"] == timestamp(5_060_000)


def test_with_no_turn_clock_fifteen_minutes_run_from_when_others_coins_wait():
    table = Craps(2, turnSeconds=0)
    table.shoot(4)
    table.wait(2000)
    assert at_rest(table)
    table.bet(5, "field", by=2)
    table.wait(899)
    assert len(table.rounds) == 1
    table.wait(1)
    assert len(table.rounds) == 2


@pytest.mark.parametrize("on", [None, "big6", "pass", "fire"])
def test_a_forgotten_table_comes_to_rest_and_a_move_wakes_it(on):
    table = Craps(2)
    if on:
        table.bet(5, on, by=2)
    for _ in range(60):
        table.wait(60)
    assert at_rest(table)
    assert table.player(2)["Bet"] == (5 if on in ("big6", "fire") else 0)
    table.bet(5, "field")
    assert not at_rest(table)


def test_default_rolls_go_on_at_a_forgotten_table_until_the_line_is_decided():
    table = Craps(2)
    table.shoot(4)
    table.load(*[5] * 30, 4)
    for _ in range(40):
        table.wait(60)
    assert (len(table.rounds), table.balances[1], at_rest(table)) == (32, 1001, True)


def test_leaving_returns_what_is_free_and_later_rolls_settle_the_rest():
    table = Craps(2)
    for on in ("pass", "dontPass", "fire", "tall"):
        table.bet(10, on, by=2)
    table.shoot(4)
    for on, number in (("passOdds", None), ("dontPassOdds", None), ("put", 5), ("comeOdds", 5), ("come", None)):
        table.bet(10, on, number, by=2)
    table.leave(2)
    assert (table.balances[2], len(table.rounds), len(table.view()["Players"])) == (960, 1, 1)
    table.roll(5, 4)
    assert table.balances[2] == 1000
    assert [(result["Id"], result["Seat"]) for result in table.shown()["Results"]] == [(1, 1), (2, 2)]
    table.shoot(6, 7)
    assert (table.balances[2], table.table.departed, table.on_table) == (1000, (), 0)


def test_a_player_who_comes_back_to_another_seat_finds_their_bets_and_a_new_total():
    table = Craps(2)
    table.shoot(7, 4)
    table.leave(1)
    table.sit(3)
    table.sit(1)
    assert (table.player(1)["Seat"], table.player(1)["Total"], table.bets(1)) == (3, 0, [("pass", 4, 1)])
    assert table.bets(3) == []


@pytest.mark.parametrize(("last", "balance"), [(6, 1010), (7, 990)])
def test_the_house_rolls_out_an_empty_table(last, balance):
    table = Craps(betSeconds=5)
    table.bet(10)
    table.roll(6)
    table.load(5, 9, last)
    table.leave(1)
    assert (table.balances[1], table.on_table, at_rest(table)) == (balance, 0, True)
    assert [table.shown(index)["ByHouse"] for index in range(4)] == [False, True, True, True]


@pytest.mark.parametrize("on", ["dontPass", "put"])
def test_an_emptied_table_starts_again_with_a_come_out(on):
    table = Craps()
    table.bet(10, "dontPass")
    table.roll(6)
    if on == "put":
        table.bet(10, "put", 5)
        table.load(5)
    table.leave(1)
    table.sit(2)
    assert (table.view()["Phase"], table.shooter, bool(table.ranges("fire", 2))) == ("ComeOut", 2, True)


def left_on_a_come_out(table):
    """Player 1 goes, with 10 coins on the 5."""
    table.shoot(4)
    table.bet(10, "put", 5)
    table.roll(4)
    table.load(11, 5)
    table.leave(1)
    return table


def test_the_house_rolls_at_once_when_no_seat_has_the_coins_to_come_out():
    table = Craps()
    table.sit(2, balance=0)
    assert left_on_a_come_out(table).balances[1] == 1011


def test_the_house_rolls_once_every_seat_has_let_its_turn_go():
    table = left_on_a_come_out(Craps(3))
    table.wait(60)
    assert (table.shooter, table.balances[1]) == (3, 991)
    table.wait(60)
    assert table.balances[1] == 1011


def test_passing_the_dice_about_cannot_hold_departed_bets_up():
    table = left_on_a_come_out(Craps(3))
    table.bet(5, by=3)
    table.wait(60)
    table.move(3, "passDice")
    table.wait(60)
    table.move(3, "passDice")
    assert table.balances[1] == 1011


def test_the_house_rolls_when_those_still_seated_have_long_been_away():
    table = Craps(2, turnSeconds=0)
    table.shoot(4)
    table.load(5, 6, 4)
    table.leave(1)
    table.wait(900)
    assert (table.balances[1], at_rest(table)) == (1001, True)


@pytest.mark.parametrize("bettors", [(2,), (1, 2)])
def test_passing_the_dice_back_to_an_idle_seat_cannot_hold_a_line_bet_up(bettors):
    table = Craps(3)
    for player in bettors:
        table.bet(5, by=player)
    table.load(11)
    for _ in range(4):
        assert table.rounds == []
        table.move(1, "passDice", to=3)
        table.wait(60)
    assert (table.wins(2), table.shooter, table.shown()["ByHouse"]) == ({"pass": 5}, bettors[0], False)


def test_turns_missed_before_the_house_rolled_do_not_count_against_the_next_shooter():
    table = Craps(3)
    table.shoot(4)
    table.bet(10, "put", 5)
    table.roll(4)
    table.load(7, 11)
    table.leave(1)
    table.wait(60)
    table.wait(60)
    assert (table.shown()["ByHouse"], table.table.departed, table.shooter) == (True, (), 2)
    table.bet(5, by=3)
    table.wait(60)
    assert (table.shooter, table.bets(3)) == (3, [("pass", None, 5)])
