"""Cards and the hands that they make, in the words of PokerStars text."""

from croupier.rules.cards import RANKS
from croupier.wire.poker import PokerCard, PokerHand, PokerHandName, PokerHolding

_RANK_WORDS = ("Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace")
# The numbers are places in the best five cards.
_HAND_WORDS: dict[PokerHandName, str] = {
    "High Card": "high card {one[0]}",
    "Pair": "a pair of {many[0]}",
    "Two Pair": "two pair, {many[0]} and {many[2]}",
    "Three of a Kind": "three of a kind, {many[0]}",
    "Straight": "a straight, {one[4]} to {one[0]}",
    "Flush": "a flush, {one[0]} high",
    "Full House": "a full house, {many[0]} full of {many[3]}",
    "Four of a Kind": "four of a kind, {many[0]}",
    "Straight Flush": "a straight flush, {one[4]} to {one[0]}",
}


def listed(cards: list[PokerCard]) -> str:
    return f"[{' '.join(card['Code'] for card in cards)}]"


def described(holding: PokerHolding, hi_lo: bool) -> str:
    """Of a hand that was shown at a showdown."""
    assert holding["Hand"]
    high = _high(holding["Hand"])
    if "Low" in holding:
        return f"HI: {high}; LO: {','.join(card['Code'][0] for card in holding['Low'])}"
    return f"HI: {high}" if hi_lo else high


def _high(hand: PokerHand) -> str:
    one = [_RANK_WORDS[RANKS.index(card["Code"][0])] for card in hand["Cards"]]
    if hand["Name"] == "Straight Flush" and one[0] == "Ace":
        return "a Royal Flush"
    return _HAND_WORDS[hand["Name"]].format(one=one, many=["Sixes" if word == "Six" else f"{word}s" for word in one])
