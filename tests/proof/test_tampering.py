import json
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from croupier.registry import installed_games
from croupier.rules.cards import DECK
from croupier.rules.refusal import Disproof
from croupier.service.checks import verify
from tests.proof import second_verifier
from tests.proof.kit import (
    BLACKJACK_MOVES,
    CRAPS_MOVES,
    POKER_MOVES,
    Rehearsal,
    agreed_step,
    changed,
    failing_step,
    nodes,
    played,
    second_failing_step,
)

PROVED = {"Cards", "Low", "Board", "Dice", "Proof", "Scripted"}
WORDS = [("Club", "Spade", "Heart", "Diamond"), ("Black", "Red"), ("Number", "Jack", "Queen", "King", "Ace"), DECK]
ODD = [None, True, -1, 0, 2**64, 10**400, 1.5, float("nan"), "", "\ud800", [], {}]
MOVES = {"blackjack": BLACKJACK_MOVES, "craps": CRAPS_MOVES, "poker": POKER_MOVES}


def others(value):
    """Values that differ from `value` and still fit a round's type."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    for words in WORDS:
        if value in words:
            return [words[words.index(value) - 1]]
    return [value[:-1] + ("1" if value[-1] == "0" else "0"), value + " "]


def sample(game):
    lows = [shown for shown in played(game) if any("Low" in player for player in shown.get("Players", ()))]
    return played(game)[:: {"craps": 3, "blackjack": 23, "poker": 26}[game]] + lows[:1]


def assert_both_fail(shown, where):
    assert failing_step(shown), where
    assert second_failing_step(shown), where


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("blackjack", {"Symbol", "Color", "Value", "Art", "ServerSeed", "Position"}),
        ("craps", {"Dice", "ServerSeed"}),
        ("poker", {"Symbol", "Color", "Value", "Art", "Code", "Card", "Salt", "Position", "CardCommitments"}),
    ],
)
def test_any_one_changed_card_die_seed_salt_or_commitment_fails_in_both_verifiers(game, kinds):
    tried = set()
    for shown in sample(game):
        for path, value in nodes(shown):
            if PROVED.intersection(path) and not isinstance(value, dict | list):
                tried.add(next(key for key in reversed(path) if isinstance(key, str)))
                for other in others(value):
                    assert_both_fail(changed(shown, path, other), (shown["Id"], path, other))
    assert tried == kinds | {"Scripted", "Scheme", "Commitment", "Key", "Seed", "PlayerId"}


@pytest.mark.parametrize("game", ["blackjack", "poker"])
def test_a_whole_card_swapped_in_one_place_or_in_all_fails(game):
    faces = [second_verifier.face(code) | ({"Code": code} if game == "poker" else {}) for code in DECK]
    for shown in sample(game):
        cards = [(path, value) for path, value in nodes(shown) if value in faces]
        # The round that uses a whole deck has no card to spare.
        spare = [face for face in faces if face not in (card for _, card in cards)] or faces
        for path, card in cards:
            other = next(face for face in spare if face != card)
            assert_both_fail(changed(shown, path, other), (shown["Id"], path))
            everywhere = json.dumps(shown).replace(json.dumps(card), json.dumps(other))
            if game == "poker":
                everywhere = everywhere.replace(f'"{card["Code"]}"', f'"{other["Code"]}"')
            assert agreed_step(json.loads(everywhere)) == ("openings" if game == "poker" else "cards")


@pytest.mark.parametrize("game", installed_games())
def test_a_dropped_or_repeated_card_die_seed_or_opening_fails(game):
    for shown in sample(game):
        for path, value in nodes(shown):
            if PROVED.intersection(path) and isinstance(value, list) and value:
                for other in (value[1:], value[:-1], value + value[-1:]):
                    assert_both_fail(changed(shown, path, other), (shown["Id"], path))


@pytest.mark.parametrize("game", installed_games())
def test_a_seed_changed_together_with_the_key_fails_at_the_cards_or_dice(game):
    steps = Counter()
    for shown in played(game):
        proof = shown["Proof"]
        key = second_verifier.mix(proof.get("ServerSeed", proof["Commitment"]), [(1, "forged")])
        forged = proof | {"PlayerSeeds": [{"PlayerId": 1, "Seed": "forged"}], "Key": key}
        if game != "poker" or proof["Openings"]:
            steps[agreed_step(shown | {"Proof": forged})] += 1
    if game == "craps":
        # One other key in 36 throws the same dice.
        assert steps.pop(None, 0) < 10
    assert set(steps) == {"dice" if game == "craps" else "cards"}


@pytest.mark.parametrize("game", installed_games())
@pytest.mark.parametrize(
    ("ids", "step"), [((4, 8), None), ((8, 4), "seeds"), ((4, 4, 8), "seeds")], ids=["honest", "swapped", "repeated"]
)
def test_a_server_that_mixes_the_same_seeds_in_another_order_is_caught(game, ids, step):
    table = Rehearsal(game, 2, **({"betSeconds": 0} if game == "craps" else {}))
    seeds = tuple((player, f"seed of {player}") for player in ids)
    table.table = replace(table.table, chance=replace(table.table.chance, seeds=seeds))
    assert agreed_step(table.play(1, MOVES[game], seeded=0).close()[0]) == step


@pytest.mark.parametrize("game", installed_games())
def test_an_odd_or_missing_value_anywhere_never_gives_a_traceback(game):
    # One round for each place that a value can have, counting all items of a list as one.
    places = {
        tuple(key if isinstance(key, str) else 0 for key in path): (shown, path, value)
        for shown in sorted(played(game), key=lambda shown: -len(str(shown)))
        for path, value in nodes(shown)
    }
    assert len(places) > 50
    for shown, path, value in places.values():
        lacking = [{k: v for k, v in value.items() if k != key} for key in value] if isinstance(value, dict) else []
        for odd in (*ODD, *lacking):
            with suppress(Disproof, verify.NoRound):
                verify.verify(verify.read_round(json.dumps(changed(shown, path, odd)).encode()))
