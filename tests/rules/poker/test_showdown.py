"""Split pots in hi-lo, mucking, and showing by choice."""

import pytest

from tests.rules.poker.kit import BALANCE, Holdem, codes

DRY = "2c 7d 9h Js 3c"
LOW_BOARD = "3c 4d 8h Ks Qc"
KINGS, NUT_LOW, SAME_LOW, NOTHING = "KhKdJsJd", "Ah2h9s9d", "Ad2dTsTd", "5s6sJhTh"


def hi_lo(holes, *stacks, board=LOW_BOARD, **options):
    return Holdem(*stacks, variant="omahaHiLo", **options).deal(" ".join(holes), board)


def halves(table):
    return [(pot["Coins"], pot.get("HighWinners"), pot.get("LowWinners")) for pot in table.view()["Pots"]]


def test_the_odd_chip_of_a_half_goes_to_the_first_from_the_buttons_left():
    table = hi_lo([NUT_LOW, KINGS, SAME_LOW], 100, 100, 100, ante=1, anteBy="bigBlind").finish()
    assert (halves(table), table.each("Stack")) == ([(31, [2], [3, 1])], [97, 106, 97])


def test_one_hand_can_take_the_high_half_and_share_the_low():
    table = hi_lo(["Ac2cKhKd", SAME_LOW], 100, 100).finish()
    assert (halves(table), table.each("WinMoney")) == ([(20, [1], [2, 1])], [5, -5])


def test_each_side_pot_has_its_own_low_or_none():
    table = hi_lo([NUT_LOW, KINGS, "QhQdJhTh"], 10, 100, 100).play("allIn, raise 30").finish()
    assert (halves(table), table.each("Stack")) == ([(30, [2], [1]), (40, None, None)], [15, 125, 70])


@pytest.mark.parametrize(
    ("hole", "board", "low"),
    [
        ("Ah2h5s6s", "3c 4d 8h Ks Qc", "8h 4d 3c 2h Ah"),
        ("Ah2h5s6s", "3c 4d 9h Ks Qc", ""),
        ("AhKhQsJs", "2c 3d 4h 5s 6c", ""),
        ("Ah2hKsKd", "2c 3d 4h Qs Qc", ""),
        ("Ah2hKsKd", "Ac 2d 3h 4s 5c", "5c 4s 3h 2h Ah"),
    ],
)
def test_a_low_is_two_hole_cards_and_three_of_the_board_all_different_and_eight_or_under(hole, board, low):
    table = hi_lo([hole, "TsTd9s9d"], 100, 100, board=board).finish()
    assert codes(table.view()["Players"][0].get("Low", [])) == low


def seen(table, viewer=None):
    return [codes(player["Cards"]) for player in table.view(viewer)["Players"]]


def test_only_hands_that_win_something_are_shown():
    table = hi_lo([NOTHING, KINGS, NUT_LOW], 100, 100, 100, showdown="muck").finish()
    assert seen(table) == ["", "Kh Kd Js Jd", "Ah 2h 9s 9d"]
    own = table.view(1)["Players"][0]
    assert (codes(own["Cards"]), own["Hand"], own["Mucked"], "Low" in own) == ("5s 6s Jh Th", None, True, False)


@pytest.mark.parametrize("stacks", [(10, 100, 100), (100, 100, 10)])
def test_every_live_hand_is_shown_when_someone_is_all_in(stacks):
    table = Holdem(*stacks, showdown="muck").deal("AhAd KhKd QhQd", DRY).finish()
    assert seen(table) == ["Ah Ad", "Kh Kd", "Qh Qd"]


def test_anyone_dealt_in_may_show_once_between_the_end_and_the_next_deal():
    table = Holdem(100, 100, 100, showdown="muck").deal("AhAd KhKd QhQd", DRY).play("fold")
    table.sit(4, BALANCE, buy_in=100)
    assert table.refused(1, "show").code == "cannot_show"
    table.finish()
    assert ["show" in table.actions(player) for player in (1, 2, 3, 4)] == [True, False, True, False]
    table.move(1, "show")
    assert (seen(table), table.each("Hand")[0]) == (["Ah Ad", "Kh Kd", "", ""], None)
    assert {table.refused(player, "show").code for player in (1, 2, 4)} == {"cannot_show"}
    assert table.deal().refused(3, "show").code == "cannot_show"


def test_showing_changes_neither_the_results_nor_the_wait_for_the_next_deal():
    table = Holdem(100, 100, showdown="muck", autoDealSeconds=5).deal().play("fold")
    before, results = table.view()["Deadline"], table.rounds[0].results
    table.wait(3)
    table.move(2, "show")
    assert (table.view()["Deadline"], [each.results for each in table.rounds]) == (before, [results])


def test_there_is_no_show_where_all_hands_are_shown():
    assert "showdown=muck" in Holdem(100, 100).deal().play("fold").refused(2, "show").sentence
