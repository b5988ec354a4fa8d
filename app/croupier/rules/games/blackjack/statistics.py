"""How a blackjack player's hands have ended, and what their bets have made."""

from collections import Counter
from typing import get_args

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Figure
from croupier.rules.games.blackjack.state import Record, spot_of
from croupier.rules.statistics import ROUNDS, WIN, percent, ratio
from croupier.wire.blackjack import BlackjackOutcome


def counters(record: Record, player: PlayerId) -> dict[str, int]:
    """The opening bet, and the hands by their outcome."""
    spot = spot_of(record.showdown.spots, player)
    assert spot is not None
    counted = {"bet": spot.bet}
    for hand in spot.hands:
        assert hand.outcome is not None
        counted[hand.outcome] = counted.get(hand.outcome, 0) + 1
    return counted


def figures(sums: Counter[str]) -> list[Figure]:
    hands = sum(sums[outcome] for outcome in get_args(BlackjackOutcome))
    won = sums["Win"] + sums["Blackjack"]
    return [
        Figure("Hands won", "Hands that beat the dealer; each split hand counts", percent(won, hands), "%"),
        Figure("Blackjacks", "Rounds won with a natural", percent(sums["Blackjack"], sums[ROUNDS]), "%"),
        Figure("Busts", "Hands that went over 21", percent(sums["Bust"], hands), "%"),
        Figure("Average bet", "The opening bet of a round", ratio(sums["bet"], sums[ROUNDS])),
        Figure("Edge", "Net winnings as a share of the opening bets", percent(sums[WIN], sums["bet"]), "%"),
    ]
