import pytest

from croupier.rules.engine import due_at
from tests.rules.blackjack.kit import Table, dealt

UP_CARDS = "23456789TA"
MOVES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}

# Basic strategy for four to eight decks, against each up card.
CHART = {
    "53": "HHHHHHHHHH",
    "54": "HDDDDHHHHH",
    "64": "DDDDDDDDHH",
    "65": "DDDDDDDDDH",
    "T2": "HHSSSHHHHH",
    "T3": "SSSSSHHHHH",
    "T4": "SSSSSHHHHH",
    "T5": "SSSSSHHHRH",
    "T6": "SSSSSHHRRR",
    "T7": "SSSSSSSSSS",
    "A2": "HHHDDHHHHH",
    "A3": "HHHDDHHHHH",
    "A4": "HHDDDHHHHH",
    "A5": "HHDDDHHHHH",
    "A6": "HDDDDHHHHH",
    "A7": "SDDDDSSHHH",
    "A8": "SSSSSSSSSS",
    "22": "PPPPPPHHHH",
    "33": "PPPPPPHHHH",
    "44": "HHHPPHHHHH",
    "55": "DDDDDDDDHH",
    "66": "PPPPPHHHHH",
    "77": "PPPPPPHHHH",
    "88": "PPPPPPPPPP",
    "99": "PPPPPSPPSS",
    "TT": "SSSSSSSSSS",
    "AA": "PPPPPPPPPP",
}
WHEN_SOFT_17_IS_HIT = {
    "65": "DDDDDDDDDD",
    "T5": "SSSSSHHHRR",
    "T7": "SSSSSSSSSR",
    "A7": "DDDDDSSHHH",
    "A8": "SSSSDSSSSS",
    "88": "PPPPPPPPPR",
}

# Every cell that differs between deck counts: its first move with 1, 2, 3, and 4 to 8 decks, if the dealer stands on
# a soft 17 and if the dealer hits it.
BY_DECKS = {
    "53 5": "DHHH DHHH",
    "53 6": "DHHH DHHH",
    "54 2": "DDHH DDHH",
    "65 A": "DDHH DDDD",
    "T5 T": "HRRR HRRR",
    "T6 9": "HHHR HHHR",
    "A2 4": "DHHH DHHH",
    "A3 4": "DHHH DDHH",
    "A6 2": "DHHH DHHH",
    "A7 2": "SSSS SDDD",
    "A7 A": "SHHH HHHH",
    "A8 6": "DSSS DDDD",
    "33 8": "PHHH PHHH",
    "44 4": "PHHH PHHH",
    "66 7": "PPHH PPHH",
    "77 8": "PPHH PPHH",
    "77 T": "RHHH RHHH",
    "77 A": "HHHH RHHH",
    "88 A": "PPPP PPRR",
    "99 A": "SSSS PSSS",
}


def advice(table):
    return table.game.bots["basic"](table.view(1), None).action


def with_bots(count=1, players=1, **details):
    table = Table(players, **details)
    for bot in range(11, 11 + count):
        table.sit(bot, bot_style="basic")
    return table


@pytest.mark.parametrize(("hits", "chart"), [(False, CHART), (True, CHART | WHEN_SOFT_17_IS_HIT)])
def test_first_move_follows_basic_strategy(hits, chart):
    played = {hand: [advice(dealt(hand, up + "5", hitSoft17=hits)) for up in UP_CARDS] for hand in chart}
    assert played == {hand: [MOVES[letter] for letter in row] for hand, row in chart.items()}


@pytest.mark.parametrize("hits", [False, True])
@pytest.mark.parametrize("decks", [1, 2, 3, 4, 8])
def test_first_move_follows_the_chart_for_the_number_of_decks(decks, hits):
    played = {}
    for cell in BY_DECKS:
        table = Table(decks=decks, hitSoft17=hits)
        table.script(f"{cell[0]}s {cell[3]}h {cell[1]}d 5c")
        table.move(1, "bet", 10)
        played[cell] = advice(table)
    assert played == {cell: MOVES[row.split()[hits][min(decks, 4) - 1]] for cell, row in BY_DECKS.items()}


@pytest.mark.parametrize(
    ("hand", "up", "details", "move"),
    [
        ("65", "6", {"balance": 10}, "hit"),
        ("A7", "6", {"balance": 10}, "stand"),
        ("88", "T", {"balance": 10}, "surrender"),
        ("AA", "6", {"balance": 10}, "hit"),
        ("A7", "6", {"doubleOn": "9-11"}, "stand"),
        ("A6", "6", {"doubleOn": "9-11"}, "hit"),
        ("54", "6", {"doubleOn": "10-11"}, "hit"),
        ("T6", "A", {"peek": True}, "noInsurance"),
        ("T6", "T", {"surrender": False}, "hit"),
        ("88", "A", {"surrender": False, "hitSoft17": True}, "split"),
        ("T7", "A", {"surrender": False, "hitSoft17": True}, "stand"),
        ("77", "T", {"surrender": False, "decks": 1}, "stand"),
    ],
)
def test_next_best_move_is_made_when_the_best_is_closed(hand, up, details, move):
    assert advice(dealt(hand, up + "5", **details)) == move


def test_fewer_pairs_are_split_without_a_double_after_it():
    chart = {"22": "HHPPPPHHHH", "33": "HHPPPPHHHH", "44": "HHHHHHHHHH", "66": "HPPPPHHHHH", "77": "PPPPPPHHHH"}
    played = {hand: [advice(dealt(hand, up + "5", doubleAfterSplit=False)) for up in UP_CARDS] for hand in chart}
    assert played == {hand: [MOVES[letter] for letter in row] for hand, row in chart.items()}


def test_a_bot_that_moves_straight_after_the_peek_does_not_change_the_card_in_a_persons_answer():
    table = with_bots(peek=True)
    table.bot_delay = 0
    table.script("2s Ts As 3s 2h 7s 4d 9c")
    table.wait(1)
    table.move(1, "bet", 10)
    assert (table.move(1, "hit").card, table.hands(11)) == ("4d", ["T29"])


def test_split_ace_that_cannot_be_paid_for_again_stands():
    assert advice(dealt("AA", "T7", "A5", balance=20, resplitAces=True).play("split")) == "stand"


@pytest.mark.parametrize(("limits", "coins"), [({}, 10), ({"minBet": 25}, 25), ({"maxBet": 4}, 4)])
def test_bot_bets_only_after_a_person_and_within_the_limits(limits, coins):
    table = with_bots(**limits)
    table.wait(100)
    assert table.balances[11] == 1000 and due_at(table.game, table.table) is None
    table.deal("T9", "T7", bet=coins).wait(1)
    assert table.player(11)["Bet"] == coins


def test_bots_bet_goes_back_with_the_last_persons_bet():
    table = with_bots(players=2)
    table.move(1, "bet", 10)
    table.wait(1)
    assert table.player(11)["NextBet"] == 10
    table.leave(1)
    table.wait(100)
    assert (table.balances[11], table.on_table, table.view()["RoundId"]) == (1000, 0, None)


def test_bots_play_their_cards_out_after_the_person_has_left_and_then_rest():
    table = with_bots(4)
    table.move(1, "bet", 10)
    table.wait(1)
    table.leave(1)
    for _ in range(20):
        table.wait(1)
    assert len(table.rounds) == 1 and len(table.rounds[0].results) == 5
    assert table.on_table == 0 and due_at(table.game, table.table) is None


def test_bot_with_no_coins_leaves_at_the_next_deal():
    table = Table()
    table.sit(11, balance=0, bot_style="basic")
    table.deal("T9", "T7").wait(15)
    assert [player["Id"] for player in table.view()["Players"]] == [1]


def test_bots_are_dealt_in_however_short_the_time_for_betting():
    table = with_bots(2, betSeconds=0)
    table.script(" ".join(["Ts"] * 8))
    table.move(1, "bet", 10)
    assert [player["Bet"] for player in table.view()["Players"]] == [10, 10, 10]


def test_bot_slower_than_the_turn_clock_still_plays_its_own_moves():
    table = with_bots(1, turnSeconds=1, betSeconds=0)
    table.bot_delay = 5000
    table.script("Ts 2s Ts 9s 3s 7s 4s 2s 9s")
    table.move(1, "bet", 10)
    table.wait(1)
    assert (table.view()["Finished"], table.hands(11)) == (True, ["23429"])
