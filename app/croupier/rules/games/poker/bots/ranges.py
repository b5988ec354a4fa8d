"""What the betting says of each opponent's cards, for the `strong` bot."""

from collections import defaultdict
from dataclasses import dataclass

from croupier.wire.poker import PokerView

# Nobody is read as holding less than this share of hands, however much they raise: they may raise with anything.
_NARROWEST = 0.08
# A raise multiplies the odds that a player raises with anything, up to a limit.
_WILDER, _WILDEST = 3.5, 3
# A good hand seldom bets more pots than this, so such a bet sets those odds even after a check or call.
_RECKLESS_POTS, _RECKLESS_ODDS = 5, 0.7


@dataclass(slots=True)
class Range:
    """The hands that one player is likely to hold."""

    starting: float = 1.0
    """The share of starting hands, from the best down."""
    on_board: float = 1.0
    """The share of those, from the best on this board down."""
    bluffs: float = 0.1
    """The chance of a hand from outside that share."""
    entered: bool = False
    """Has put chips in by choice."""
    checked: bool = False
    """Checked at their last turn."""
    wild_odds: float = 0.03
    """The odds that the player raises whatever they hold. Each raise adds to them, and any other play ends them."""

    @property
    def wild(self) -> float:
        return self.wild_odds / (1 + self.wild_odds)


def continuing(size: float) -> float:
    """The share of a range that goes on against a bet of `size` pots. Good hands stay whatever it costs."""
    return 0.4 + 0.6 / (1 + size)


def opening_bet(view: PokerView) -> int:
    """What there is to call before anyone has raised: the big blind, or a straddle."""
    straddles = (entry["Coins"] for entry in view["Log"] if entry["Action"] == "straddle")
    return next(straddles, view["Options"]["bigBlind"])


def read(view: PokerView) -> defaultdict[int, Range]:
    """By player id, from one pass over the hand's log."""
    ranges: defaultdict[int, Range] = defaultdict(Range)
    bets: dict[int, int] = {}
    street, pot, level, size = "Preflop", 0, opening_bet(view), 0.0
    dealt_in = sum(player["State"] in ("Active", "AllIn", "Folded") for player in view["Players"])
    # The share of starting hands that would make the latest raise before the flop.
    raisers = 1.0
    for entry in view["Log"]:
        if entry["Street"] != street:
            street, bets, level = entry["Street"], {}, 0
        player, action, coins = entry["PlayerId"], entry["Action"], entry["Coins"]
        held, before = ranges[player], bets.get(player, 0)
        total = coins if action in ("bet", "raise", "allIn") else before + coins
        held.checked = action == "check"
        if action in ("check", "call"):
            held.wild_odds = 0
        if total > level and action != "ante":
            size = (total - level) / (pot + level - before)
            least = _RECKLESS_ODDS if size > _RECKLESS_POTS else 0
            held.wild_odds = min(max(held.wild_odds * _WILDER, least), _WILDEST)
            if street == "Preflop":
                opening = 0.4 if dealt_in <= 2 else 0.3
                raisers = max(min(opening, raisers * 0.4), _NARROWEST)
                held.starting, held.entered = raisers, True
            else:
                # A raise says the most, and a bet says little of a player who has already bet or called.
                share = 0.25 if level else 0.3 if held.on_board == 1 else 0.85
                held.on_board = max(held.on_board * share, _NARROWEST)
                # Half the share of bluffs that would make a call break even: most players bluff too seldom.
                held.bluffs = 0.5 * size / (1 + 2 * size)
            level = total
        elif action in ("call", "allIn"):
            if street == "Preflop":
                held.starting, held.entered = min(held.starting, 2 * raisers), True
            else:
                held.on_board, held.bluffs = max(held.on_board * continuing(size), _NARROWEST), 0.1
        pot += total - before
        if action != "ante":
            bets[player] = total
    return ranges
