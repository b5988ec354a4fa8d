"""The strength and the name of a hand, from phevaluator's ranks: 1 is a royal flush and 7462 the worst."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from phevaluator.evaluator import evaluate_5cards, evaluate_6cards, evaluate_7cards

from croupier.rules.cards import DECK, Code
from croupier.wire.poker import PokerHandName

Numbers = Sequence[int]

# phevaluator numbers the cards in the order of DECK.
NUMBERS = {code: number for number, code in enumerate(DECK)}
UNRANKED = 10_000
"""Worse than any rank. It is that of a hand that does not qualify."""

_WORST_OF_EACH: dict[int, PokerHandName] = {
    10: "Straight Flush",
    166: "Four of a Kind",
    322: "Full House",
    1599: "Flush",
    1609: "Straight",
    2467: "Three of a Kind",
    3325: "Two Pair",
    6185: "Pair",
    7462: "High Card",
}
EVALUATORS: dict[int, Callable[..., int]] = {5: evaluate_5cards, 6: evaluate_6cards, 7: evaluate_7cards}
_WORST = tuple(_WORST_OF_EACH)


def numbers_of(cards: Iterable[Code]) -> list[int]:
    return [NUMBERS[code] for code in cards]


def name_of(rank: int) -> PokerHandName:
    return _WORST_OF_EACH[_WORST[bisect_left(_WORST, rank)]]


class Ranking(NamedTuple):
    """One way to order hands. Lower is better."""

    of_hand: Callable[[Numbers, Numbers], int]
    """Of the best five that hole cards make with a whole board."""
    of_five: Callable[[Numbers], int]


BEST_OF_SEVEN = Ranking(lambda hole, board: evaluate_7cards(*hole, *board), lambda five: evaluate_5cards(*five))
