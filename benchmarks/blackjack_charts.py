"""Checks every cell of the `basic` bot's charts against an exact calculation, and gives each chart's house edge.

    python benchmarks/blackjack_charts.py [--decks 1 --decks 2]

A cell is right if no open move is worth more than the bot's, over the two-card hands that share the cell, each
weighted by its chance, with later cards played by the chart. Exits 1 if any cell is wrong.

The calculation shares no code with the rules. A dealer's natural takes the original bet whatever the player did, so
every value below leaves those deals out, as if they paid 0, and the house edge adds them back.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm
from typing import Annotated

import numpy as np
import typer

from croupier.rules.games.blackjack.charts import best_move, chart_for

Cards = tuple[int, ...]
"""Sorted values, with 11 for an ace."""

ACE, BUST, MAX_HANDS = 11, 22, 4
VALUES = range(2, ACE + 1)
DRAWN = ("hit", "stand")
DOUBLES = {"any": range(4, 21), "9-11": range(9, 12), "10-11": range(10, 12)}


def plus(cards: Cards, *more: int) -> Cards:
    return tuple(sorted(cards + more))


@cache
def count(cards: Cards) -> tuple[int, bool]:
    """The total, and whether it is soft."""
    hard = sum(cards) - 10 * cards.count(ACE)
    return (hard + 10, True) if ACE in cards and hard <= 11 else (hard, False)


def dealer_draws(up: int, hit_soft17: bool, drawn: Cards = ()) -> Iterator[Cards]:
    """The cards of each way in which the dealer can finish without a natural."""
    points, soft = count(plus(drawn, up))
    if points < 17 or (points == 17 and soft and hit_soft17):
        for card in VALUES:
            yield from dealer_draws(up, hit_soft17, plus(drawn, card))
    elif (points, len(drawn)) != (21, 1):
        yield drawn


def second_cards(hands: int = 2, served: int = 0) -> Iterator[tuple[int, int]]:
    """Each way that resplitting can go: the hands it ends with, and how many of them drew no pair while they could."""
    if hands in (served, MAX_HANDS):
        yield hands, served
    else:
        yield from second_cards(hands + 1, served)
        yield from second_cards(hands, served + 1)


class Odds:
    """What hands are worth against one up card, in original bets. `gone` is the cards of the player's other hands."""

    def __init__(self, decks: int, hit_soft17: bool, up: int) -> None:
        self.decks, self.hit_soft17, self.up = decks, hit_soft17, up
        self.shoe = {card: decks * (16 if card == 10 else 4) - (card == up) for card in VALUES}
        self.size = 52 * decks - 1
        ways = Counter(dealer_draws(up, hit_soft17))
        self.orders = np.array(list(ways.values()))
        self.needs = np.array([[drawn.count(card) for drawn in ways] for card in VALUES])
        self.lengths = self.needs.sum(axis=0)
        self.totals = np.array([min(count(plus(drawn, up))[0], BUST) for drawn in ways])
        self.perms = np.array([[float(perm(n, k)) for k in range(self.lengths.max() + 1)] for n in range(52 * decks)])
        self.dealer, self.chance = cache(self._dealer), cache(self._chance)

    def set_doubling(self, double_on: str, after_split: bool) -> None:
        """The dealer's odds, which take most of the time, hold for every rule of doubling."""
        self.doubles, self.after_split = DOUBLES[double_on], after_split
        self.chart = chart_for(self.decks, self.hit_soft17, double_on, after_split)
        self.played = cache(self._played)

    def moves_on(self, hand: Cards, is_split: bool = False) -> tuple[str, ...]:
        """Splitting and surrender aside."""
        doubles = len(hand) == 2 and count(hand)[0] in self.doubles and (self.after_split or not is_split)
        return DRAWN + ("double",) * doubles

    def _chance(self, cards: Cards, gone: Cards = ()) -> float:
        """That these come next, in this order."""
        ways = 1
        for card in set(cards):
            ways *= perm(max(self.shoe[card] - gone.count(card), 0), cards.count(card))
        return ways / perm(self.size - len(gone), len(cards))

    def natural(self, gone: Cards) -> float:
        return self.chance((21 - self.up,), gone) if self.up >= 10 else 0

    def _dealer(self, gone: Cards) -> list[float]:
        """The chance of each final total."""
        chances = self.orders / self.perms[self.size - len(gone)][self.lengths]
        for card, needs in zip(VALUES, self.needs, strict=True):
            chances *= self.perms[self.shoe[card] - gone.count(card)][needs]
        return list(np.bincount(self.totals, chances, BUST + 1).tolist())

    def advice(self, hand: Cards, open_moves: tuple[str, ...]) -> str:
        return best_move(self.chart, hand, *count(hand), self.up, open_moves)

    def _played(self, hand: Cards, gone: Cards) -> float:
        """By the chart, once splitting and surrender are past."""
        ended = count(hand)[0] >= 21
        return self.worth("stand" if ended else self.advice(hand, self.moves_on(hand, bool(gone))), hand, gone)

    def worth(self, move: str, hand: Cards, gone: Cards = ()) -> float:
        seen, points = plus(hand, *gone), count(hand)[0]
        if move == "split":
            return self._split(hand[0])
        if move == "surrender" or points > 21:
            return (self.natural(seen) - 1) / (2 if move == "surrender" else 1)
        if move == "stand":
            ends = self.dealer(seen)
            return ends[BUST] + sum(ends[:points]) - sum(ends[points + 1 : BUST])
        draws = [(chance, plus(hand, card)) for card in VALUES if (chance := self.chance((card,), seen))]
        if move == "double":
            return 2 * sum(chance * self.worth("stand", drawn, gone) for chance, drawn in draws)
        return sum(chance * self.played(drawn, gone) for chance, drawn in draws)

    def _split(self, card: int) -> float:
        """Each hand is played on its own cards, so the second cards may be thought of as all dealt first."""
        if card == ACE:
            return 2 * sum(self.chance((new,), (ACE, ACE)) * self.worth("stand", (new, ACE), (ACE,)) for new in VALUES)

        def one_hand(pairs: int, others: int, seconds: list[int]) -> float:
            """Its worth in the deals where it gets one of `seconds`, `pairs` cards pair, and `others` cards do not."""
            if others:
                return one_hand(pairs, others - 1, seconds) - one_hand(pairs + 1, others - 1, seconds)
            chances = {new: self.chance((card,) * pairs + (new,), (card, card)) for new in seconds}
            gone = (card,) * (pairs + 1)
            return sum(chance * self.played(plus((card,), new), gone) for new, chance in chances.items() if chance)

        unpaired, worth = [new for new in VALUES if new != card], 0.0
        for hands, served in second_cards():
            worth += served * one_hand(hands - 2, served - 1, unpaired) if served else 0
            worth += (hands - served) * one_hand(hands - 2, served, list(VALUES)) if served < hands else 0
        return worth


def check(odds: Odds, surrender: bool) -> tuple[float, list[str]]:
    """The player's return against this up card, and what is wrong in its column."""
    cells: defaultdict[tuple[str, str], defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    player = 0.0
    for hand in combinations_with_replacement(VALUES, 2):
        (points, soft), pair = count(hand), hand[0] == hand[1]
        chance = odds.chance(hand) * (1 if pair else 2)
        if points == 21:
            player += chance * 1.5 * (1 - odds.natural(hand))
            continue
        name = f"pair {hand[0]}" if pair else f"{'soft' if soft else 'hard'} {points}"
        first = odds.moves_on(hand) + ("split",) * pair + ("surrender",) * surrender
        worths = {move: odds.worth(move, hand) for move in first}
        player += chance * (worths[odds.advice(hand, first)] - odds.natural(hand))
        for open_moves in [first] if pair else [first, DRAWN]:
            for move in open_moves:
                cell = name if open_moves is first else f"{name}, with no double or surrender,"
                cells[cell, odds.advice(hand, open_moves)][move] += chance * worths[move]
    best = {cell: max(worths, key=worths.__getitem__) for cell, worths in cells.items()}
    wrong = [(name, made, better) for (name, made), better in best.items() if made != better]
    return player, [f"{name} against {odds.up}: {better} beats {made}" for name, made, better in wrong]


def main(decks: Annotated[list[int] | None, typer.Option(min=1, max=8)] = None) -> None:
    faults = 0
    for size, hit_soft17 in product(decks or range(1, 9), (False, True)):
        edges = dict.fromkeys(product(DOUBLES, (True, False), (True, False)), 0.0)
        names = {
            rules: "decks={} hitSoft17={} doubleOn={} doubleAfterSplit={} surrender={}".format(size, hit_soft17, *rules)
            for rules in edges
        }
        for up in VALUES:
            odds = Odds(size, hit_soft17, up)
            for rules in edges:
                double_on, after_split, surrender = rules
                odds.set_doubling(double_on, after_split)
                player, wrong = check(odds, surrender)
                edges[rules] -= 100 * player * (4 if up == 10 else 1) / 13
                faults += len(wrong)
                for fault in wrong:
                    print(f"{names[rules]}: {fault}")
        for rules, edge in edges.items():
            print(f"{names[rules]}: edge {edge:.3f}%")
    print(f"{faults} wrong cells")
    raise typer.Exit(faults > 0)


if __name__ == "__main__":
    typer.run(main)
