from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

from croupier.rules.cards import RANKS, SUITS
from croupier.rules.games.poker.ranking import BEST_OF_SEVEN, name_of, numbers_of
from croupier.rules.games.poker.variants import VARIANTS


def rank_of(five):
    return BEST_OF_SEVEN.of_five(numbers_of(five))


def test_the_names_of_hands_give_the_five_card_counts():
    """Suits matter only to a flush, so one hand stands for all with its ranks: 7,462 for the 2,598,960."""
    counts = Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        ways = prod(comb(4, ranks.count(rank)) for rank in set(ranks))
        if ways:
            offsuit = [rank + SUITS[place % 4] for place, rank in enumerate(ranks)]
            counts[name_of(rank_of(offsuit))] += ways - 4 * (len(set(ranks)) == 5)
    for ranks in combinations(RANKS, 5):
        counts.update(name_of(rank_of(rank + suit for rank in ranks)) for suit in SUITS)
    assert counts == {
        "Straight Flush": 40,
        "Four of a Kind": 624,
        "Full House": 3744,
        "Flush": 5108,
        "Straight": 10_200,
        "Three of a Kind": 54_912,
        "Two Pair": 123_552,
        "Pair": 1_098_240,
        "High Card": 1_302_540,
    }


@pytest.mark.parametrize(
    ("seven", "five"),
    [
        ("Ah 2c 3d 4s 5h Kd Kc", "5h 4s 3d 2c Ah"),
        ("2h 2c 2d Ks Kh 9d Ac", "2h 2c 2d Ks Kh"),
        ("3h 3c 9d 9s Qh Qd 5c", "Qh Qd 9d 9s 5c"),
        ("2h 9h Jh 4h 7h Kh Ac", "Kh Jh 9h 7h 4h"),
    ],
)
def test_the_best_five_come_most_telling_first(seven, five):
    cards = seven.split()
    assert VARIANTS["holdem"].best_high(cards[:2], cards[2:])[1] == five.split()
