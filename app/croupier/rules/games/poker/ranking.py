"""The strength and the name of a hand, from phevaluator's ranks: 1 is a royal flush and 7462 the worst."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

from phevaluator.evaluator import evaluate_5cards, evaluate_6cards, evaluate_7cards

from croupier.rules.cards import DECK, RANKS, Code
from croupier.wire.poker import PokerHandName

# phevaluator numbers the cards in the order of DECK.
NUMBERS = {code: number for number, code in enumerate(DECK)}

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


def rank_of(cards: Iterable[Code]) -> int:
    """Of the best five among five to seven cards. Lower is better."""
    numbers = [NUMBERS[code] for code in cards]
    return EVALUATORS[len(numbers)](*numbers)


def name_of(rank: int) -> PokerHandName:
    return _WORST_OF_EACH[_WORST[bisect_left(_WORST, rank)]]


def best_five(cards: list[Code]) -> list[Code]:
    """Sets before kickers, high before low; the ace of a five-high straight comes last."""
    best = rank_of(cards)
    numbers = [NUMBERS[code] for code in cards]
    found = next(five for five in combinations(numbers, 5) if evaluate_5cards(*five) == best)
    five = [DECK[number] for number in found]
    counts = Counter(code[0] for code in five)
    order = "A" + RANKS if counts.keys() == set("A2345") else RANKS
    return sorted(five, key=lambda code: (-counts[code[0]], -order.index(code[0])))
