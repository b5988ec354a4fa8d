import pytest

from croupier.rules.engine import due_at
from tests.rules.craps.kit import Craps

BOT = 9


def with_bot(balance=1000, **options):
    table = Craps(betSeconds=5, **options)
    table.sit(BOT, balance, bot_style="passLine")
    beats(table)
    return table


def beats(table, count=5):
    for _ in range(count):
        table.wait(0.001)


@pytest.mark.parametrize(
    ("options", "line", "odds"),
    [({}, 10, 40), ({"odds": 100}, 10, 50), ({"minBet": 25}, 25, 100), ({"maxBet": 3}, 3, 12)],
)
def test_the_bot_bets_the_pass_line_with_odds_and_then_rests(options, line, odds):
    table = with_bot(**options)
    table.shoot(5)
    beats(table)
    assert table.bets(BOT) == [("pass", 5, line), ("passOdds", 5, odds)]
    assert table.table.bots_at is None


def test_a_lone_person_never_waits_for_bots():
    table = with_bot()
    table.shoot(5, 6, 8)
    assert (len(table.rounds), table.view()["RollOpensAt"]) == (3, None)


def test_a_bot_gives_a_person_time_to_bet_before_each_roll():
    table = with_bot()
    table.load(4, 5)
    table.wait(20)
    table.move(1, "passDice")
    for rolls in (0, 1):
        table.wait(4.9)
        assert len(table.rounds) == rolls
        table.wait(0.1)
        beats(table)
        assert len(table.rounds) == rolls + 1


def test_a_bot_that_sat_first_plays_only_once_a_person_has_had_time_to_bet():
    table = Craps(0, betSeconds=5)
    table.sit(BOT, bot_style="passLine")
    table.wait(500)
    assert (table.bets(BOT), due_at(table.game, table.table)) == ([], None)
    table.sit(1)
    beats(table)
    assert (table.bets(BOT), table.rounds) == ([("pass", None, 10)], [])
    table.wait(5)
    beats(table)
    assert len(table.rounds) == 1


def test_a_broke_bot_hands_the_dice_back_and_leaves_with_the_next_roll():
    table = with_bot(balance=0)
    table.move(1, "passDice")
    beats(table)
    assert table.shooter == 1
    table.shoot(7)
    assert table.table.seat_of(BOT) is None


def test_the_house_rolls_out_for_the_last_person_to_leave_bots_behind():
    table = with_bot()
    table.shoot(5)
    table.load(6, 5)
    table.leave(1)
    table.wait(1)
    assert (table.balances[1], table.balances[BOT], due_at(table.game, table.table)) == (1001, 1010, None)


def test_bots_stop_when_the_only_person_has_long_been_away():
    table = with_bot(balance=100_000)
    for _ in range(1200):
        table.wait(1)
    assert len(table.rounds) > 10
    assert due_at(table.game, table.table) is None


def test_a_bot_that_loses_its_last_coins_shows_that_roll_and_leaves_with_the_next():
    table = with_bot(balance=10)
    table.shoot(2)
    assert table.player(BOT)["WinMoney"] == -10
    table.shoot(2)
    assert table.table.seat_of(BOT) is None
