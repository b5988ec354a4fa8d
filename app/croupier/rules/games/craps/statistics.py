"""How a craps player's bets have been decided."""

from collections import Counter

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Figure
from croupier.rules.games.craps.state import CrapsRecord
from croupier.rules.statistics import WIN, percent, ratio


def counters(record: CrapsRecord, player: PlayerId) -> dict[str, int]:
    """The bets that the roll won or lost. One that was pushed or returned is neither."""
    counted = {"bets": 0, "bets_won": 0, "bet": 0}
    for position in record.positions:
        if position.player != player:
            continue
        for bet, win in zip(position.bets, position.wins, strict=True):
            if win:
                counted["bets"] += 1
                counted["bets_won"] += win > 0
                counted["bet"] += bet.coins
    return counted


def figures(sums: Counter[str]) -> list[Figure]:
    return [
        Figure("Bets won", "Bets that won, of those that won or lost", percent(sums["bets_won"], sums["bets"]), "%"),
        Figure("Average bet", "The size of a bet that won or lost", ratio(sums["bet"], sums["bets"])),
        Figure("Edge", "Net winnings as a share of those bets", percent(sums[WIN], sums["bet"]), "%"),
    ]
