"""The house's hold'em players. They see a view and nothing else."""

from phevaluator.evaluator import evaluate_7cards

from croupier.rules.cards import RANKS, Code
from croupier.rules.fairness import Stream, shuffled
from croupier.rules.games.poker.ranking import NUMBERS
from croupier.rules.moves import Move
from croupier.wire.poker import PokerView

# Enough to know a hand's strength to about five points, in under a millisecond.
_SAMPLES = 100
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
    hole, board = [card["Code"] for card in me["Cards"]], [card["Code"] for card in view["Board"]]
    # The main pot lists the live hands from the button's left, which is the order of play after the flop.
    live = view["Pots"][0]["Contenders"]
    opponents, lateness = len(live) - 1, live.index(you["Id"]) / (len(live) - 1)
    strength = (_strength_on(board, hole, rng) if board else _opening_strength(hole)) + 0.04 * (lateness - 0.5)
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
    return stay if not to_call or _equity(strength, opponents, view["Phase"] == "Preflop") >= odds else Move("fold")


def _worth_raising(after_flop: bool, opponents: int, raises: int, odds: float) -> float:
    """More opponents, more raises and a dearer call each ask for a stronger hand."""
    if after_flop:
        return min(0.62 + 0.05 * (opponents - 1) + 0.1 * raises + 0.2 * odds, 0.96)
    return min(0.53 + 0.012 * (opponents - 1) + 0.08 * raises + 0.05 * odds, 0.8)


def _equity(strength: float, opponents: int, preflop: bool) -> float:
    """The share of the pot to expect: whoever bets holds better than random cards, and some others will stay too."""
    return float(max(strength, 0) ** ((1.2 if preflop else 1.8) + 0.2 * (opponents - 1)))


def _opening_strength(hole: list[Code]) -> float:
    """Roughly how often two cards beat a random hand: from 0.31 for 3-2 to 0.85 for aces."""
    low, high = sorted(RANKS.index(code[0]) for code in hole)
    if low == high:
        return 0.5 + 0.029 * high
    return 0.29 + 0.02 * high + 0.011 * low + (0.03 if hole[0][1] == hole[1][1] else 0)


def _strength_on(board: list[Code], hole: list[Code], rng: Stream) -> float:
    """How often the hand beats a random one by the river, in sampled deals."""
    mine, known = [NUMBERS[code] for code in hole], [NUMBERS[code] for code in board]
    unseen = [number for number in NUMBERS.values() if number not in (*mine, *known)]
    half_points = 0
    for _ in range(_SAMPLES):
        drawn = shuffled(unseen, rng, 7 - len(known))
        ours, theirs = evaluate_7cards(*mine, *known, *drawn[2:]), evaluate_7cards(*known, *drawn)
        half_points += (ours <= theirs) + (ours < theirs)
    return half_points / (2 * _SAMPLES)
