"""How hole cards fare in sampled showdowns. Cards are phevaluator's numbers."""

from bisect import bisect_left
from itertools import accumulate
from operator import itemgetter

from croupier.rules.fairness import Stream, shuffled
from croupier.rules.games.poker.bots.starting import starting_hands
from croupier.rules.games.poker.ranking import BEST_OF_SEVEN, EVALUATORS, UNRANKED, Numbers, numbers_of
from croupier.rules.games.poker.variant import Variant

# These counts are what bounds a decision's time. More hole cards take longer to rank, and so get fewer samples.
_RANDOM_CARDS = 200
_BOARDS = 46
_HANDS_A_BOARD = 3

Ranks = tuple[int, int]
"""The high and the low."""


def _ranks(variant: Variant, hole: Numbers, board: Numbers) -> Ranks:
    return variant.high.of_hand(hole, board), variant.low.of_hand(hole, board) if variant.low else UNRANKED


def _quarters(ours: Ranks, theirs: Ranks) -> int:
    """How many quarters of the pot are ours."""
    high = (ours[0] < theirs[0]) + (ours[0] <= theirs[0])
    if ours[1] == theirs[1] == UNRANKED:
        return 2 * high
    return high + (ours[1] < theirs[1]) + (ours[1] <= theirs[1])


def _unseen(variant: Variant, hole: Numbers, board: Numbers) -> list[int]:
    seen = {*hole, *board}
    return [card for card in numbers_of(variant.deck) if card not in seen]


def against_any_hand(variant: Variant, hole: list[int], board: list[int], rng: Stream) -> float:
    """The share of the pot won by the river against random cards, to about five points for two hole cards."""
    unseen, size = _unseen(variant, hole, board), len(hole)
    samples, quarters = _RANDOM_CARDS // size, 0
    for _ in range(samples):
        drawn = shuffled(unseen, rng, size + 5 - len(board))
        full = board + drawn[size:]
        quarters += _quarters(_ranks(variant, hole, full), _ranks(variant, drawn[:size], full))
    return quarters / (4 * samples)


def _ranks_so_far(variant: Variant, hole: Numbers, board: list[int], spare: list[int]) -> Ranks:
    """On a flop or a turn. A ranking needs a whole board, so `spare` cards fill it unless phevaluator needs none."""
    if variant.high is BEST_OF_SEVEN and not variant.low:
        return EVALUATORS[len(hole) + len(board)](*hole, *board), UNRANKED
    return _ranks(variant, hole, [*board, *(card for card in spare if card not in hole)][:5])


def _best_first(results: list[tuple[Ranks, int]], with_lows: bool) -> list[tuple[Ranks, int]]:
    if not with_lows:
        return sorted(results, key=itemgetter(0))
    highs, lows = (sorted(ranks[half] for ranks, _ in results) for half in (0, 1))
    return sorted(results, key=lambda result: bisect_left(highs, result[0][0]) + bisect_left(lows, result[0][1]))


class Showdowns:
    """Sampled deals to the river against one opponent, ordered by the rank of the opponent's hand now."""

    def __init__(
        self, variant: Variant, hole: list[int], board: list[int], starting: float, any_cards: float, rng: Stream
    ) -> None:
        """The opponent holds one of the best `starting` share of hands or, with a chance of `any_cards`, anything."""
        hands = starting_hands(variant)
        to_come, likely = 5 - len(board), round(starting * len(hands))
        # Boards are cut from one shuffle, which is cheaper than a shuffle each and uses the cards evenly.
        pile = shuffled(_unseen(variant, hole, board), rng) * 3 if to_come else []
        results, owed = [], 0.0
        for start in range(_BOARDS):
            full, spare = board + pile[start : start + to_come], pile[start + to_come : start + 2 * to_come + len(hole)]
            ours, seen = _ranks(variant, hole, full), {*hole, *full}
            for _ in range(_HANDS_A_BOARD):
                anything, owed = divmod(owed + any_cards, 1)
                theirs = hands[rng.below(len(hands) if anything else likely)]
                # A hand that needs a card in use is dropped, not drawn again.
                if seen.isdisjoint(theirs):
                    other = _ranks(variant, theirs, full)
                    now = _ranks_so_far(variant, theirs, board, spare) if 0 < to_come < 5 else other
                    results.append((now, _quarters(ours, other)))
        ordered = _best_first(results, variant.low is not None)
        self._quarters = [0, *accumulate([quarters for _, quarters in ordered] or [2])]

    def equity(self, share: float = 1.0, bluffs: float = 0.0) -> float:
        """The share of the pot won against the best `share` of the hands, with a chance of `bluffs` of another."""
        quarters, samples = self._quarters, len(self._quarters) - 1
        best = max(round(share * samples), 1)
        against_best = quarters[best] / (4 * best)
        if best == samples:
            return against_best
        # Bluffs are never more common than they would be from a player who bet every hand.
        bluffs = min(bluffs, 1 - share)
        return (1 - bluffs) * against_best + bluffs * (quarters[-1] - quarters[best]) / (4 * (samples - best))
