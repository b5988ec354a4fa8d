"""A hand's results without the chips that were given up by leaving, which nobody played for."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Result, Round
from croupier.rules.games.poker import pots
from croupier.rules.games.poker.state import Hand, Pot


def deducted(finished: Round[Hand], leavers: Collection[PlayerId]) -> tuple[Result, ...]:
    """`leavers` left with a live hand. One who was all-in was not folded, and so forfeited nothing."""
    hand = finished.record
    forfeits = {each.seat.player: each.put_in for each in hand.entrants if each.folded and each.seat.player in leavers}
    unearned: Counter[PlayerId] = Counter()
    for pot, below, level in _layers(hand):
        # A leaver may be a side pot's last contender, and then takes their own chips back.
        lost = [coins for player, coins in forfeits.items() if player not in pot.winners]
        earned = replace(pot, coins=pot.coins - sum(min(coins, level) - min(coins, below) for coins in lost))
        for winner, paid, counted in zip(pot.winners, pots.shares(pot), pots.shares(earned), strict=True):
            unearned[winner] += paid - counted
    return tuple(replace(result, win=result.win - unearned[result.seat.player]) for result in finished.results)


def _layers(hand: Hand) -> Iterator[tuple[Pot, int, int]]:
    """Each pot, with the two levels between which it holds every player's chips."""
    put_in = [entrant.put_in for entrant in hand.entrants]
    level_at = {sum(min(coins, level) for coins in put_in): level for level in put_in}
    reached = below = 0
    for pot in hand.pots:
        reached += pot.coins
        yield pot, below, level_at[reached]
        below = level_at[reached]
