from contextlib import contextmanager

import pytest

from tests.rules.craps.kit import Craps

BET = ("BetId", "On", "Number", "Coins")
KEYS = {
    "Move": ("Action", "By", *BET, "To"),
    "Refund": (*BET, "Reason"),
    "Roll": ("Dice", "Point", "Result"),
    "Payout": (*BET, "WinMoney", "Outcome", "Commission", "StaysUp"),
    "BetMoved": BET,
    "BetMarked": (*BET, "Hits"),
    "BetOff": BET,
    "NewShooter": ("Reason",),
    "Joined": ("Seat", "Username", "Bot"),
    "Left": ("Seat", "Username", "Bot", "Reason"),
}


def row(event):
    keys = ("Type", "PlayerId", *KEYS.get(event["Type"], ()))
    assert set(event) == {"Seq", "At", "RoundId", *keys, *(["Working"] if event.get("BetId") else [])}
    return tuple(event[key] for key in keys)


@contextmanager
def tells(table, *rows):
    after = table.table.seq
    yield
    assert [row(event) for event in table.events(after=after)] == list(rows)


def dice_move(player, action, by, to=None):
    return ("Move", player, action, by, None, None, None, None, to)


def roll(player, dice, point, result, *of_bets, by="Player"):
    thrown = ("Roll", player, dice, point, result)
    return dice_move(player, "roll", by), ("RoundStarted", None), thrown, *of_bets, ("RoundEnded", None)


def test_a_first_roll_with_its_round_ids():
    table = Craps(0)
    with tells(
        table,
        ("Joined", 1, 1, "player1", False),
        ("NewShooter", 1, "Joined"),
        ("Move", 1, "bet", "Player", 1, "pass", None, 10, None),
        ("Move", 1, "bet", "Player", 1, "pass", None, 5, None),
        *roll(1, [1, 3], 4, "PointSet", ("BetMoved", 1, 1, "pass", 4, 15)),
        ("Move", 1, "bet", "Player", 2, "put", 4, 5, None),
    ):
        table.sit(1)
        table.bet(10)
        table.bet(5)
        table.roll(4)
        table.bet(5, "put")
    assert [event["RoundId"] for event in table.events()] == [None, None, *[1] * 7, 2]


def test_what_each_roll_means_for_the_line():
    table = Craps()
    table.shoot(7, 11, 2, 3, 12, 6, 11, 2, 8, 6, 9, 7)
    results = [event["Result"] for event in table.events() if event["Type"] == "Roll"]
    assert results[:5] == ["Natural", "Natural", "Craps", "Craps", "Craps"]
    assert results[5:] == ["PointSet", None, None, None, "PointMade", "PointSet", "SevenOut"]
    assert row(table.events()[-1]) == ("NewShooter", 1, "SevenOut")


def test_a_place_bet_stays_up_a_buy_pays_commission_and_a_come_bet_moves_after_the_payouts():
    table = Craps()
    table.shoot(4)
    for on, number in (("come", None), ("put", 5), ("place", 5), ("buy", 5), ("lay", 5)):
        table.bet(20, on, number)
    of_bets = (
        ("Payout", 1, 3, "come", 5, 20, 20, "Win", None, False),
        ("Payout", 1, 4, "place", 5, 20, 28, "Win", None, True),
        ("Payout", 1, 5, "buy", 5, 20, 29, "Win", 1, False),
        ("Payout", 1, 6, "lay", 5, 20, -20, "Lose", None, False),
        ("BetMoved", 1, 2, "come", 5, 20),
    )
    with tells(table, *roll(1, [1, 4], 4, None, *of_bets)):
        table.roll(5)


def test_bets_that_are_off_on_a_come_out():
    table = Craps()
    table.shoot(4)
    for on, number in (("put", 5), ("comeOdds", 5), ("place", 6), ("lay", 10)):
        table.bet(80, on, number)
    table.roll(4)
    table.bet(5, "dontPass")
    with tells(table, *roll(1, [6, 6], None, "Craps", ("Payout", 1, 6, "dontPass", None, 5, 0, "Push", None, False))):
        table.roll(12)
    table.bet(5)
    of_bets = (
        ("Payout", 1, 2, "come", 5, 80, -80, "Lose", None, False),
        ("Payout", 1, 3, "comeOdds", 5, 80, 0, "Returned", None, False),
        ("Payout", 1, 5, "lay", 10, 80, 38, "Win", 2, False),
        ("Payout", 1, 7, "pass", None, 5, 5, "Win", None, False),
        ("BetOff", 1, 4, "place", 6, 80),
    )
    with tells(table, *roll(1, [1, 6], None, "Natural", *of_bets)):
        table.roll(7)


def test_a_bonus_bet_is_marked_only_when_it_changes():
    table = Craps()
    table.bet(5, "small")
    table.shoot(8, 9, 3, 3, 2)
    assert [event["Hits"] for event in table.events() if event["Type"] == "BetMarked"] == [[], [3], [2, 3]]


def test_odds_come_back_with_their_dont_bet_and_an_emptied_table_loses_its_point():
    table = Craps()
    table.bet(10, "dontPass")
    table.roll(4)
    table.bet(20, "dontPassOdds")
    with tells(
        table,
        ("Move", 1, "remove", "Player", 1, "dontPass", 4, 10, None),
        ("Refund", 1, 2, "dontPassOdds", 4, 20, "LineRemoved"),
        ("Left", 1, 1, "player1", False, "Left"),
        ("NewShooter", None, "Left"),
        ("PointCleared", None),
    ):
        table.remove("dontPass")
        table.leave(1)


def test_the_clock_ends_the_time_for_betting_and_then_rolls():
    table = Craps(2, betSeconds=5)
    table.shoot(4)
    table.load(7)
    lost = ("Payout", 1, 1, "pass", 4, 1, -1, "Lose", None, False)
    with tells(table, ("RollOpened", None)):
        table.wait(5)
    with tells(
        table, *roll(1, [1, 6], None, "SevenOut", lost, by="Clock"), ("NewShooter", 2, "SevenOut"), ("RollHeld", None)
    ):
        table.wait(55)


def test_the_dice_are_passed_by_the_shooter_by_the_clock_and_to_a_line_bet_kept_waiting():
    table = Craps(3)
    table.bet(5, by=2)
    table.load(11)
    for _ in range(3):
        with tells(table, dice_move(1, "passDice", "Player", 3), ("NewShooter", 3, "Passed")):
            table.move(1, "passDice", to=3)
        with tells(table, dice_move(3, "passDice", "Clock", 1), ("NewShooter", 1, "TimedOut")):
            table.wait(60)
    won = ("Payout", 2, 1, "pass", None, 5, 5, "Win", None, False)
    taken = (dice_move(1, "passDice", "Clock", 2), ("NewShooter", 2, "Overdue"))
    with tells(table, *taken, *roll(2, [5, 6], None, "Natural", won, by="Clock")):
        table.wait(60)


@pytest.mark.parametrize("heir", [None, 2])
def test_the_house_rolls_for_a_player_who_has_left(heir):
    table = Craps(2 if heir else 1)
    table.shoot(4)
    table.bet(10, "put", 5)
    table.roll(4)
    table.bet(5, "field")
    table.load(5)
    with tells(
        table,
        ("Left", 1, 1, "player1", False, "Left"),
        ("Refund", 1, 3, "field", None, 5, "Left"),
        ("NewShooter", heir, "Left"),
        *([("TurnMissed", heir)] if heir else []),
        *roll(None, [1, 4], 5, "PointSet", ("Payout", 1, 2, "come", 5, 10, 10, "Win", None, False), by="House"),
        *([] if heir else [("PointCleared", None)]),
    ):
        table.leave(1)
        table.wait(60)
