"""The `caller` and `default` bots."""

from croupier.rules.cards import DECK
from croupier.rules.fairness import Stream
from croupier.rules.games.poker.bots.equity import against_any_hand
from croupier.rules.games.poker.bots.starting import starting_place
from croupier.rules.games.poker.ranking import NUMBERS
from croupier.rules.games.poker.variant import Variant
from croupier.rules.games.poker.variants import VARIANTS
from croupier.rules.moves import Move
from croupier.wire.poker import PokerView

_BLUFF_ONE_IN = 8


def caller(view: PokerView, _rng: Stream) -> Move | None:
    you = view["You"]
    if you is None or view["ToAct"] != you["Id"]:
        return None
    return Move("call" if you["ToCall"] else "check")


def default(view: PokerView, rng: Stream) -> Move | None:
    you, stay = view["You"], caller(view, rng)
    if you is None or stay is None:
        return None
    me = next(player for player in view["Players"] if player["Id"] == you["Id"])
    variant = VARIANTS[view["Options"]["variant"]]
    hole, board = ([NUMBERS[card["Code"]] for card in cards] for cards in (me["Cards"], view["Board"]))
    # The main pot lists the live hands from the button's left, which is the order of play after the flop.
    live = view["Pots"][0]["Contenders"]
    opponents, lateness = len(live) - 1, live.index(you["Id"]) / (len(live) - 1)
    strength = against_any_hand(variant, hole, board, rng) if board else _opening_strength(variant, hole)
    strength += 0.04 * (lateness - 0.5)
    raises = sum(entry["Street"] == view["Phase"] and entry["Action"] in ("bet", "raise") for entry in view["Log"])
    to_call = you["ToCall"]
    # What is bet beyond the bot's own stack is not there to be won.
    pot = view["Pot"] - sum(max(player["Bet"] - me["Bet"] - me["Stack"], 0) for player in view["Players"])
    odds = to_call / (pot + to_call)

    bluffs = bool(board) and not to_call and lateness == 1 and opponents < 3 and not rng.below(_BLUFF_ONE_IN)
    if bluffs or strength > _worth_raising(bool(board), opponents, raises, odds):
        for action in you["Actions"]:
            least, most = action["Min"], action["Max"]
            if action["Action"] in ("bet", "raise") and least is not None and most is not None:
                total = view["CurrentBet"] + (pot + to_call) * (3 + rng.below(3)) // 5
                return Move(action["Action"], min(max(total, least), most))
    return stay if not to_call or _equity(variant, strength, opponents, bool(board)) >= odds else Move("fold")


def _worth_raising(after_flop: bool, opponents: int, raises: int, odds: float) -> float:
    """More opponents, more raises and a dearer call each ask for a stronger hand."""
    if after_flop:
        return min(0.62 + 0.05 * (opponents - 1) + 0.1 * raises + 0.2 * odds, 0.96)
    return min(0.53 + 0.012 * (opponents - 1) + 0.08 * raises + 0.05 * odds, 0.8)


def _equity(variant: Variant, strength: float, opponents: int, after_flop: bool) -> float:
    """The share of the pot to expect: whoever bets holds better than random cards, and some others will stay too."""
    # Where the pot is split, a middling hand is often safe for one half, whatever the bettor holds.
    doubt = 1.8 if after_flop and not variant.low else 1.2
    return float(max(strength, 0) ** (doubt + 0.2 * (opponents - 1)))


def _opening_strength(variant: Variant, hole: list[int]) -> float:
    """Roughly how often the cards beat a random hand: from 0.31 for 3-2 to 0.85 for aces."""
    # The formula fits only two cards of a full deck, played for high. Other starting hands lie closer together.
    if len(hole) != 2 or variant.deck != DECK or variant.low:
        return float(0.72 - 0.34 * starting_place(variant, hole) ** 0.6)
    low, high = sorted(card // 4 for card in hole)
    if low == high:
        return 0.5 + 0.029 * high
    return 0.29 + 0.02 * high + 0.011 * low + (0.03 if hole[0] % 4 == hole[1] % 4 else 0)
