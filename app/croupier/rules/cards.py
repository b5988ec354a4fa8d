"""Cards, held as their two-letter codes, such as `As` and `Td`."""

from typing import Literal

from croupier.wire.common import Card

Code = str

RANKS = "23456789TJQKA"
SUITS = "cdhs"
# Proofs depend on this order.
DECK: tuple[Code, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

_SYMBOLS: dict[str, Literal["Club", "Diamond", "Heart", "Spade"]] = {
    "c": "Club",
    "d": "Diamond",
    "h": "Heart",
    "s": "Spade",
}
_ARTS: dict[str, Literal["Jack", "Queen", "King", "Ace"]] = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def _face(code: Code) -> Card:
    rank, suit = code[0], code[1]
    return {
        "Symbol": _SYMBOLS[suit],
        "Color": "Red" if suit in "dh" else "Black",
        "Value": 11 if rank == "A" else min(RANKS.index(rank) + 2, 10),
        "Art": _ARTS.get(rank, "Number"),
    }


FACES: dict[Code, Card] = {code: _face(code) for code in DECK}
"""Each card as the wire shows it. Shared between views: never change one."""
