"""Omaha."""

from collections.abc import Iterator
from itertools import combinations

from phevaluator.evaluator_omaha import evaluate_omaha_cards

from croupier.rules.games.poker.ranking import BEST_OF_SEVEN, Numbers
from croupier.rules.games.poker.variant import Variant


def _two_and_three(hole: Numbers, board: Numbers) -> Iterator[Numbers]:
    return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))


VARIANT = Variant(
    name="omaha",
    title="Omaha",
    description="Make the best five cards from exactly two of your own four and three of the five on the board.",
    phh_codes={"pot": "PO"},
    pokerstars_name="Omaha",
    hole_cards=4,
    fives=_two_and_three,
    high=BEST_OF_SEVEN._replace(of_hand=lambda hole, board: evaluate_omaha_cards(*board, *hole)),
    limit="pot",
)
