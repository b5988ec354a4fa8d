"""`croupier verify` on hold'em's betting, pots and payouts."""

import json
import random
from collections import Counter
from functools import cache
from typing import get_args

import pytest

from croupier.rules.games.poker.game import POKER
from croupier.rules.refusal import Disproof
from croupier.wire.poker import PokerLogAction, PokerStreet
from tests.proof.kit import changed, failing_step, nodes
from tests.rules.poker.kit import Holdem, eventful_hands, missed_blinds


def last_round(table):
    return json.loads(json.dumps(table.round_view(table.rounds[-1])))


@cache
def eventful():
    return [last_round(table) for table in eventful_hands(random.Random(5), 150)]


@cache
def side_pot():
    """Seats 2, 3, 4 and 1 in order. Seat 4 is all-in, and seat 2 folds its small blind."""
    table = Holdem(200, 200, 200, 40).deal().play("allIn, call, fold, call, bet 20, raise 50, call")
    return last_round(table.finish())


def test_hands_with_leavers_time_outs_and_missed_blinds_verify():
    seen = Counter()
    for shown in eventful():
        assert failing_step(shown) is None
        seen.update(
            left=any(move["OutOfTurn"] for move in shown["Moves"]),
            missed=bool(missed_blinds(shown)),
            side_pots=len(shown["Pots"]) > 1,
            heads_up=len(shown["Players"]) == 2,
            dead_small_blind=shown["SmallBlindSeat"] is None,
        )
    assert min(seen.values()) > 10, seen


def test_a_round_saved_without_the_time_of_its_deal_verifies():
    assert failing_step({key: value for key, value in side_pot().items() if key != "DealtAt"}) is None


def may_be_a_missed_blind(shown, number):
    """A first player's all-in for no more than the big blind leaves the same hand as their posting it."""
    move, posts = shown["Moves"][number], ("ante", "smallBlind", "bigBlind")
    (player,) = (each for each in shown["Players"] if each["Id"] == move["PlayerId"])
    is_short = player["StartingStack"] <= shown["Options"]["ante"] + shown["Options"]["bigBlind"]
    return is_short and all(earlier["Action"] in posts for earlier in shown["Moves"][:number])


def other_values(shown, path, value):
    if path[-1] == "Action":
        # Putting in the last chip is rightly recorded as `allIn` or by the move's own name.
        same = {"allIn": {"bet", "raise", "call"}}.get(value, {"allIn"} if value in ("bet", "raise", "call") else set())
        if value in ("bigBlind", "call", "allIn") and may_be_a_missed_blind(shown, path[1]):
            same = {"bigBlind", "call", "allIn"}
        return sorted(set(get_args(PokerLogAction)) - same - {value})
    if path[-1] == "Street":
        return sorted(set(get_args(PokerStreet)) - {value})
    if isinstance(value, list):
        return [value[1:], value[:-1], value + value[-1:]]
    if isinstance(value, bool):
        return [not value]
    return [value + 1, value - 1] if isinstance(value, int) else []


def test_any_one_change_to_the_moves_pots_or_payouts_fails():
    steps = Counter()
    for shown in eventful()[::25]:
        for path, value in nodes(shown):
            if path[0] in ("Moves", "Pots", "Results") or path[-1] in ("Bet", "Returned", "WinMoney", "Folded"):
                for other in other_values(shown, path, value):
                    with pytest.raises(Disproof) as caught:
                        POKER.verify(changed(shown, path, other))
                    steps[caught.value.step] += 1
    assert steps.keys() == {"hands", "blinds", "moves", "stakes", "pots", "payouts"}


@pytest.mark.parametrize(
    ("path", "value", "step", "words"),
    [
        (("Options", "bigBlind"), 4, "options", "no poker table has these options"),
        (("Options", "seats"), 3, "options", "a table of 3 does not have"),
        (("Options", "ante"), 1, "blinds", "move 1 should be seat 2's ante of 1"),
        (("SmallBlindSeat",), 4, "blinds", "the small blind is not the player"),
        (("SmallBlindSeat",), None, "blinds", "move 1 should be seat 3's bigBlind of 10"),
        (("BigBlindSeat",), 1, "blinds", "has the button"),
        (("Moves", 1, "Coins"), 9, "blinds", "move 2 should be seat 3's bigBlind of 10"),
        (("Moves", 3, "Action"), "ante", "blinds", "move 4 is an ante or a blind that is not due"),
        (("Moves", 3, "PlayerId"), 3, "moves", "move 4 is out of turn; seat 1 is to act"),
        (("Moves", 6, "PlayerId"), 2, "moves", "move 7 is by a player who was not dealt in, has folded"),
        (("Moves", 3, "Action"), "check", "moves", "There is a bet to answer; you may call 40 or fold"),
        (("Moves", 3, "Coins"), 39, "moves", "move 4 would be recorded as seat 1's call of 40"),
        (("Moves", 7, "Coins"), 39, "moves", "A raise must make your total for this street from 40 to 160"),
        (("Players", 0, "StartingStack"), 0, "stakes", "a stack that no player can have"),
        (("Players", 2, "StartingStack"), 41, "moves", "move 3 would be recorded as seat 4's allIn of 41"),
        (("Players", 0, "Id"), 3, "stakes", "one player is dealt in at two seats"),
        (("Players", 0, "Bet"), 0, "stakes", "seat 2 a Bet of 5 and 0 Returned"),
        (("Pots", 0, "Coins"), 120, "pots", "pot 1 should hold 125"),
        (("Pots", 1, "Contenders"), [3, 4, 1], "pots", "pot 2 should be open to seat 3 and seat 1"),
        (("Pots", 1, "Winners"), [4], "pots", "pot 2 should go to seat"),
        (("Players", 0, "WinMoney"), 0, "payouts", "the WinMoney of seat 2 should be -5"),
        (("Results", 1, "WinMoney"), 0, "payouts", "the Results are not"),
    ],
)
def test_a_change_fails_at_its_step_with_a_sentence_that_names_it(path, value, step, words):
    with pytest.raises(Disproof, match=f"^{step}: .*{words}"):
        POKER.verify(changed(side_pot(), path, value))


def test_a_pot_given_to_the_worse_hand_fails_though_all_sums_agree():
    shown = last_round(Holdem(100, 100).deal().finish())
    (loser,) = (player["Id"] for player in shown["Players"] if player["WinMoney"] < 0)
    forged = changed(shown, ("Pots", 0, "Winners"), [loser])
    for key in ("Players", "Results"):
        forged[key] = [each | {"WinMoney": -each["WinMoney"]} for each in shown[key]]
    assert failing_step(forged) == "pots"


def test_moves_that_lead_to_a_showdown_of_sealed_cards_fail():
    folded, called = (last_round(Holdem(100, 100).deal().play(f"allIn, {last}")) for last in ("fold", "call"))
    with pytest.raises(Disproof, match="the moves have seat 2 stay in"):
        POKER.verify(called | {key: folded[key] for key in ("Players", "Board", "Proof")})


def test_a_board_that_the_moves_do_not_reach_fails():
    early, late = (last_round(Holdem(100, 100).deal().play(plays)) for plays in ("call, fold", "call, check, fold"))
    with pytest.raises(Disproof, match="a board of 0 cards, not 3"):
        POKER.verify(late | {"Moves": early["Moves"]})
