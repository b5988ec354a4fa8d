"""The shoe. It is shuffled one card at a time, so that a round pays only for the cards it uses."""

from collections import Counter
from string import ascii_letters

from msgspec.structs import replace

from croupier.rules.cards import DECK, Code
from croupier.rules.fairness import Chance, Stream, mix
from croupier.rules.games.blackjack.hands import codes
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Cards, Shoe

_CODES = dict(zip(ascii_letters, DECK, strict=True))
_LETTERS = dict(zip(DECK, ascii_letters, strict=True))


def new_shoe(chance: Chance, options: BlackjackOptions) -> Shoe:
    return Shoe(chance, mix(chance.secret, chance.seeds), ascii_letters * options.decks)


def shoe_size(options: BlackjackOptions) -> int:
    return len(DECK) * options.decks


def reaches_cut(dealt: int, options: BlackjackOptions) -> bool:
    # Dividing is exact where multiplying is not: 0.55 * 260 is a little more than 143.
    return dealt / shoe_size(options) >= options.penetration


class Dealing:
    """Draws the cards of one step. `cards` is every card of the round so far."""

    __slots__ = ("_decks", "_pile", "_refills", "_script", "_shoe", "_stream", "cards")

    def __init__(self, shoe: Shoe, cards: Cards, options: BlackjackOptions) -> None:
        self.cards = cards
        self._shoe = shoe
        self._decks = options.decks
        self._pile = shoe.pile
        self._refills = shoe.refills
        self._script = shoe.script
        self._stream = Stream(shoe.key, _label(shoe.refills), shoe.used)

    def draw(self) -> Code:
        card = self._scripted() if self._script else self._shuffled()
        self.cards += card
        return card

    def shoe(self) -> Shoe:
        """What is left."""
        return replace(self._shoe, pile=self._pile, used=self._stream.used, refills=self._refills, script=self._script)

    def _scripted(self) -> Code:
        card, self._script = self._script[:2], self._script[2:]
        self._pile = self._pile.replace(_LETTERS[card], "", 1)
        return card

    def _shuffled(self) -> Code:
        while not self._pile:
            self._refill()
        # One step of `fairness.shuffled`: the front card takes the place of the one that is drawn.
        pile = self._pile
        at = self._stream.below(len(pile))
        self._pile = pile[1:at] + pile[0] + pile[at + 1 :] if at else pile[1:]
        return _CODES[pile[at]]

    def _refill(self) -> None:
        self._refills += 1
        self._stream = Stream(self._shoe.key, _label(self._refills))
        if self._refills == 1:
            # With the pile empty, whatever is not on the table is a discard.
            out = Counter(codes(self.cards))
            self._pile = "".join(letter * (self._decks - out[code]) for letter, code in _CODES.items())
        else:
            self._pile = ascii_letters


def _label(refills: int) -> str:
    return ("cards", "discards")[refills] if refills < 2 else f"fresh{refills - 1}"
