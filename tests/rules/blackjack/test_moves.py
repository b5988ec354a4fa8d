import pytest

from tests.rules.blackjack.kit import dealt


@pytest.mark.parametrize(
    ("cards", "value", "soft"),
    [("A6", 17, True), ("AA", 12, True), ("A6T", 17, False), ("AAAA", 14, True), ("JQ", 20, False), ("K5A", 16, False)],
)
def test_ace_counts_eleven_while_it_can(cards, value, soft):
    hand = dealt(cards[:2], "T7", cards[2:]).play("hit " * len(cards[2:])).player()["Hands"][0]
    assert (hand["CardValue"], hand["Soft"], hand["Busted"]) == (value, soft, False)


@pytest.mark.parametrize(("action", "card"), [("hit", "2s"), ("double", "2s"), ("stand", None)])
def test_mover_is_given_their_own_card_not_the_dealers(action, card):
    assert dealt("T9", "T3", "2T").move(1, action).card == card


@pytest.mark.parametrize(("hand", "draw"), [("T9", "2"), ("A5", "5"), ("T9", "3")])
def test_hand_ends_by_itself_at_21_or_more(hand, draw):
    assert dealt(hand, "T7", draw).play("hit").view()["Finished"]


def test_players_act_in_any_order_and_the_dealer_waits_for_all():
    table = dealt("T2 T3", "T7", "567").play("hit", 2).play("hit stand")
    assert (table.hands(1), table.hands(2), table.dealer()) == (["T26"], ["T35"], "T")
    assert table.play("stand", 2).dealer() == "T7"


@pytest.mark.parametrize("hands", ["T9", "T9 T8"])
def test_after_the_hands_end_stand_does_nothing_and_other_moves_say_to_bet_again(hands):
    table = dealt(hands, "T7").play("stand")
    before = table.table
    assert table.play("stand").table == before
    for action in ("hit", "double", "split", "insurance", "surrender"):
        refusal = table.refusal(action)
        assert refusal.code == "round_over"
        assert "round is over" in refusal.sentence and "bet again" in refusal.sentence


@pytest.mark.parametrize(("hand", "draw", "win"), [("65", "9", 20), ("22", "2", -20), ("TT", "5", -20), ("A4", "2", 0)])
def test_double_on_any_two_cards_takes_one_card_for_twice_the_bet(hand, draw, win):
    table = dealt(hand, "T7", draw).play("double")
    assert (table.hands(), table.player()["Bet"], table.balances[1]) == ([hand + draw], 20, 1000 + win)


def test_double_and_split_may_pass_the_table_limit():
    assert dealt("55", "T7", "66TT", maxBet=10).play("split double double").win() == 40


def test_refusal_names_the_cause_and_the_open_moves():
    refusal = dealt("23", "T7", "4").play("hit").refusal("double")
    assert refusal.code == "cannot_double"
    assert refusal.sentence == "Only a hand of two cards can be doubled; the open moves are hit, stand"


@pytest.mark.parametrize(("action", "cost"), [("double", 100), ("split", 100), ("insurance", 50)])
def test_move_needs_its_coins(action, cost):
    refusal = dealt("88", "A7", bet=100, balance=99 + cost).refusal(action)
    assert refusal.code == "insufficient_balance" and refusal.sentence.endswith(f"({cost - 1} < {cost})")
    assert dealt("88 T9", "A7", bet=100, balance=100 + cost).play(action).balances[1] == 0


def test_split_deals_to_both_hands_at_once_first_hand_first():
    table = dealt("KT", "T7", "23").play("split")
    assert table.hands() == ["K2", "T3"]
    assert [table.player()[key] for key in ("ActiveHand", "CardValue", "Bet")] == [0, 12, 20]
    table.play("stand")
    assert [table.player()[key] for key in ("ActiveHand", "CardValue")] == [1, 13]


def test_only_two_equal_values_split():
    assert dealt("T9", "T7").refusal("split").code == "cannot_split"
    assert dealt("22", "T7", "2").play("hit").refusal("split").code == "cannot_split"


def test_split_goes_up_to_four_hands_each_beside_its_parent():
    table = dealt("88", "T7", "828384").play("split split split")
    assert table.hands() == ["88", "84", "83", "82"]
    assert "at most 4 hands" in table.refusal("split").sentence


def test_split_hands_are_played_and_paid_one_by_one():
    table = dealt("88", "T7", "35TT").play("split double hit")
    assert (table.hands(), table.outcomes(), table.win()) == (["83T", "85T"], ["Win", "Bust"], 10)
    assert [table.player()[key] for key in ("ActiveHand", "CardValue", "Busted", "Bet")] == [None, 23, True, 30]


def test_split_hand_of_21_is_passed_over_and_is_no_natural():
    table = dealt("TT", "T7", "A9").play("split")
    assert table.player()["ActiveHand"] == 1
    assert (table.play("stand").outcomes(), table.win()) == (["Win", "Win"], 20)
    assert dealt("AA", "T6", "KQ5").play("split").outcomes() == ["Push", "Push"]


def test_split_aces_get_one_card_each_and_do_not_resplit():
    table = dealt("AA", "T7", "A5").play("split")
    assert (table.hands(), table.win()) == (["AA", "A5"], -20)


def test_resplit_aces_may_only_split_or_stand():
    table = dealt("AA", "T7", "5A99", resplitAces=True).play("split")
    assert (table.player()["ActiveHand"], table.actions()) == (1, ["stand", "split"])
    assert [table.refusal(action).code for action in ("hit", "double")] == ["cannot_hit", "cannot_double"]
    assert (table.play("split").hands(), table.win()) == (["A5", "A9", "A9"], 10)


def test_resplit_aces_end_at_four_hands():
    table = dealt("AA", "T7", "AAAAAA", resplitAces=True).play("split split split")
    assert (table.hands(), table.win()) == (["AA"] * 4, -40)


@pytest.mark.parametrize(("bet", "cost"), [(20, 10), (15, 7), (2, 1)])
def test_insurance_costs_half_rounded_down_and_pays_two_to_one(bet, cost):
    table = dealt("T9", "AK", bet=bet).play("insurance")
    assert (table.player()["Insurance"], table.player()["Bet"], table.balances[1]) == (cost, bet, 1000 - bet - cost)
    assert table.play("stand").win() == 2 * cost - bet


def test_insurance_is_lost_to_any_other_hand_even_21():
    assert dealt("T9", "A7").play("insurance stand").win() == 5
    assert dealt("T9", "A5", "5").play("insurance stand").win() == -15


@pytest.mark.parametrize(("dealer", "first"), [("TA", ""), ("A7", "hit"), ("A7", "split"), ("A7", "insurance")])
def test_insurance_is_open_once_before_the_first_move_against_an_ace(dealer, first):
    assert dealt("22", dealer, "33").play(first).refusal("insurance").code == "cannot_insurance"


def test_natural_ends_at_once_so_there_is_no_even_money():
    assert dealt("AK T9", "A7").refusal("insurance").code == "round_over"


@pytest.mark.parametrize("action", ["insurance", "surrender"])
def test_bet_of_one_cannot_be_halved(action):
    assert "bet of 1" in dealt("T6", "A7", bet=1).refusal(action).sentence


@pytest.mark.parametrize(("bet", "back"), [(10, 5), (5, 2), (2, 1)])
def test_surrender_returns_half_rounded_down(bet, back):
    table = dealt("T6", "T7", bet=bet).play("surrender")
    assert (table.outcomes(), table.balances[1]) == (["Surrender"], 1000 - bet + back)


@pytest.mark.parametrize("first", ["hit", "split"])
def test_surrender_is_a_first_move_only(first):
    assert dealt("22", "T7", "33").play(first).refusal("surrender").code == "cannot_surrender"


def test_surrender_may_follow_insurance():
    assert dealt("T6", "A7").play("insurance surrender").win() == -10


def test_table_may_forbid_surrender():
    assert dealt("T6", "T7", surrender=False).refusal("surrender").code == "cannot_surrender"


def test_players_round_stays_over_while_others_play_new_ones():
    table = dealt("T9 T8", "T7").play("stand").play("stand", 2).deal("T9", "T7")
    table.wait(15)
    for phase in ("Playing", "Betting"):
        before = table.table
        assert table.view()["Phase"] == phase and table.play("stand", 2).table == before
        assert table.refusal("hit", player=2).code == "round_over"
        table.play("stand")
