from croupier.rules.engine import due_at
from croupier.rules.views import timestamp
from tests.rules.blackjack.kit import Table, dealt


def test_deal_comes_bet_seconds_after_the_first_bet():
    table = Table(3, betSeconds=20)
    table.script("Ts Ts Ts 9s 8s 7s")
    table.wait(100)
    assert table.view()["Deadline"] is None
    table.move(1, "bet", 10)
    table.wait(19)
    table.move(3, "bet", 10)
    assert (table.view()["Phase"], table.view()["Deadline"]) == ("Betting", timestamp(120_000))
    table.wait(1)
    assert [table.hands(player) for player in (1, 2, 3)] == [["T9"], [], ["T8"]]


def test_no_bet_seconds_deals_at_the_first_bet():
    assert Table(2, betSeconds=0).deal("T9", "T7").hands() == ["T9"]


def test_turn_clock_stands_every_hand_of_an_absent_player():
    table = dealt("88 T9", "T7", "TT").play("split").play("stand", 2)
    table.wait(59.999)
    assert not table.view()["Finished"]
    table.wait(0.001)
    assert (table.hands(), table.win()) == (["8T", "8T"], 20)


def test_move_restarts_only_the_movers_clock():
    table = dealt("T2 T9", "T7", "2")
    table.wait(40)
    table.play("hit")
    deadlines = [table.view(viewer)["Deadline"] for viewer in (1, 2, None)]
    assert deadlines == [timestamp(100_000), timestamp(60_000), timestamp(60_000)]
    table.wait(20)
    assert [table.player(player)["ActiveHand"] for player in (1, 2)] == [0, None]
    table.wait(40)
    assert table.view()["Finished"]


def test_player_alone_has_no_clock_until_someone_joins():
    table = dealt("T9", "T7")
    table.wait(10_000)
    assert (table.view(1)["Deadline"], table.win()) == (None, None)
    table.sit(2)
    table.wait(59)
    assert table.win() is None
    table.wait(1)
    assert table.win() == 10


def test_without_turn_seconds_the_clock_is_15_minutes_while_other_coins_wait():
    table = dealt("T9 T8", "T7", turnSeconds=0).play("stand")
    table.wait(899)
    assert table.win() is None
    table.wait(1)
    assert table.win() == 10


def test_without_turn_seconds_an_onlooker_starts_no_clock():
    table = dealt("T9", "T7", turnSeconds=0)
    table.sit(2)
    assert due_at(table.game, table.table) is None


def test_settled_table_has_no_clock():
    table = dealt("T9 T8", "T7")
    table.wait(60)
    assert table.view()["Finished"] and due_at(table.game, table.table) is None
