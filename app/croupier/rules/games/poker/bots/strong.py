"""The `strong` bot. It reads each opponent's range from the betting, and weighs its cards against those ranges."""

from math import prod, sqrt

from croupier.rules.fairness import Stream
from croupier.rules.games.poker.bots.equity import Showdowns
from croupier.rules.games.poker.bots.ranges import continuing, opening_bet, read
from croupier.rules.games.poker.bots.simple import caller
from croupier.rules.games.poker.bots.starting import starting_place
from croupier.rules.games.poker.ranking import NUMBERS
from croupier.rules.games.poker.variants import VARIANTS
from croupier.rules.moves import Move
from croupier.wire.poker import PokerView, PokerYou

# The share of hands that raise first, by the number of opponents who have not folded.
_OPENING = {1: 0.95, 2: 0.45, 3: 0.3, 4: 0.22, 5: 0.18, 6: 0.15, 7: 0.13, 8: 0.11, 9: 0.1}
# Bets and raises after the flop, in pots.
_SIZES = (0.5, 1.0, 2.0, 3.0)
_BLUFF_SIZES = (0.5, 0.5, 0.5, 1.0)
# A bet must win this often when it is called. More than half, since it also lets the opponent raise.
_VALUE_EQUITY = 0.55
_FOLD = Move("fold")


class _Turn:
    """What the view says of the decision at hand."""

    def __init__(self, view: PokerView, you: PokerYou, stay: Move) -> None:
        players = {player["Id"]: player for player in (*view["Departed"], *view["Players"])}
        # The main pot lists the live hands from the button's left, which is the order of play after the flop.
        live, me, ranges = view["Pots"][0]["Contenders"], players[you["Id"]], read(view)
        others = [players[player] for player in live if player != you["Id"]]
        self.variant = VARIANTS[view["Options"]["variant"]]
        self.hole = [NUMBERS[card["Code"]] for card in me["Cards"]]
        self.board = [NUMBERS[card["Code"]] for card in view["Board"]]
        self.ranges = [ranges[player["Id"]] for player in others]
        self.last = live[-1] == you["Id"]
        self.facing_all_in = any(not player["Stack"] for player in others)
        self.opening_bet, self.level, self.to_call = opening_bet(view), view["CurrentBet"], you["ToCall"]
        self.stay = stay
        self.give_up = _FOLD if self.to_call else stay
        self._raise = next((action for action in you["Actions"] if action["Action"] in ("bet", "raise")), None)
        mine = me["Bet"] + me["Stack"]
        self.most = min(mine, max(player["Bet"] + player["Stack"] for player in others))
        """The highest total for this street that can be both bet and called."""
        self.pot = view["Pot"] + self.to_call - sum(max(player["Bet"] - mine, 0) for player in players.values())
        """After a call, and without what is bet beyond the bot's own stack."""
        self.odds = self.to_call / self.pot
        self.depth = max(self.most - self.level, 0) / self.pot
        """What is left to bet after a call, in pots."""
        allowed = self._raise["Max"] if self._raise else None
        self.largest = min(self.depth, (allowed - self.level) / self.pot) if allowed else self.depth
        """The largest raise that the limit allows and an opponent can call, in pots."""

    def showdowns(self, rng: Stream) -> Showdowns:
        """Against the opponent with the best starting hands, who stands in for the others too."""
        best = min(self.ranges, key=lambda held: held.starting)
        return Showdowns(self.variant, self.hole, self.board, best.starting, 0.12 + 0.88 * best.wild, rng)

    def raised(self, size: float) -> Move:
        """By `size` pots, or by everything if little would be left. Calls when no raise is open."""
        if self._raise is None or self._raise["Min"] is None or self._raise["Max"] is None:
            return self.stay
        total = self.most if size > 0.45 * self.depth else self.level + round(size * self.pot)
        return Move(self._raise["Action"], min(max(total, self._raise["Min"]), self._raise["Max"]))

    def worth_calling(self, equity: float) -> bool:
        """With betting still to come, a hand is sometimes driven out, and more often when it acts first."""
        driven_out = 0 if len(self.board) == 5 else min(self.depth, 1) * (0.08 if self.last else 0.18)
        return equity * (1 - driven_out) >= self.odds


def strong(view: PokerView, rng: Stream) -> Move | None:
    you, stay = view["You"], caller(view, rng)
    if you is None or stay is None:
        return None
    turn = _Turn(view, you, stay)
    if turn.board:
        return _after_flop(turn, rng)
    return _raised_pot(turn, rng) if turn.level > turn.opening_bet else _unraised_pot(turn)


def _unraised_pot(turn: _Turn) -> Move:
    place, limpers = starting_place(turn.variant, turn.hole), sum(held.entered for held in turn.ranges)
    opening = _OPENING[len(turn.ranges)] * (0.7 if limpers or (not turn.last and len(turn.ranges) == 1) else 1)
    if turn.most <= 10 * turn.opening_bet:
        if place < min(opening, 0.6):
            return turn.raised(turn.depth)
    elif place < opening:
        return turn.raised(1.5 if limpers else 1)
    # A cheap call, as from the small blind or with large antes, is worth making with more hands.
    return turn.stay if turn.odds < 0.2 * (1.5 - place) else turn.give_up


def _raised_pot(turn: _Turn, rng: Stream) -> Move:
    entered = sum(held.entered for held in turn.ranges)
    equity = turn.showdowns(rng).equity()
    # Those yet to speak may hold better.
    equity -= 0.012 * (len(turn.ranges) - entered)
    if equity > 0.58 + 0.02 * entered:
        return turn.raised(1.5)
    return turn.stay if turn.worth_calling(max(equity, 0) ** (0.4 + 0.6 * entered)) else turn.give_up


def _after_flop(turn: _Turn, rng: Stream) -> Move:
    ranges, showdowns = turn.ranges, turn.showdowns(rng)
    equity = prod(showdowns.equity(held.on_board, held.bluffs + held.wild * (1 - held.bluffs)) for held in ranges)

    def gain(size: float) -> float:
        """What a bet wins from those who call it, in pots. In a crowd, each needs a better hand to call."""
        size = min(size, turn.largest)
        share = continuing(size) / sqrt(len(ranges))
        called = min(showdowns.equity(held.on_board * share) for held in ranges)
        return share * size * 2 * (called - _VALUE_EQUITY)

    size = max(_SIZES, key=gain)
    if gain(size) > 0:
        return turn.raised(size)
    if turn.to_call:
        return turn.stay if turn.worth_calling(equity) else _FOLD
    if rng.below(100) < _bluffs_in_100(turn, equity):
        return turn.raised(_BLUFF_SIZES[rng.below(len(_BLUFF_SIZES))])
    return turn.stay


def _bluffs_in_100(turn: _Turn, equity: float) -> int:
    """Most against one opponent who has shown no strength, and never with a river hand that may win as it is."""
    if turn.facing_all_in or len(turn.ranges) > 2 or (len(turn.board) == 5 and equity > 0.55):
        return 0
    # An opponent who has raised at every turn is likely to raise again.
    if any(held.wild > 0.15 for held in turn.ranges):
        return 0
    checked, heads_up = all(held.checked for held in turn.ranges), len(turn.ranges) == 1
    if any(held.on_board < 1 for held in turn.ranges):
        return 90 if checked and heads_up else 0
    return (90 if checked else 40) // len(turn.ranges)
