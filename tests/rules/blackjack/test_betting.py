import pytest

from croupier.rules.money import Transfer
from tests.rules.blackjack.kit import Table, dealt


def test_bet_takes_the_stake_and_names_the_coming_round():
    table = Table(2)
    transfers = table.move(1, "bet", 30).transfers
    assert (table.balances[1], table.player()["NextBet"], table.player()["Bet"]) == (970, 30, 30)
    table.move(2, "bet", 10)
    assert transfers == [Transfer(1, -30, 0, "Bet", table.view()["RoundId"])]


def test_one_bet_a_round():
    table = Table(2)
    table.move(1, "bet", 10)
    assert table.refusal("bet", 10).code == "already_bet"
    assert table.actions() == []


def test_no_bet_while_cards_are_in_play():
    table = dealt("T9 T8", "T7").play("stand")
    table.sit(3)
    assert {table.refusal("bet", 10, player).code for player in (1, 2, 3)} == {"cards_in_play"}


@pytest.mark.parametrize(("balance", "most"), [(1000, 50), (20, 20), (5, 5)])
def test_bet_is_bounded_by_the_limits_and_the_balance(balance, most):
    table = Table(balance=balance, minBet=5, maxBet=50)
    assert table.view(1)["You"]["Actions"] == [{"Action": "bet", "Min": 5, "Max": most}]
    assert table.refusal("bet", 4).sentence == "A bet at this table must be from 5 to 50 coins"
    assert table.refusal("bet", most + 1).code == ("bad_amount" if most == 50 else "insufficient_balance")


def test_no_bet_is_open_below_the_least_bet():
    assert Table(balance=4, minBet=5).actions() == []


def test_cards_go_in_seat_order_whatever_the_order_of_the_bets():
    table = Table(3)
    table.script("2s 3s 4s 5s 6s 7s 8s 9s")
    for player in (3, 1):
        table.move(player, "bet", 10)
        assert table.view()["Phase"] == "Betting"
    table.move(2, "bet", 10)
    assert [table.hands(player) for player in (1, 2, 3)] == [["26"], ["37"], ["48"]]
    assert table.dealer() == "5"
    for player in (1, 2, 3):
        table.play("surrender", player)
    assert table.dealer() == "59"


@pytest.mark.parametrize("action", ["hit", "stand", "double", "split", "insurance", "surrender"])
def test_no_move_without_a_hand(action):
    table = Table(2).deal("T9", "T7")
    assert table.refusal(action).code == "not_dealt"
    assert table.refusal(action, player=2).code == "no_hand"
    table.wait(15)
    assert table.refusal(action, player=2).code == "no_hand"


def test_move_of_another_game_is_refused():
    assert dealt("T9", "T7").refusal("fold").code == "unknown_move"
