"""What cards are worth."""

from functools import lru_cache

from croupier.rules.cards import FACES, Code
from croupier.rules.games.blackjack.state import Cards, Spot

VALUES = {code[0]: face["Value"] for code, face in FACES.items()}


def codes(cards: Cards) -> list[Code]:
    return [cards[at : at + 2] for at in range(0, len(cards), 2)]


@lru_cache(maxsize=8192)
def _count(ranks: str) -> tuple[int, bool]:
    hard = sum(VALUES[rank] for rank in ranks) - 10 * ranks.count("A")
    soft = "A" in ranks and hard <= 11
    return hard + 10 * soft, soft


def count(cards: Cards) -> tuple[int, bool]:
    """The total, and whether it is soft."""
    return _count(cards[::2])


def total(cards: Cards) -> int:
    return _count(cards[::2])[0]


def is_soft(cards: Cards) -> bool:
    return _count(cards[::2])[1]


def is_two_cards(cards: Cards) -> bool:
    return len(cards) == 4


def is_pair(cards: Cards) -> bool:
    return is_two_cards(cards) and VALUES[cards[0]] == VALUES[cards[2]]


def is_natural(cards: Cards) -> bool:
    return is_two_cards(cards) and total(cards) == 21


def is_untouched(spot: Spot) -> bool:
    """Whether the player holds just the two cards of the deal."""
    return len(spot.hands) == 1 and is_two_cards(spot.hands[0].cards)


def has_natural(spot: Spot) -> bool:
    return len(spot.hands) == 1 and is_natural(spot.hands[0].cards)


def has_split_aces(spot: Spot) -> bool:
    return len(spot.hands) > 1 and spot.hands[0].cards[0] == "A"
