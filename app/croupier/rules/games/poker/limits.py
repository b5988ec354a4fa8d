"""How much a bet or raise may be under each betting limit, whatever the player's stack."""

from collections.abc import Callable
from sys import maxsize

from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import TURN, Entrant, Hand
from croupier.rules.games.poker.variant import Limit

Raises = tuple[int, int, int]
"""The least and the most street total, and the rise that reopens the betting for a player who has acted."""


def _no_limit(hand: Hand, entrant: Entrant, options: PokerOptions) -> Raises:
    return hand.current_bet + hand.least_raise, maxsize, hand.least_raise


def _pot_limit(hand: Hand, entrant: Entrant, options: PokerOptions) -> Raises:
    """A raise may add the pot as it would be after a call."""
    least = hand.current_bet + hand.least_raise
    pot = sum([each.put_in for each in hand.entrants]) + hand.current_bet - entrant.bet
    return least, max(hand.current_bet + pot, least), hand.least_raise


def _fixed_limit(hand: Hand, entrant: Entrant, options: PokerOptions) -> Raises | None:
    """An all-in of half a bet counts as a bet. A smaller one does not, and the next player may complete it."""
    size = options.big_blind * (2 if hand.street >= TURN else 1)
    half = (size + 1) // 2
    total, bets = (0, 0) if hand.street else (size, 1)
    for play in hand.log:
        is_bet = play.street == hand.street and play.action in ("straddle", "bet", "raise", "allIn")
        if is_bet and play.coins - total >= half:
            total, bets = play.coins, bets + 1
    return (total + size, total + size, half) if bets < options.raise_cap else None


LIMITS: dict[Limit, Callable[[Hand, Entrant, PokerOptions], Raises | None]] = {
    "no": _no_limit,
    "pot": _pot_limit,
    "fixed": _fixed_limit,
}
"""Each gives None once the street has had all its bets."""
