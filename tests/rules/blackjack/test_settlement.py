import pytest

from tests.rules.blackjack.kit import dealt


@pytest.mark.parametrize(
    ("hand", "dealer", "outcome", "win"),
    [("T9", "T8", "Win", 10), ("T8", "T8", "Push", 0), ("T7", "T8", "Lose", -10), ("23", "T6T", "Win", 10)],
)
def test_higher_hand_wins_even_money(hand, dealer, outcome, win):
    table = dealt(hand, dealer[:2], dealer[2:]).play("stand")
    assert (table.outcomes(), table.win(), table.balances[1]) == ([outcome], win, 1000 + win)


def test_bust_loses_even_if_the_dealer_busts():
    table = dealt("T6 T2", "T6", "TT").play("hit").play("stand", 2)
    assert (table.outcomes(), table.win(1), table.win(2)) == (["Bust"], -10, 10)
    assert table.view()["Dealer"]["Busted"]


@pytest.mark.parametrize(
    ("payout", "bet", "win"),
    [("3:2", 10, 15), ("3:2", 1, 1), ("3:2", 5, 7), ("6:5", 10, 12), ("6:5", 9, 10), ("6:5", 10**12, 12 * 10**11)],
)
def test_natural_pays_its_odds_rounded_down(payout, bet, win):
    table = dealt("AK", "74", bet=bet, balance=bet, payout=payout, maxBet=10**12)
    assert (table.outcomes(), table.balances[1]) == (["Blackjack"], bet + win)


def test_natural_beats_a_drawn_21_and_pushes_a_natural():
    assert dealt("AK T9", "74", "T").play("stand", 2).win() == 15
    assert dealt("AK", "AQ").outcomes() == ["Push"]


@pytest.mark.parametrize(
    ("cards", "stands", "hits"),
    [
        ("T6A2", "T6A", "T6A"),
        ("T72", "T7", "T7"),
        ("A72", "A7", "A7"),
        ("A62", "A6", "A62"),
        ("A6T2", "A6", "A6T"),
        ("24A65", "24A", "24A65"),
        ("A5A2", "A5A", "A5A2"),
    ],
)
def test_dealer_draws_to_16_and_to_a_soft_17_by_option(cards, stands, hits):
    for option, hand in ((False, stands), (True, hits)):
        assert dealt("T9", cards[:2], cards[2:], hitSoft17=option).play("stand").dealer() == hand


def test_dealer_does_not_draw_against_busts_surrenders_and_naturals():
    assert dealt("T6 T6 AK", "23", "T").play("hit").play("surrender", 2).dealer() == "23"


def test_dealer_draws_while_one_split_hand_stands():
    assert dealt("88", "T2", "TTT5").play("split hit stand").dealer() == "T25"


@pytest.mark.parametrize("dealer", ["AK", "KA"])
@pytest.mark.parametrize(
    ("hand", "draws", "moves", "outcomes"),
    [
        ("T9", "", "stand", ["Lose"]),
        ("T9", "2", "hit", ["Lose"]),
        ("T6", "", "surrender", ["Lose"]),
        ("65", "T", "double", ["Lose"]),
        ("T2", "T", "double", ["Bust"]),
        ("AA", "KK", "split", ["Lose", "Push"]),
        ("88", "TTTT", "split double double", ["Bust", "Push"]),
    ],
)
def test_dealers_natural_takes_the_original_bet_only(dealer, hand, draws, moves, outcomes):
    table = dealt(hand, dealer, draws).play(moves)
    assert (table.outcomes(), table.win(), table.balances[1]) == (outcomes, -10, 990)


def test_insurance_pays_after_a_bust():
    assert dealt("T6", "AK", "T").play("insurance hit").win() == 0


def test_nothing_is_paid_or_judged_before_the_dealer_shows():
    table = dealt("AK T6 T6 T9", "T7", "T").play("hit", 2).play("surrender", 3)
    for player in (1, 2, 3):
        assert (table.outcomes(player), table.win(player), table.balances[player]) == ([None], None, 990)
    table.play("stand", 4)
    assert [table.win(player) for player in (1, 2, 3, 4)] == [15, -10, -5, 10]
