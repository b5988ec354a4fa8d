from croupier.rules.engine import due_at
from croupier.rules.games.poker.game import POKER
from tests.rules.poker.kit import BALANCE, Holdem


def test_the_clock_checks_if_it_can_and_otherwise_folds():
    table = Holdem(100, 100).deal().play("call")
    table.wait(59.9)
    assert table.to_act == 2
    table.wait(0.1)
    assert (table.each("LastAction")[1], table.view()["Phase"]) == ("check", "Flop")
    table.play("check, bet 10").wait(60)
    assert table.each("State") == ["Active", "Folded"]


def test_the_clock_runs_from_the_last_play_and_nothing_else_restarts_it():
    table = Holdem(100, 100, 100, 100).deal()
    table.wait(50)
    deadline = table.play("call").view()["Deadline"]
    assert deadline == "1970-01-01T00:01:50.000Z"
    table.wait(10)
    table.move(1, "sitOut")
    table.sit(5, BALANCE, buy_in=100)
    table.leave(2)
    assert table.view()["Deadline"] == deadline


def test_two_time_outs_in_a_row_sit_a_player_out():
    table = Holdem(100, 100, 100).deal()
    table.wait(60)
    assert table.finish("fold").each("State")[0] == "Folded"
    table.deal().play("raise 20, fold").wait(60)
    assert table.each("State")[0] == "SittingOut"
    table.move(1, "sitIn")
    assert table.deal().each("State")[0] == "Active"


def test_a_play_between_two_time_outs_keeps_the_player_in():
    table = Holdem(100, 100).deal().play("call")
    table.wait(60)
    table.play("check, bet 10").wait(60)
    assert "sitOut" in table.actions(2)


def test_with_no_turn_clock_a_hand_waits_fifteen_minutes():
    table = Holdem(100, 100, turnSeconds=0).deal()
    table.wait(899)
    assert table.to_act == 1
    table.wait(1)
    assert table.view()["Finished"]


def test_a_hand_deals_itself_after_two_players_are_ready_and_after_each_hand():
    table = Holdem(100, autoDealSeconds=5)
    table.wait(100)
    assert table.view()["Deadline"] is None
    table.sit(2, BALANCE, buy_in=100)
    for round_id in (1, 2):
        table.wait(4.9)
        table.move(1, "topUp", 1)
        assert table.to_act is None
        table.wait(0.1)
        assert table.view()["RoundId"] == round_id
        table.finish("fold")


def test_the_wait_for_a_deal_ends_when_too_few_are_ready():
    table = Holdem(100, 100, autoDealSeconds=5)
    table.move(2, "sitOut")
    assert due_at(POKER, table.table) is None


def test_with_zero_no_hand_deals_itself():
    assert due_at(POKER, Holdem(100, 100).table) is None


def test_a_table_of_absent_people_and_bots_comes_to_rest():
    table = Holdem(1000, 1000, autoDealSeconds=5)
    for bot in (3, 4):
        table.sit(bot, BALANCE, bot_style="caller")
    for _ in range(2000):
        table.wait(5)
    assert table.rounds and table.each("State")[:2] == ["SittingOut"] * 2
    assert due_at(POKER, table.table) is None and table.view()["Deadline"] is None
