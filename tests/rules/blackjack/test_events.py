import pytest

from tests.rules.blackjack.kit import FIVE_PLAYERS_SPLIT, Table, dealt, ranks
from tests.rules.blackjack.picture import BlackjackPicture

KEYS = {
    "Joined": "Seat Username Bot",
    "Left": "Seat Username Bot Reason",
    "RoundStarted": "",
    "RoundEnded": "",
    "Move": "Action Coins By Hand ActiveHand",
    "Refund": "Coins Reason",
    "Card": "To Card Hand CardValue Soft ActiveHand",
    "InsuranceOffered": "",
    "Peek": "DealerBlackjack",
    "Reveal": "Cards CardValue Soft",
    "Payout": "WinMoney For Hand Bet Outcome DealerBlackjack Returned",
    "ShoeStarted": "Commitment CardsLeft",
    "ShoeEnded": "Commitment",
}


def told(table, after=0):
    """Each event as its type, its player and the values of its `KEYS`, with cards as ranks."""
    rows = []
    for event in table.events(after=after):
        keys = KEYS[event["Type"]].split()
        assert list(event)[5:] == keys
        if event.get("Card"):
            event["Card"] = ranks([event["Card"]])
        if "Cards" in event:
            event["Cards"] = ranks(event["Cards"])
        rows.append((event["Type"], event["PlayerId"], *(event[key] for key in keys)))
    return rows


def test_a_round_is_told_card_by_card():
    table = dealt("T6 AK", "52", "3AT").play("hit stand")
    assert told(table, 2) == [
        ("Move", 1, "bet", 10, "Player", None, None),
        ("Move", 2, "bet", 10, "Player", None, None),
        ("RoundStarted", None),
        ("Card", 1, "Player", "T", 0, 10, False, None),
        ("Card", 2, "Player", "A", 0, 11, True, None),
        ("Card", None, "Dealer", "5", None, 5, False, None),
        ("Card", 1, "Player", "6", 0, 16, False, 0),
        ("Card", 2, "Player", "K", 0, 21, True, None),
        ("Card", None, "Dealer", None, None, 5, False, None),
        ("Move", 1, "hit", None, "Player", 0, 0),
        ("Card", 1, "Player", "3", 0, 19, False, 0),
        ("Move", 1, "stand", None, "Player", 0, None),
        ("Reveal", None, "2", 7, False),
        ("Card", None, "Dealer", "A", None, 18, True, None),
        ("Payout", 1, 10, "Hand", 0, 10, "Win", False, 0),
        ("Payout", 2, 15, "Hand", 0, 10, "Blackjack", False, 0),
        ("RoundEnded", None),
    ]
    assert {event["RoundId"] for event in table.events(after=2)} == {table.rounds[0].id}


def test_nothing_tells_of_the_hole_card_before_it_is_shown():
    natural, other = (dealt("88", dealer, "23").play("insurance split stand") for dealer in ("AK", "A5"))
    assert natural.events() == other.events() == other.events(1)


def test_answers_come_before_the_peek_whoever_gives_them():
    table = dealt("T9 T8 AK T7", "A7", peek=True)
    seq = table.table.seq
    table.play("stand").play("insurance", 3).leave(2)
    table.wait(60)
    assert told(table, seq - 1) == [
        ("InsuranceOffered", None),
        ("Move", 1, "noInsurance", None, "Player", 0, 0),
        ("Move", 1, "stand", None, "Player", 0, None),
        ("Move", 3, "insurance", 5, "Player", 0, None),
        ("Left", 2, 2, "player2", False, "Left"),
        ("Move", 2, "noInsurance", None, "House", 0, 0),
        ("Move", 2, "stand", None, "House", 0, None),
        ("Move", 4, "noInsurance", None, "Clock", 0, 0),
        ("Peek", None, False),
    ]


def test_a_split_puts_the_new_hand_next_to_the_old():
    table = dealt("AA", "T7", "A9KA", resplitAces=True)
    seq = table.table.seq
    assert told(table.play("split split"), seq) == [
        ("Move", 1, "split", 10, "Player", 0, 0),
        ("Card", 1, "Player", "A", 0, 12, True, 0),
        ("Card", 1, "Player", "9", 1, 20, True, 0),
        ("Move", 1, "split", 10, "Player", 0, 0),
        ("Card", 1, "Player", "K", 0, 21, True, 0),
        ("Card", 1, "Player", "A", 1, 12, True, 1),
    ]


def test_events_draw_a_table_full_of_splits():
    table, picture = Table(5, penetration=0.5, decks=1), BlackjackPicture(None)
    table.script(FIVE_PLAYERS_SPLIT)
    for action in ("bet", "split", "split", "double", "stand", "split", "hit", "stand", "stand", "stand"):
        for player in range(1, 6):
            if action in table.actions(player):
                table.move(player, action, 10 if action == "bet" else None)
                picture.read(table.events(after=picture.seq))
                picture.check(table.view())
    assert picture.gained == {result.seat.player: result.win for result in table.rounds[0].results}


@pytest.mark.parametrize(
    ("played", "paid"),
    [
        (
            lambda: dealt("88", "AK", "379T").play("insurance split double hit"),
            [
                (10, "Insurance", None, 5, "Win", True, 0),
                (-10, "Hand", 0, 20, "Lose", True, 10),
                (0, "Hand", 1, 10, "Push", True, 10),
            ],
        ),
        (
            lambda: dealt("T6", "A7").play("insurance surrender"),
            [(-5, "Insurance", None, 5, "Lose", False, 0), (-5, "Hand", 0, 10, "Surrender", False, 0)],
        ),
        (lambda: dealt("T6", "KA").play("surrender"), [(-10, "Hand", 0, 10, "Lose", True, 0)]),
        (lambda: dealt("AK", "KA"), [(0, "Hand", 0, 10, "Push", True, 0)]),
        (lambda: dealt("55", "T6", "T5").play("double"), [(-20, "Hand", 0, 20, "Lose", False, 0)]),
    ],
)
def test_each_payout_names_its_cause(played, paid):
    table, picture = played(), BlackjackPicture(1)
    assert [row[2:] for row in told(table) if row[0] == "Payout"] == paid
    picture.read(table.events(1))
    picture.check(table.view(1))


def test_the_house_stands_for_a_leaver_and_the_clock_for_the_slow():
    table = dealt("99 T8 T7", "T7", "TT").play("split")
    seq = table.table.seq
    table.leave(1)
    table.wait(60)
    assert told(table, seq) == [
        ("Left", 1, 1, "player1", False, "Left"),
        ("Move", 1, "stand", None, "House", 0, 1),
        ("Move", 1, "stand", None, "House", 1, None),
        ("Move", 2, "stand", None, "Clock", 0, None),
        ("Move", 3, "stand", None, "Clock", 0, None),
        ("Reveal", None, "7", 17, False),
        ("Payout", 1, 10, "Hand", 0, 10, "Win", False, 0),
        ("Payout", 1, 10, "Hand", 1, 10, "Win", False, 0),
        ("Payout", 2, 10, "Hand", 0, 10, "Win", False, 0),
        ("Payout", 3, 0, "Hand", 0, 10, "Push", False, 0),
        ("RoundEnded", None),
    ]


def test_a_leavers_bet_comes_back_with_those_of_the_bots():
    table = Table(2)
    table.sit(3, bot_style="basic")
    table.move(1, "bet", 25)
    table.wait(1)
    table.leave(1)
    assert told(table, 4) == [
        ("Move", 3, "bet", 10, "Player", None, None),
        ("Left", 1, 1, "player1", False, "Left"),
        ("Refund", 1, 25, "Left"),
        ("Refund", 3, 10, "OnlyBots"),
    ]


def test_a_shoe_starts_before_its_first_round_and_ends_after_its_last():
    table = Table(decks=1, penetration=0.1)
    first = table.view()["Fairness"]["Commitment"]
    for _ in range(3):
        table.deal("AK", "T7")
    second = table.view()["Shoe"]["Commitment"]
    table.leave(1)
    rounds = [("RoundStarted", None), ("RoundEnded", None)]
    assert [row for row in told(table) if row[1] is None and row[0] not in ("Card", "Reveal")] == [
        ("ShoeStarted", None, first, 52),
        *rounds * 2,
        ("ShoeEnded", None, first),
        ("ShoeStarted", None, second, 52),
        *rounds,
        ("ShoeEnded", None, second),
    ]
