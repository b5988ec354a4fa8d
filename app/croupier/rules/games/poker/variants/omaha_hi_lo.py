"""Omaha in which the best low hand, eight or better, takes half the pot. phevaluator ranks no lows."""

from dataclasses import replace
from itertools import combinations

from croupier.rules.cards import DECK
from croupier.rules.games.poker.ranking import UNRANKED, Numbers, Ranking
from croupier.rules.games.poker.variants.omaha import VARIANT as OMAHA

# With one bit for each low rank, the smaller sum of five is the better low.
_LOW_RANKS = "A2345678"
_BITS = {number: 1 << _LOW_RANKS.index(code[0]) for number, code in enumerate(DECK) if code[0] in _LOW_RANKS}


def _lows(cards: Numbers, size: int) -> list[int]:
    """Each choice of so many different low ranks."""
    return [sum(bits) for bits in combinations({_BITS[card] for card in cards if card in _BITS}, size)]


def _of_hand(hole: Numbers, board: Numbers) -> int:
    threes = _lows(board, 3)
    return min([two | three for two in _lows(hole, 2) for three in threes if not two & three], default=UNRANKED)


VARIANT = replace(
    OMAHA,
    name="omahaHiLo",
    title="Omaha hi-lo",
    description=(
        "Use exactly two of your own four cards and three from the board. The best hand shares the pot with the lowest "
        "five different ranks from ace to eight, if anyone has them."
    ),
    phh_codes={"fixed": "FO/8"},
    pokerstars_name="Omaha Hi/Lo",
    low=Ranking(_of_hand, lambda five: min(_lows(five, 5), default=UNRANKED)),
)
