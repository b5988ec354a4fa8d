"""How two cards fare against a range, for the `strong` bot. Cards are phevaluator's numbers."""

from bisect import bisect_left
from itertools import accumulate, combinations
from operator import itemgetter

from phevaluator.evaluator import evaluate_7cards

from croupier.rules.fairness import Stream, shuffled
from croupier.rules.games.poker.ranking import EVALUATORS

# These counts are what bounds a decision's time. A hand that needs a card in use is dropped, not drawn again.
_BOARDS = 46
_HANDS_A_BOARD = 3


def _weakness(hole: tuple[int, ...]) -> float:
    """Orders starting hands, with the best lowest. Pairs, high cards, one suit and close ranks all count."""
    low, high = sorted(card // 4 for card in hole)
    if low == high:
        return -(27 + 2.2 * high)
    suited, close = hole[0] % 4 == hole[1] % 4, max(4 - (high - low), 0)
    return -(1.9 * high + 1.2 * low + 4 * suited + 0.7 * close + 2 * (high == 12))


_STARTING_HANDS = sorted(combinations(range(52), 2), key=_weakness)


def starting_place(hole: list[int]) -> float:
    """The share of starting hands that are better: 0 for aces."""
    return bisect_left(_STARTING_HANDS, _weakness(tuple(hole)), key=_weakness) / len(_STARTING_HANDS)


class Showdowns:
    """Sampled deals to the river against one opponent, ordered by the rank of the opponent's hand now."""

    def __init__(self, hole: list[int], board: list[int], starting: float, any_cards: float, rng: Stream) -> None:
        """The opponent holds one of the best `starting` share of hands or, with a chance of `any_cards`, anything."""
        to_come, likely = 5 - len(board), round(starting * len(_STARTING_HANDS))
        # Boards are cut from one shuffle, which is cheaper than a shuffle each and uses the cards evenly.
        pile = [card for card in range(52) if card not in hole and card not in board]
        pile = shuffled(pile, rng) * 2 if to_come else []
        rank_now = EVALUATORS[len(board) + 2] if 0 < to_come < 5 else None
        results, owed = [], 0.0
        for start in range(_BOARDS):
            full = board + pile[start : start + to_come]
            ours, seen = evaluate_7cards(*hole, *full), {*hole, *full}
            for _ in range(_HANDS_A_BOARD):
                anything, owed = divmod(owed + any_cards, 1)
                theirs = _STARTING_HANDS[rng.below(len(_STARTING_HANDS) if anything else likely)]
                if seen.isdisjoint(theirs):
                    other = evaluate_7cards(*theirs, *full)
                    now = rank_now(*theirs, *board) if rank_now else other
                    results.append((now, (ours < other) + (ours <= other)))
        results.sort(key=itemgetter(0))
        self._half_points = [0, *accumulate([half_points for _, half_points in results] or [1])]

    def equity(self, share: float = 1.0, bluffs: float = 0.0) -> float:
        """The share of the pot won against the best `share` of the hands, with a chance of `bluffs` of another."""
        points, samples = self._half_points, len(self._half_points) - 1
        best = max(round(share * samples), 1)
        against_best = points[best] / (2 * best)
        if best == samples:
            return against_best
        # Bluffs are never more common than they would be from a player who bet every hand.
        bluffs = min(bluffs, 1 - share)
        return (1 - bluffs) * against_best + bluffs * (points[-1] - points[best]) / (2 * (samples - best))
