import pytest

from croupier.rules.cards import FACES
from croupier.rules.refusal import Refusal
from tests.rules.blackjack.kit import Table, dealt


def test_table_is_not_finished_before_the_first_round():
    view = Table().view(1)
    assert (view["Phase"], view["Finished"], view["RoundId"], view["Shoe"]) == ("Betting", False, None, None)
    assert view["Dealer"] == {"Cards": [], "CardValue": 0, "Busted": False}


def test_player_in_mid_round():
    cards = [FACES["As"], FACES["6s"]]
    assert dealt("A6", "A7").play("insurance").player() == {
        "Id": 1,
        "Username": "player1",
        "Seat": 1,
        "Bot": False,
        "Away": False,
        "Cards": cards,
        "CardValue": 17,
        "Busted": False,
        "Bet": 10,
        "WinMoney": None,
        "Hands": [{"Cards": cards, "CardValue": 17, "Soft": True, "Busted": False, "Bet": 10, "Outcome": None}],
        "ActiveHand": 0,
        "Insurance": 5,
        "Deciding": False,
        "NextBet": 0,
    }


def test_settled_round_stays_until_the_viewer_bets_again():
    table = dealt("T9 T6", "T7").play("stand").play("stand", 2)
    table.move(1, "bet", 25)
    waiting, eager = table.view(2), table.view(1)
    assert (waiting["Finished"], waiting["Phase"], waiting["Dealer"]["CardValue"]) == (True, "Betting", 17)
    assert [(each["Bet"], each["WinMoney"], each["NextBet"]) for each in waiting["Players"]] == [
        (10, 10, 25),
        (10, -10, 0),
    ]
    assert (eager["Finished"], eager["Dealer"]["Cards"]) == (False, [])
    assert [(each["Hands"], each["WinMoney"]) for each in eager["Players"]] == [([], None)] * 2


def bets(view):
    return [(each["Bet"], each["NextBet"]) for each in view["Players"]]


def test_a_bet_shows_to_everyone_before_the_deal():
    table = Table(2)
    table.move(1, "bet", 10)
    assert [bets(table.view(viewer)) for viewer in (1, 2, None)] == [[(10, 10), (0, 0)]] * 3


def test_bet_is_the_next_bet_only_where_no_hand_is_shown():
    table = dealt("T9 T6", "T7").play("stand").play("stand", 2)
    table.sit(3)
    table.move(1, "bet", 25)
    table.move(3, "bet", 40)
    assert bets(table.view(1)) == [(25, 25), (0, 0), (40, 40)]
    assert bets(table.view(2)) == bets(table.view()) == [(10, 25), (10, 0), (40, 40)]


def test_new_cards_replace_the_settled_round_but_not_the_last_result():
    table = dealt("T9 T6", "T7").play("stand").play("stand", 2).deal("T8", "T7")
    table.wait(15)
    view = table.view(2)
    assert (view["Finished"], view["RoundId"], table.hands(2)) == (False, 2, [])
    assert view["You"]["LastResult"] == {"RoundId": 1, "WinMoney": -10}


def seen_before_the_end(up, hole, penetration):
    """Every view, transfer and refusal of a round that uses each move, and a clock."""
    table = dealt("88 AK T6 23 54", up + hole, "32T9", decks=1, penetration=penetration)
    seen = []
    for player, action in [
        *((1, action) for action in ("insurance", "split", "double", "surrender", "hit", "stand")),
        *((2, action) for action in ("insurance", "stand")),
        (3, "surrender"),
        (4, "split"),
    ]:
        try:
            seen.append(table.move(player, action).transfers)
        except Refusal as refusal:
            seen.append(refusal.sentence)
        table.wait(5)
        seen += [table.view(viewer) for viewer in (None, 1, 2, 3, 4, 5)]
    table.leave(4)
    assert not table.rounds
    return [*seen, table.view(), table.balances]


@pytest.mark.parametrize("penetration", [0, 0.8])
@pytest.mark.parametrize("up", "AT6")
def test_nothing_depends_on_the_hole_card_before_the_round_ends(up, penetration):
    first, *others = [seen_before_the_end(up, hole, penetration) for hole in "AKT87"]
    assert all(other == first for other in others)
