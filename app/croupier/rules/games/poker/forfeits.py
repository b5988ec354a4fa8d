"""A hand's results without the chips that were given up by leaving, which nobody played for."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Result, Round
from croupier.rules.games.poker import pots
from croupier.rules.games.poker.state import Hand


def deducted(finished: Round[Hand], leavers: Collection[PlayerId]) -> tuple[Result, ...]:
    """`leavers` left with a live hand. One who was all-in was not folded, and so forfeited nothing."""
    hand = finished.record
    unearned: Counter[PlayerId] = Counter()
    for pot, paid_in in zip(hand.pots, pots.paid_in(hand), strict=True):
        # A leaver may be a side pot's last contender, and then takes their own chips back.
        lost = [
            coins
            for each, coins in zip(hand.entrants, paid_in, strict=True)
            if each.folded and each.seat.player in leavers and each.seat.player not in pot.winners
        ]
        earned = replace(pot, coins=pot.coins - sum(lost))
        for winner, paid, counted in zip(pot.winners, pots.shares(pot), pots.shares(earned), strict=True):
            unearned[winner] += paid - counted
    return tuple(replace(result, win=result.win - unearned[result.seat.player]) for result in finished.results)
