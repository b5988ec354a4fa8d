from collections import Counter

import pytest

from croupier.rules.cards import DECK
from croupier.rules.fairness import Stream, shuffled
from croupier.rules.refusal import Refusal
from tests.rules.blackjack.kit import FIVE_PLAYERS_SPLIT, Table, codes

GREEDY = ("split", "hit", "stand")


def cards_by_the_book(shown):
    """The derivation that proof.py states, with whole shuffles."""
    key, position = shown["Proof"]["Key"], shown["Proof"]["Position"]
    shoe = shuffled(DECK * shown["Options"]["decks"], Stream(key, "cards"))
    discards = shuffled(sorted(shoe[:position], key=DECK.index), Stream(key, "discards"))
    return (shoe[position:] + discards + shuffled(DECK, Stream(key, "fresh1")))[: len(shown["Cards"])]


@pytest.mark.parametrize(("decks", "penetration"), [(1, 0), (6, 0), (1, 0.85), (2, 0.5), (8, 0.85)])
def test_cards_are_those_of_the_whole_shuffle(decks, penetration):
    table = Table(5, 10**6, decks=decks, penetration=penetration)
    rounds = [table.play_round(GREEDY) for _ in range(30)]
    for player in range(1, 6):
        table.leave(player)
    for shown in map(table.shown, rounds):
        assert codes(shown["Cards"]) == cards_by_the_book(shown)


def test_without_penetration_each_round_has_its_own_shuffle():
    table = Table()
    commitments = []
    for _ in range(3):
        commitments.append(table.view()["Fairness"]["Commitment"])
        assert table.shown(table.play_round())["Proof"]["Commitment"] == commitments[-1]
    assert len(set(commitments)) == 3 and not table.retired and table.view()["Shoe"] is None


def test_shoe_stays_sealed_until_the_round_that_reaches_the_cut():
    table = Table(decks=1, penetration=0.5)
    commitment = table.view()["Fairness"]["Commitment"]
    dealt = 0
    while dealt < 26:
        assert not table.retired
        shown = table.shown(table.play_round())
        assert (shown["Proof"]["Commitment"], shown["Proof"]["Position"]) == (commitment, dealt)
        dealt += len(shown["Cards"])
        assert (shown["Proof"]["ServerSeed"] is None) == (dealt < 26)
        assert table.view()["Shoe"] == ({"Commitment": commitment, "CardsLeft": 52 - dealt} if dealt < 26 else None)
    upcoming = table.view()["Fairness"]["Commitment"]
    assert list(table.retired) == [commitment] != [upcoming]
    assert table.play_round().sealed_by == upcoming


@pytest.mark.parametrize(("penetration", "retired"), [(4 / 52, True), (4.01 / 52, False)])
def test_cut_is_reached_exactly(penetration, retired):
    assert bool(Table(decks=1, penetration=penetration).deal("AK", "T7").retired) == retired


@pytest.mark.parametrize("moves", ["", "stand"])
def test_shoe_is_retired_when_the_last_person_leaves(moves):
    table = Table(penetration=0.8).deal("T9", "T7").play(moves)
    table.sit(2, bot_style="basic")
    assert not table.retired
    table.leave(1)
    assert list(table.retired) == [table.rounds[0].sealed_by] and table.view()["Shoe"] is None


def test_shoe_that_runs_out_goes_on_with_its_discards():
    table = Table(5, 10**6, decks=1, penetration=0.85)
    ran_out = 0
    for _ in range(40):
        shown = table.shown(table.play_round(GREEDY))
        assert max(Counter(codes(shown["Cards"])).values()) == 1
        if shown["Proof"]["Position"] + len(shown["Cards"]) > 52:
            ran_out += 1
            assert table.game.verify(shown)
    assert ran_out > 5


def test_scripted_cards_leave_the_shoe_and_with_no_discards_a_fresh_deck_follows():
    table = Table(5, decks=1)
    table.script(FIVE_PLAYERS_SPLIT)
    shown = table.shown(table.play_round(GREEDY))
    cards = codes(shown["Cards"])
    assert cards[:22] == FIVE_PLAYERS_SPLIT.split() and sorted(cards[:52]) == sorted(DECK)
    fresh = [card for label in ("fresh1", "fresh2") for card in shuffled(DECK, Stream(shown["Proof"]["Key"], label))]
    assert len(cards) > 70 and cards[52:] == fresh[: len(cards) - 52]


def test_script_may_name_more_copies_than_the_shoe_has():
    table = Table(decks=1).deal("TT", "TT").play("stand")
    assert codes(table.shown()["Cards"]) == ["Ts"] * 4


def test_script_lasts_one_round():
    table = Table(penetration=0.8).deal("T9", "T7", "2222").play("stand")
    assert codes(table.shown(table.play_round())["Cards"])[:4] != ["2s"] * 4


@pytest.mark.parametrize(("penetration", "later"), [(0, False), (0.8, True)])
def test_script_marks_its_round_and_the_rest_of_its_shoe(penetration, later):
    table = Table(penetration=penetration)
    table.play_round()
    table.deal("AK", "T7").play_round()
    assert [table.shown(finished)["Scripted"] for finished in table.rounds] == [False, True, later]


@pytest.mark.parametrize("script", ["As 1x", "3 4", "AsKs", "As " * 501])
def test_script_must_be_cards(script):
    with pytest.raises(Refusal, match="such as As"):
        Table().script(script)
