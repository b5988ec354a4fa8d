import random
import tomllib
from collections import Counter

import pytest
from pokerkit import HandHistory

from croupier.rules.games.poker.phh import to_phh
from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import Holdem, play_out, random_table

BROADWAY = "Tc Jd Qh Ks Ac"


def exported(table, viewer=None):
    return to_phh(table.round_view(table.rounds[-1], viewer))


def replayed_stacks(text):
    """pokerkit mends a history as it reads it, so this also checks that it added no fold."""
    history = HandHistory.loads(text)
    *_, state = history
    assert not state.status
    assert sum(type(step).__name__ == "Folding" for step in state.operations) == sum(
        action.endswith(" f") for action in history.actions
    )
    assert state.stacks == history.finishing_stacks
    return dict(zip(history.seats, state.stacks, strict=True))


@pytest.mark.slow
def test_pokerkit_replays_500_exported_hands_to_the_same_stacks():
    rng = random.Random(6)
    seen = Counter()
    while seen["exported"] < 500:
        table = random_table(rng)
        for _ in range(4):
            if "deal" not in table.actions(1):
                break
            shown = table.round_view(play_out(table.deal(), rng), rng.choice([None, 1, 2]))
            try:
                stacks = replayed_stacks(to_phh(shown))
            except Refusal:
                seen["refused"] += 1
                continue
            assert stacks.items() <= dict(zip(table.each("Seat"), table.each("Stack"), strict=True)).items()
            seen.update(
                exported=1,
                heads_up=len(stacks) == 2,
                antes=shown["Options"]["ante"] > 0,
                side_pots=len(shown["Pots"]) > 1,
                dead_small_blind=shown["SmallBlindSeat"] is None,
            )
    assert min(seen[kind] for kind in ("heads_up", "antes", "side_pots", "dead_small_blind")) > 20
    assert seen["refused"] < 75


def test_cards_that_the_caller_did_not_see_are_question_marks():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd").play("raise 30, fold, fold")
    assert tomllib.loads(exported(table, 2))["actions"] == [
        *("d dh p1 KhKd", "d dh p2 ????", "d dh p3 ????"),
        *("p3 cbr 30", "p1 f", "p2 f"),
    ]


def test_a_newcomer_between_the_button_and_the_small_blind_is_expressed():
    table = Holdem(100, 100, 100, 100, 100)
    table.move(3, "sitOut")
    table.deal().finish("call").move(3, "sitIn")
    text = exported(table.deal().finish())
    assert tomllib.loads(text)["blinds_or_straddles"] == [0, 5, 10, 0, 0]
    assert replayed_stacks(text) == dict(enumerate(table.each("Stack"), 1))


def test_a_username_stays_text():
    table = Holdem(100, 100).deal().play("fold")
    shown = table.round_view(table.rounds[0])
    name = shown["Players"][0]["Username"] = "'\"]\\ ante = 9 # 名"
    assert tomllib.loads(to_phh(shown))["players"] == [name, "player1"]


def left_out_of_turn():
    table = Holdem(100, 100, 100).deal()
    table.leave(3)
    return table.finish()


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (left_out_of_turn, "out of turn"),
        (lambda: Holdem(100, 100, 6).deal().finish(), "big blind was short"),
        (lambda: Holdem(100, 100, bigBlind=5).deal().finish(), "blinds were equal"),
        (lambda: Holdem(*[100] * 4).deal("2h3d 4h5d 6h7d 2s3s", BROADWAY).play("call, call, fold").finish(), "odd"),
    ],
)
def test_a_hand_that_phh_cannot_express_says_why(scenario, why):
    with pytest.raises(Refusal, match=why) as caught:
        exported(scenario())
    assert caught.value.code == "not_expressible"
