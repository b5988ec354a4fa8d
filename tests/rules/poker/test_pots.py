from tests.rules.poker.kit import BALANCE, Holdem, codes

DRY = "2c 7d 9h Js 3c"
BROADWAY = "Tc Jd Qh Ks Ac"


def test_an_uncalled_bet_goes_back_and_is_not_in_the_pot():
    table = Holdem(100, 100).deal().play("raise 60, fold")
    assert (table.view()["Pot"], table.each("Stack"), table.each("WinMoney")) == (20, [110, 90], [10, -10])


def test_side_pots_are_settled_one_by_one():
    table = Holdem(50, 100, 200, 200).deal("AhAd KhKd QhQd 4h5d", DRY).finish("allIn")
    assert table.pots == [(200, [1, 2, 3, 4], [1]), (150, [2, 3, 4], [2]), (200, [3, 4], [3])]
    assert table.each("Stack") == [200, 150, 200, 0]


def test_a_short_ante_wins_only_that_much_from_each():
    table = Holdem(2, 100, 100, ante=5).deal("AhAd KhKd QhQd", DRY).finish()
    assert table.pots == [(6, [1, 2, 3], [1]), (26, [2, 3], [2])]


def test_contributions_with_the_same_contenders_form_one_pot():
    table = Holdem(41, 100, 100, 41).deal("2h3d 4h5d 6h7d 2s3s", BROADWAY).play("allIn, allIn, fold, fold")
    assert table.pots == [(97, [1, 4], [1, 4])]
    assert table.each("Stack") == [48, 95, 90, 49]


def test_odd_chips_go_one_each_from_the_buttons_left():
    table = Holdem(100, 100, 100, 100).deal("2h3d 4h5d 6h7d 2s3s", BROADWAY).play("call, call, fold").finish()
    assert table.each("Stack") == [101, 95, 102, 102]


def test_pots_show_their_contenders_while_the_hand_goes_on():
    table = Holdem(30, 100, 100).deal().play("allIn, raise 60, call")
    assert table.pots == [(90, [1, 2, 3], []), (60, [2, 3], [])]
    assert table.each("State") == ["AllIn", "Active", "Active"]


def test_a_side_pots_last_contender_wins_it_with_the_worse_hand():
    table = Holdem(30, 100, 100).deal("AhAd KhKd 4h5d", DRY).play("allIn, raise 60, call, fold")
    assert table.pots == [(90, [1, 3], [1]), (60, [3], [3])]


def test_a_pots_last_contender_wins_it_even_after_leaving():
    table = Holdem(1000, 1000, 1000, 100).deal().play("allIn, raise 300, call")
    table.leave(1)
    table.leave(2)
    assert table.table.departed == (2,)
    table.play("fold")
    assert table.pots == [(310, [4], [4]), (400, [2], [2])]
    assert (table.balances[1], table.balances[2]) == (BALANCE - 300, BALANCE + 100)


def test_a_showdown_shows_every_live_hand_and_no_folded_one():
    table = Holdem(100, 100, 100).deal("AhAd Jh9d QhQd", DRY).play("fold").finish()
    assert [codes(cards) for cards in table.each("Cards")] == ["", "Jh 9d", "Qh Qd"]
    assert [hand and (hand["Name"], codes(hand["Cards"])) for hand in table.each("Hand")] == [
        None,
        ("Two Pair", "Jh Js 9d 9h 7d"),
        ("Pair", "Qh Qd Js 9h 7d"),
    ]


def test_an_uncontested_hand_is_seen_by_its_owner_alone_and_turns_up_no_board():
    table = Holdem(100, 100).deal("AhAd KhKd").play("allIn, fold")
    assert (table.each("Cards"), table.each("Hand"), table.view()["Board"]) == ([[], []], [None, None], [])
    assert [codes(player["Cards"]) for player in table.view(2)["Players"]] == ["", "Kh Kd"]


def test_the_settled_hand_stays_in_view_until_the_next_deal():
    table = Holdem(100, 100)
    assert (table.view()["Phase"], table.view()["Finished"], table.each("State")) == ("Waiting", False, ["Waiting"] * 2)
    table.deal("AhAd KhKd", DRY).finish()
    table.sit(3, BALANCE, buy_in=100)
    table.wait(600)
    view = table.view(1)
    assert (view["Phase"], view["Finished"], view["ToAct"], view["Pot"]) == ("Waiting", True, None, 20)
    assert (codes(view["Board"]), table.each("WinMoney")) == (DRY, [10, -10, None])
    view = table.deal().view(1)
    assert (view["Finished"], view["Board"], table.each("WinMoney")) == (False, [], [None] * 3)
    assert view["You"]["LastResult"] == {"RoundId": 1, "WinMoney": 10}
