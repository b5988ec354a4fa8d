"""The end of a hand: who wins each pot."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.poker import pots
from croupier.rules.games.poker.ranking import rank_of
from croupier.rules.games.poker.state import RIVER, Hand, Pot


def settle(hand: Hand, now: Millis) -> Hand:
    """No more betting is possible. With two or more hands live, the rest of the board is dealt."""
    hand = replace(hand, entrants=pots.return_uncalled(hand.entrants), turn=None, turn_since=0, current_bet=0)
    ranks: dict[PlayerId, int] = {}
    if hand.showdown:
        hand = replace(hand, street=RIVER)
        board = hand.board
        for index, entrant in enumerate(hand.entrants):
            if not entrant.folded:
                ranks[entrant.seat.player] = rank_of(hand.hole(index) + board)
    decided = tuple(_decide(pot, ranks) for pot in pots.divide(hand))
    won: dict[PlayerId, int] = {}
    for pot in decided:
        for winner, share in zip(pot.winners, pots.shares(pot), strict=True):
            won[winner] = won.get(winner, 0) + share
    entrants = tuple([replace(entrant, bet=0, won=won.get(entrant.seat.player, 0)) for entrant in hand.entrants])
    lasted = 0 if hand.dealt_at is None else now - hand.dealt_at
    return replace(hand, entrants=entrants, pots=decided, lasted=lasted)


def _decide(pot: Pot, ranks: dict[PlayerId, int]) -> Pot:
    if len(pot.contenders) == 1:
        return replace(pot, winners=pot.contenders)
    best = min(ranks[player] for player in pot.contenders)
    return replace(pot, winners=tuple(player for player in pot.contenders if ranks[player] == best))
