"""How good hole cards are before the flop. Cards are phevaluator's numbers."""

from bisect import bisect_left
from functools import cache, partial
from itertools import combinations
from math import comb

from croupier.rules.fairness import Stream, shuffled
from croupier.rules.games.poker.ranking import Numbers, numbers_of
from croupier.rules.games.poker.variant import Variant

# As many as there are of two cards. A variant that has more is judged by a sample.
_MOST_HANDS = comb(52, 2)


def _worth_of_two(first: int, second: int) -> float:
    """Pairs, high cards, one suit and close ranks all count."""
    low, high = sorted((first // 4, second // 4))
    if low == high:
        return 27 + 2.2 * high
    suited, close = first % 4 == second % 4, max(4 - (high - low), 0)
    return 1.9 * high + 1.2 * low + 4 * suited + 0.7 * close + 2 * (high == 12)


def _weakness(variant: Variant, hole: Numbers) -> float:
    """Orders starting hands, with the best lowest."""
    ranks = [card // 4 for card in hole]
    # A third card of a rank only takes away a card that the pair needs.
    useful = [card for place, card in enumerate(hole) if ranks[:place].count(card // 4) < 2]
    worth = sum(_worth_of_two(*two) for two in combinations(useful, 2)) / comb(len(hole), 2)
    if variant.low:
        lowest_two = [*sorted({(rank + 1) % 13 for rank in ranks}), 13][:2]
        worth += 2 * max(12 - sum(lowest_two), 0)
    return -worth


@cache
def starting_hands(variant: Variant) -> list[Numbers]:
    """From the best down."""
    deck, size, rng = numbers_of(variant.deck), variant.hole_cards, Stream("starting hands", "bots")
    few = comb(len(deck), size) <= _MOST_HANDS
    hands = combinations(deck, size) if few else [shuffled(deck, rng, size) for _ in range(_MOST_HANDS)]
    return sorted(hands, key=partial(_weakness, variant))


def starting_place(variant: Variant, hole: Numbers) -> float:
    """The share of starting hands that are better: 0 for the best."""
    hands = starting_hands(variant)
    return bisect_left(hands, _weakness(variant, hole), key=partial(_weakness, variant)) / len(hands)
