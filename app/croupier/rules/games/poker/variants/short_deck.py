"""Hold'em without the twos to fives."""

from croupier.rules.cards import DECK
from croupier.rules.games.poker.ranking import EVALUATORS, NUMBERS, Numbers, Ranking, name_of
from croupier.rules.games.poker.variant import Variant
from croupier.wire.poker import PokerHandName

_AS_FIVE = {NUMBERS["A" + suit]: NUMBERS["5" + suit] for suit in "cdhs"}
# Full houses go after flushes, into the ranks that those leave.
_FULL_HOUSES, _FLUSHES = range(167, 323), range(323, 1600)


def _rank(cards: Numbers) -> int:
    evaluate = EVALUATORS[len(cards)]
    rank = evaluate(*cards)
    # An ace stands for the five that the deck lacks, but only in a straight.
    if "Straight" in name_of(lowered := evaluate(*[_AS_FIVE.get(card, card) for card in cards])):
        rank = min(rank, lowered)
    # Seven cards never hold both, so the best five are the same in either order.
    if rank in _FULL_HOUSES:
        return rank + len(_FLUSHES)
    return rank - len(_FULL_HOUSES) if rank in _FLUSHES else rank


def _name_of(rank: int) -> PokerHandName:
    if _FULL_HOUSES.start <= rank < _FLUSHES.stop:
        return "Flush" if rank + len(_FULL_HOUSES) in _FLUSHES else "Full House"
    return name_of(rank)


VARIANT = Variant(
    name="shortDeck",
    title="Short-deck hold’em",
    description=(
        "Make the best five cards from your own two and the five on the board. The deck has no twos to fives, "
        "a flush beats a full house, and A-6-7-8-9 is a straight."
    ),
    phh_codes={"no": "NS"},
    pokerstars_name="6+ Hold'em",
    deck=tuple(code for code in DECK if code[0] not in "2345"),
    high=Ranking(lambda hole, board: _rank((*hole, *board)), _rank),
    name_of=_name_of,
)
