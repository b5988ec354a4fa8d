"""`croupier verify` on poker's betting, pots and payouts."""

import json
import random
from collections import Counter
from functools import cache
from itertools import count
from typing import get_args

import pytest
from msgspec.structs import replace

from croupier.rules.cards import DECK
from croupier.rules.games.poker import deck
from croupier.rules.games.poker.dealer import round_of
from croupier.rules.games.poker.game import POKER
from croupier.rules.refusal import Disproof
from croupier.wire.poker import PokerLogAction, PokerStreet
from tests.proof.kit import agreed_step, changed, failing_step, nodes
from tests.rules.poker.kit import FEATURES, Holdem, eventful_hands, features, missed_blinds, varied_table


def last_round(table, viewer=None):
    return json.loads(json.dumps(table.round_view(table.rounds[-1], viewer)))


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


def test_hands_under_any_rules_verify_in_both_verifiers():
    met = set()
    for table in eventful_hands(random.Random(0), 150, varied_table):
        shown = last_round(table, 1)
        assert agreed_step(shown) is None
        met.update(features(shown))
    assert met == FEATURES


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


def mucking(viewer=None, stack=100, **options):
    """Heads-up and checked down. The round is forged so that the best hand mucks and loses."""
    table = Holdem(stack, 100, **options).deal().finish()
    assert last_round(table)["Pots"][0]["Winners"] == [1]
    hand = table.rounds[0].record
    for index, entrant in enumerate(hand.entrants):
        loses = entrant.seat.player == 1
        hand = hand.with_entrant(index, mucked=loses, won=0 if loses else 20)
    table.rounds[0] = round_of(replace(hand, pots=(replace(hand.pots[0], winners=(2,)),)))
    return last_round(table, viewer)


def test_a_winning_hand_marked_as_mucked_fails_in_its_owners_copy_and_is_named_as_unproved_in_others():
    assert failing_step(mucking(viewer=1, showdown="muck")) == "hands"
    steps = POKER.verify(mucking(showdown="muck"))
    assert steps[-1].endswith("if the cards mucked by seat 1 were beaten.")


@pytest.mark.parametrize("table", [{}, {"showdown": "muck", "stack": 10}], ids=["all are shown", "all-in"])
def test_a_muck_that_the_table_does_not_allow_fails(table):
    with pytest.raises(Disproof, match="seat 1 cannot muck"):
        POKER.verify(mucking(**table))


def test_cards_shown_by_choice_at_a_table_without_mucking_fail():
    table = Holdem(100, 100, showdown="muck").deal().play("fold")
    table.move(1, "show")
    assert failing_step(last_round(table)) is None
    assert failing_step(changed(last_round(table), ("Options", "showdown"), "all")) == "hands"


def is_halved_between_two(pot):
    return [len(pot.get(key, ())) for key in ("HighWinners", "LowWinners", "Winners")] == [1, 1, 2]


def test_a_wrong_low_or_a_wrong_split_fails():
    tables = (Holdem(100, 100, 100, seed=seed, variant="omahaHiLo").deal().finish() for seed in count())
    shown = next(each for each in map(last_round, tables) if is_halved_between_two(each["Pots"][0]))
    (pot,) = shown["Pots"]
    at, low = next((at, each["Low"]) for at, each in enumerate(shown["Players"]) if each["Id"] in pot["LowWinners"])
    no_low = {key: value for key, value in shown["Players"][at].items() if key != "Low"}
    for path, value, step in [
        (("Players", at, "Low"), low[::-1], "hands"),
        (("Players", at, "Low"), shown["Board"], "hands"),
        (("Players", at), no_low, "hands"),
        (("Options", "variant"), "omaha", "hands"),
        (("Pots", 0), pot | {"HighWinners": pot["LowWinners"], "LowWinners": pot["HighWinners"]}, "pots"),
        (("Pots", 0), {key: pot[key] for key in ("Coins", "Contenders", "Winners")}, "pots"),
    ]:
        assert failing_step(changed(shown, path, value)) == step, path


@pytest.mark.parametrize(
    ("dealt", "claimed", "step"),
    [("holdem", "shortDeck", "commitment"), ("shortDeck", "holdem", "commitment"), ("holdem", "omaha", "cards")],
)
def test_a_hand_of_another_variant_fails(dealt, claimed, step):
    shown = last_round(Holdem(100, 100, variant=dealt).deal().finish())
    assert agreed_step(changed(shown, ("Options", "variant"), claimed)) == step


def test_a_short_deck_sealed_with_low_cards_fails(monkeypatch):
    monkeypatch.setattr(deck, "cards_of", lambda *_: list(DECK[:36]))
    table = Holdem(*[100] * 6, variant="shortDeck").deal().play("call, call, call, call, call, check").finish("fold")
    assert agreed_step(last_round(table, 1)) == "cards"


def test_a_raise_over_the_limit_or_a_straddle_left_out_fails():
    shown = last_round(Holdem(100, 100, 100).deal().play("raise 36").finish("fold"))
    for option, value, step in [("limit", "pot", "moves"), ("limit", "fixed", "moves"), ("straddle", True, "blinds")]:
        assert failing_step(changed(shown, ("Options", option), value)) == step
