"""The chips and turns of a hand as a PHH reader follows them. PHH leaves these rules open, so they are pokerkit's."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import TURN

Ranks = Mapping[int, int]

_FIXED_RAISES = 4
"""On one street. A blind is not one of them, and an all-in is, however short."""


class Unreadable(Exception):
    """A reader would reject the hand."""


class Reader:
    """Players go by their places from the button's left. A negative blind is a post: live, but it sets no turn."""

    def __init__(
        self, stacks: Sequence[int], antes: Sequence[int], blinds: Sequence[int], options: PokerOptions
    ) -> None:
        self.stacks = list(stacks)
        self.live = list(range(len(stacks)))
        self.bets = [0] * len(stacks)
        self.to_act: list[int] = []
        self._put_in = [0] * len(stacks)
        self._blinds = blinds
        self._options = options
        self._least_bet = options.big_blind
        self._raises = 0
        self._raised_by = 0
        self._short_raises = 0
        """What all-ins in a row have added, since they last came to a full raise."""
        self._acted: set[int] = set()
        antes = list(map(min, antes, stacks))
        for player in self.live:
            self._pay(player, antes[player])
        self._dead = 0
        """The big blind's ante, which goes to the main pot unmatched."""
        if options.ante_by == "bigBlind":
            self._dead, self._put_in, self.bets = sum(antes), [0] * len(stacks), [0] * len(stacks)
        self.end_street()
        for player in self.live:
            self._pay(player, min(abs(blinds[player]), stacks[player] - antes[player]))

    def begin_street(self, street: int) -> None:
        """The turn starts after the largest blind posted, or the last of equal ones."""
        _, last = max((-bet if self._blinds[player] < 0 else bet, player) for player, bet in enumerate(self.bets))
        covered = sorted(self.bets[player] + self.stacks[player] for player in self.live)[-2]
        self.to_act = [player for player in self._after(last) if self.bets[player] < covered]
        if len(self.to_act) == 1 and self.bets[self.to_act[0]] == max(self.bets):
            self.to_act = []
        self._raises, self._raised_by, self._short_raises, self._acted = 0, 0, 0, set()
        if self._options.limit == "fixed" and street == TURN:
            self._least_bet *= 2

    def fold(self) -> None:
        self.live.remove(self.to_act.pop(0))
        if len(self.live) == 1:
            self.to_act = []

    def call(self) -> None:
        player = self.to_act.pop(0)
        self._acted.add(player)
        self._pay(player, min(max(self.bets) - self.bets[player], self.stacks[player]))

    def raise_to(self, total: int) -> None:
        player, highest = self.to_act[0], max(self.bets)
        stack = self.bets[player] + self.stacks[player]
        least = min(highest + max(self._raised_by, self._least_bet), stack)
        pot = self._dead + sum(self._put_in) + highest - self.bets[player]
        most = {"no": stack, "pot": max(highest + pot, least), "fixed": least}[self._options.limit]
        others = [other for other in self._after(player) if other != player]
        if (
            not least <= total <= min(most, stack)
            or (self._options.limit == "fixed" and self._raises == _FIXED_RAISES)
            or highest - self.bets[player] < self._raised_by
            or (self._short_raises and player in self._acted)
            or all(self.bets[other] + self.stacks[other] <= highest for other in others)
        ):
            raise Unreadable
        self._pay(player, total - self.bets[player])
        self.to_act = others
        self._raises += 1
        if total - highest >= self._raised_by:
            self._raised_by, self._acted = total - highest, set()
        self._acted.add(player)
        self._short_raises += total - highest
        if self.stacks[player] or self._short_raises >= self._raised_by:
            self._short_raises = 0

    def end_street(self) -> None:
        """An uncalled bet goes back, even to a player who has folded."""
        called = sorted(self.bets)[-2]
        for player, bet in enumerate(self.bets):
            self._pay(player, min(called - bet, 0))
        self.bets = [0] * len(self.bets)

    def finishing_stacks(self, highs: Ranks, lows: Ranks) -> list[int]:
        """Of the hands that are still in; `lows` has those that qualify.

        Pots that the same winning hands reach are joined into one. If anyone has a low, every pot is halved, and a
        half for which nobody qualifies is shared by the winning hands that reach it.
        """
        levels = sorted(set(self._put_in))
        if max(self._put_in[player] for player in highs) < levels[-1]:
            raise Unreadable
        winning = sorted({each for ranks in (highs, lows) for level in levels for each in self._winners(ranks, level)})
        stacks, below = list(self.stacks), 0
        for able, joined in groupby(levels, lambda level: [each for each in winning if self._put_in[each] >= level]):
            level = max(joined)
            reached = self._dead + sum(min(coins, level) for coins in self._put_in)
            low = (reached - below) // 2 if lows else 0
            halves = (reached - below - low, self._winners(highs, level)), (low, self._winners(lows, level) or able)
            below = reached
            for coins, winners in halves:
                share, odd = divmod(coins, len(winners))
                for winner in winners:
                    stacks[winner] += share + (odd if winner == winners[0] else 0)
        return stacks

    def _winners(self, ranks: Ranks, level: int) -> list[int]:
        contenders = [player for player in ranks if self._put_in[player] >= level]
        best = min((ranks[player] for player in contenders), default=None)
        return [player for player in contenders if ranks[player] == best]

    def _after(self, start: int) -> list[int]:
        return sorted((player for player in self.live if self.stacks[player]), key=lambda player: player <= start)

    def _pay(self, player: int, coins: int) -> None:
        self.stacks[player] -= coins
        self.bets[player] += coins
        self._put_in[player] += coins
