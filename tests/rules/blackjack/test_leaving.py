from croupier.rules.views import timestamp
from tests.rules.blackjack.kit import Table, dealt


def test_leaving_before_the_deal_returns_the_bet_and_stops_its_clock():
    table = Table(2)
    table.move(1, "bet", 10)
    table.leave(1)
    assert (table.balances[1], table.view()["Deadline"]) == (1000, None)
    table.sit(1)
    table.wait(10)
    table.move(1, "bet", 10)
    assert table.view()["Deadline"] == timestamp(25_000)


def test_cards_come_when_the_last_player_without_a_bet_leaves():
    table = Table(2).deal("T9", "T7")
    table.leave(2)
    assert table.hands() == ["T9"]


def test_leaving_does_not_dodge_a_loss():
    table = dealt("T6", "T7")
    table.leave(1)
    assert (table.balances[1], table.on_table, table.house) == (990, 0, 10)


def test_leavers_hands_stand_and_are_paid_later():
    table = dealt("99 T8", "T7", "TT").play("split")
    table.leave(1)
    assert ([player["Id"] for player in table.view()["Players"]], table.balances[1]) == ([2], 980)
    table.play("stand", 2)
    assert table.balances[1] == 1020


def test_hand_follows_its_player_not_the_seat():
    table = dealt("T9 T8", "T7")
    table.leave(1)
    table.sit(3)
    table.sit(1)
    assert (table.player(3)["Seat"], table.hands(3)) == (1, [])
    assert (table.player(1)["Seat"], table.hands(1), table.actions(1)) == (3, ["T9"], [])
    table.play("stand", 2)
    assert (table.balances[1], table.balances[3]) == (1010, 1000)


def test_clock_runs_for_the_last_player_while_a_leavers_coins_wait():
    table = dealt("T9 T8", "T7")
    table.leave(1)
    table.wait(60)
    assert table.balances[1] == 1010
