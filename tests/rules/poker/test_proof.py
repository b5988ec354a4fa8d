import copy
import json
import random
from collections import Counter

import pytest
from pydantic import TypeAdapter

from croupier.rules.cards import DECK
from croupier.rules.fairness import Chance, Stream, digest, mix, shuffled
from croupier.rules.games.poker import deck
from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.shown import CARDS
from croupier.rules.refusal import Disproof, Refusal
from croupier.wire.poker import PokerRound
from tests.rules.poker.kit import Holdem, codes, play_out, random_table


def finished_hand(viewer=None, seeds=((1, "one"), (3, "three"))):
    """Player 1 folds, and the other two show down."""
    table = Holdem(100, 100, 100)
    for player, seed in seeds:
        table.run(lambda engine, player=player, seed=seed: engine.seed(player, seed))
    table.deal().play("fold").finish()
    return json.loads(json.dumps(table.round_view(table.rounds[0], viewer)))


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def changed(shown, path, value):
    forged = part = copy.deepcopy(shown)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return forged


def test_the_deal_follows_the_stated_scheme():
    table = Holdem(100, 100)
    secret, promised = table.table.chance.secret, table.view()["Fairness"]["Commitment"]
    cards = shuffled(DECK, Stream(secret, "deck"))
    salts = [digest("croupier/1/salt", secret, position)[:32] for position in range(52)]
    sealed = [digest("croupier/1/card", position, salts[position], cards[position]) for position in range(52)]
    assert promised == digest("croupier/1/deck", *sealed)
    shown = table.round_view(table.deal().finish().rounds[0])
    dealt = [cards[position] for position in shuffled(range(52), Stream(mix(promised, []), "positions"))]
    assert [codes(player["Cards"]).split() for player in shown["Players"]] == [dealt[0:4:2], dealt[1:4:2]]
    assert codes(shown["Board"]).split() == dealt[4:9]
    assert shown["Proof"]["Commitment"] == promised != table.view()["Fairness"]["Commitment"]


def test_every_hand_verifies_for_every_caller():
    rng = random.Random(3)
    rounds = TypeAdapter(PokerRound)
    for _ in range(60):
        table = random_table(rng).deal()
        finished = play_out(table, rng)
        for viewer in (None, 1, 2):
            assert POKER.verify(rounds.validate_python(table.round_view(finished, viewer), strict=True, extra="forbid"))


def test_a_seed_changes_the_deal_and_not_the_commitment():
    one, other = finished_hand(), finished_hand(seeds=[(1, "another")])
    assert one["Proof"]["Commitment"] == other["Proof"]["Commitment"] and one["Board"] != other["Board"]


def test_only_the_cards_that_the_caller_saw_are_opened():
    assert [len(finished_hand(viewer)["Proof"]["Openings"]) for viewer in (None, 1, 2)] == [9, 11, 9]


def test_changing_any_card_seed_salt_or_commitment_fails():
    shown = finished_hand(viewer=1)
    proved = [
        leaf for leaf in leaves(shown) if {"Proof", "Board", "Cards", "Hand"} & set(leaf[0]) and leaf[1] is not None
    ]
    assert len(proved) > 190
    for path, value in proved:
        if isinstance(value, int):
            others = [value + 1, value - 52, 10**5000]
        else:
            others = [value[:-1] + ("0" if value[-1] != "0" else "1"), "", "\ud800"]
        for other in others:
            with pytest.raises(Disproof):
                POKER.verify(changed(shown, path, other))


def test_swapping_a_whole_card_for_any_other_fails():
    shown = finished_hand(viewer=1)
    for path, code in leaves(shown):
        if path[-1] == "Code":
            for other in set(DECK) - {code}:
                with pytest.raises(Disproof):
                    POKER.verify(changed(shown, path[:-1], CARDS[other]))


@pytest.mark.parametrize(
    "path", [("Players",), ("Board",), ("Players", 0, "Cards"), ("Proof", "Openings"), ("Proof", "CardCommitments")]
)
def test_cards_out_of_their_places_fail(path):
    shown = part = finished_hand()
    for key in path:
        part = part[key]
    for other in (part[::-1], part[:-1], [], part * 30):
        with pytest.raises(Disproof):
            POKER.verify(changed(shown, path, other))


def test_a_deck_sealed_with_a_card_twice_fails(monkeypatch):
    monkeypatch.setattr(deck, "cards_of", lambda *_: ["As"] * 52)
    table = Holdem(100, 100).deal().play("fold")
    with pytest.raises(Disproof, match="dealt twice"):
        POKER.verify(table.round_view(table.rounds[0], 1))


def test_a_scripted_hand_opens_nothing_and_never_verifies():
    table = Holdem(100, 100).deal("AhAd KhKd").finish()
    shown = table.round_view(table.rounds[0])
    assert (shown["Scripted"], shown["Proof"]["Openings"]) == (True, [])
    for claim in (True, False):
        with pytest.raises(Disproof):
            POKER.verify(shown | {"Scripted": claim})


def test_the_deck_follows_a_script_without_its_cards():
    for number in range(50):
        dealt = deck.deal(Chance(str(number), "commitment"), DECK[:20], 23, DECK)
        assert dealt[:20] == list(DECK[:20]) and len(set(dealt)) == 23


@pytest.mark.parametrize("script", ["As Kd As", "As 1x"])
def test_a_script_that_one_deck_cannot_deal_is_refused(script):
    with pytest.raises(Refusal) as caught:
        Holdem().script(script)
    assert caught.value.code == "bad_script"


def test_seeds_alone_make_every_card_as_likely_from_one_sealed_deck():
    counts = Counter(
        deck.deal(Chance("secret", "commitment", ((1, str(seed)),)), (), 9, DECK)[8] for seed in range(5200)
    )
    # 88.0 is the 0.1% point of chi-square with 51 degrees of freedom.
    assert sum((counts[code] - 100) ** 2 / 100 for code in DECK) < 88.0
