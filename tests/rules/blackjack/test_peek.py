"""A dealer who peeks, and the limits on doubling."""

import copy

import pytest

from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.refusal import Disproof
from tests.rules.blackjack.kit import Table, dealt

MOVES = ("hit", "stand", "double", "split", "surrender")


def test_a_ten_is_checked_at_the_deal():
    over, going = dealt("88 AK", "TA", peek=True), dealt("88", "T9", peek=True)
    assert (over.win(1), over.win(2), over.dealer()) == (-10, 0, "TA")
    assert going.actions() == list(MOVES)


@pytest.mark.parametrize(
    ("hole", "bet", "answer", "payout", "win"),
    [
        ("Q", 10, "insurance", "3:2", 10),
        ("7", 10, "insurance", "3:2", 10),
        ("Q", 11, "insurance", "3:2", 11),
        ("7", 11, "insurance", "3:2", 11),
        ("Q", 10, "noInsurance", "3:2", 0),
        ("7", 10, "noInsurance", "3:2", 15),
        ("7", 10, "stand", "3:2", 15),
        ("7", 10, "insurance", "6:5", 7),
    ],
)
def test_a_natural_is_offered_even_money(hole, bet, answer, payout, win):
    table = dealt("AK", "A" + hole, bet=bet, peek=True, payout=payout)
    assert table.actions() == ["insurance", "noInsurance"]
    assert table.refusal("double").code == "cannot_double"
    assert table.play(answer).win() == win


@pytest.mark.parametrize("action", MOVES)
def test_any_other_move_is_no_insurance_and_then_that_move(action):
    implied, said = (dealt("88", "A7", "23", peek=True).play(moves) for moves in (action, f"noInsurance {action}"))
    assert implied.events() == said.events()
    lost = dealt("88", "AK", "23", peek=True).play(action)
    assert (lost.win(), lost.hands(), lost.outcomes()) == (-10, ["88"], ["Lose"])


@pytest.mark.parametrize("action", [*MOVES, "insurance", "noInsurance"])
def test_no_card_is_drawn_and_nothing_tells_of_the_hole_card_until_all_have_answered(action):
    natural, other = (dealt("88 T9", dealer, "23", peek=True).play(action) for dealer in ("AK", "A5"))
    assert (natural.events(), natural.view(1), natural.view(2)) == (other.events(), other.view(1), other.view(2))
    assert (natural.hands(), natural.actions(), natural.player()["Deciding"]) == (["88"], [], False)
    assert natural.play("noInsurance", 2).win() == (0 if action == "insurance" else -10)


def test_an_answer_is_final_and_a_move_that_the_hand_does_not_allow_is_none():
    table = dealt("T9 T8", "AK", peek=True)
    assert (table.refusal("split").code, table.player()["Deciding"]) == ("cannot_split", True)
    table.play("noInsurance")
    codes = [table.refusal(action).code for action in ("insurance", "noInsurance", "hit", "double")]
    assert codes == ["cannot_insurance", "cannot_decline", "insurance_open", "insurance_open"]


def test_no_insurance_is_refused_where_nobody_asks():
    assert "does not peek" in dealt("T9", "A7").refusal("noInsurance").sentence
    assert "only against a dealer's ace" in dealt("T9", "T7", peek=True).refusal("noInsurance").sentence


def test_the_clock_only_declines_and_everyone_then_has_a_whole_turn():
    table = dealt("T9 T8", "A7", peek=True).play("noInsurance")
    table.wait(60)
    table.wait(59)
    assert "hit" in table.actions(1) and "hit" in table.actions(2)
    table.wait(1)
    assert (table.win(1), table.win(2)) == (10, 0)


def test_the_last_to_answer_can_leave():
    table = dealt("T9 T8", "AK", peek=True).play("insurance")
    table.leave(2)
    assert table.balances == {1: 1000, 2: 990}


def test_a_proof_holds_the_moves_to_the_peek():
    table = Table(2, seed=1, peek=True)
    while "noInsurance" not in str(shown := table.shown(table.play_round(("noInsurance", "hit", "stand")))) or (
        "'hit'" not in str(shown)
    ):
        table.rounds.clear()
    assert BLACKJACK.verify(shown)
    unpeeked, unanswered, early = (copy.deepcopy(shown) for _ in range(3))
    unpeeked["Options"]["peek"] = False
    del unanswered["Moves"][2:4]
    hit = next(move for move in early["Moves"] if move["Action"] == "hit")
    early["Moves"][2:4] = [{**early["Moves"][2], "PlayerId": hit["PlayerId"]}, hit]
    for forged, words in ((unpeeked, "does not peek"), (unanswered, "before the player's"), (early, "until all have")):
        with pytest.raises(Disproof, match=words):
            BLACKJACK.verify(forged)


@pytest.mark.parametrize(
    ("rule", "doubled"), [("any", "53 54 64 65 T2 A8 A9 AA"), ("9-11", "54 64 65"), ("10-11", "64 65")]
)
def test_a_limit_on_doubling_counts_hard_totals(rule, doubled):
    hands = ("53", "54", "64", "65", "T2", "A8", "A9", "AA")
    assert [hand for hand in hands if "double" in dealt(hand, "67", doubleOn=rule).actions()] == doubled.split()


def test_a_refused_double_names_the_rule():
    assert "only on a hard 9-11" in dealt("A8", "67", doubleOn="9-11").refusal("double").sentence
    table = dealt("55", "67", "65", doubleAfterSplit=False)
    assert "double" in table.actions()
    assert "after a split" in table.play("split").refusal("double").sentence
