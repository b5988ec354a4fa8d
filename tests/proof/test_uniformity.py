"""Seeded chi-square tests, which the real shuffles and dice pass and biased ones fail."""

from collections import Counter
from itertools import pairwise, permutations, product
from math import sqrt
from statistics import NormalDist

import pytest

from croupier.rules import fairness
from croupier.rules.cards import DECK
from croupier.rules.fairness import Chance, Stream
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.shoe import Dealing, new_shoe
from croupier.rules.games.poker import deck

SECRET = fairness.digest("secret")
SEALED = deck.commit(SECRET, DECK)
DEALS = 1500
PAIRS = list(product(range(1, 7), repeat=2))
# In each tail: counts that are too even are no more random than counts that are too uneven.
UNLIKELY = 0.001


def is_uniform(outcomes, cells, freedom=None, scale=1):
    counts = Counter(outcomes)
    assert set(counts) <= set(cells)
    expected = counts.total() / len(cells)
    assert expected >= 10
    chi_square = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    freedom = freedom or len(cells) - 1
    # Wilson and Hilferty: the cube root of chi-square is close to normal.
    spread = 2 / (9 * freedom)
    return UNLIKELY < NormalDist(1 - spread, sqrt(spread)).cdf((chi_square / freedom) ** (1 / 3)) < 1 - UNLIKELY


def any_card_is_as_likely_at_any_place(deal):
    decks = [deal(str(number)) for number in range(DEALS)]
    assert all(sorted(cards) == sorted(DECK) for cards in decks)
    # Each deck fills every row and column once, which makes the sum 52/51 of a chi-square.
    placed = (each for cards in decks for each in enumerate(cards))
    return is_uniform(placed, list(product(range(52), DECK)), 51 * 51, 51 / 52)


def any_order_is_as_likely(shuffle):
    orders = (tuple(shuffle("abcd", Stream(str(number), "cards"))) for number in range(6000))
    return is_uniform(orders, list(permutations("abcd")))


def by_secret(text):
    return Chance(fairness.digest(text), SEALED)


def by_seed(text):
    return Chance(SECRET, SEALED, ((1, text),))


def from_shoe(chance, decks=1, count=52):
    options = BlackjackOptions(decks=decks)
    dealing = Dealing(new_shoe(chance, options), "", options)
    return [dealing.draw() for _ in range(count)]


def from_sealed_deck(chance):
    return deck.deal(chance, (), 52, DECK)


def swap_with_any(items, stream, count=None):
    pile = list(items)
    for place in range(len(pile)):
        other = stream.below(len(pile))
        pile[place], pile[other] = pile[other], pile[place]
    return pile[:count]


def never_stay(items, stream, count=None):
    pile = list(items)
    for place in range(len(pile) - 1):
        other = place + 1 + stream.below(len(pile) - place - 1)
        pile[place], pile[other] = pile[other], pile[place]
    return pile[:count]


@pytest.mark.parametrize(("shuffle", "fair"), [(fairness.shuffled, True), (swap_with_any, False), (never_stay, False)])
def test_only_the_true_shuffle_passes(shuffle, fair):
    assert any_order_is_as_likely(shuffle) == fair
    assert any_card_is_as_likely_at_any_place(lambda key: shuffle(DECK, Stream(key, "cards"))) == fair


@pytest.mark.parametrize("deal", [from_shoe, from_sealed_deck])
@pytest.mark.parametrize("chance", [by_secret, by_seed])
def test_the_secret_or_one_seed_alone_gives_a_uniform_deal(deal, chance):
    assert any_card_is_as_likely_at_any_place(lambda text: deal(chance(text)))


def test_a_holdem_deal_with_a_biased_shuffle_fails(monkeypatch):
    monkeypatch.setattr(deck, "shuffled", swap_with_any)
    assert not any_card_is_as_likely_at_any_place(lambda text: from_sealed_deck(by_seed(text)))


def test_a_shoe_with_biased_draws_fails(monkeypatch):
    below = Stream.below
    monkeypatch.setattr(Stream, "below", lambda stream, bound: below(stream, 64) % bound)
    assert not any_card_is_as_likely_at_any_place(lambda text: from_shoe(by_seed(text)))


def test_each_of_the_first_cards_of_six_decks_is_uniform():
    shoes = [from_shoe(by_secret(str(number)), 6, 12) for number in range(DEALS)]
    assert all(is_uniform(cards, DECK) for cards in zip(*shoes, strict=True))


def throws(chance):
    chances = (chance(str(number)) for number in range(10_000))
    return [fairness.throw(fairness.mix(each.secret, each.seeds)) for each in chances]


@pytest.mark.parametrize("chance", [by_secret, by_seed])
def test_dice_are_uniform_and_one_roll_says_nothing_of_the_next(chance):
    rolls = throws(chance)
    assert is_uniform(rolls, PAIRS)
    assert is_uniform([(first[1], second[0]) for first, second in pairwise(rolls)], PAIRS)


def test_dice_with_biased_draws_fail(monkeypatch):
    below = Stream.below
    monkeypatch.setattr(Stream, "below", lambda stream, bound: below(stream, 32) % bound)
    assert not is_uniform(throws(by_secret), PAIRS)


def test_rejection_removes_the_bias_of_a_plain_remainder():
    # At this bound a plain remainder makes the lowest third twice as likely.
    bound, stream = 3 << 30, Stream(SECRET, "bias")
    assert is_uniform((stream.below(bound) >> 27 for _ in range(2000)), range(24))
    assert not is_uniform((stream.below(1 << 32) % bound >> 27 for _ in range(2000)), range(24))
