"""The `basic` bot: flat bets, and basic strategy for four to eight decks with doubling after a split."""

from collections.abc import Container

from croupier.rules.fairness import Stream
from croupier.rules.moves import Move
from croupier.wire.blackjack import BlackjackHand, BlackjackView

FLAT_BET = 10
_ACE = 11


def _ups(lowest: int, highest: int) -> frozenset[int]:
    return frozenset(range(lowest, highest + 1))


# Each chart gives the dealer's up cards against which to make the move, by the pair's card or by the hand's total.
Chart = dict[int, frozenset[int]]
_SPLIT: Chart = {
    2: _ups(2, 7),
    3: _ups(2, 7),
    4: _ups(5, 6),
    6: _ups(2, 6),
    7: _ups(2, 7),
    8: _ups(2, _ACE),
    9: _ups(2, 9) - {7},
    _ACE: _ups(2, _ACE),
}
_SURRENDER: Chart = {15: _ups(10, 10), 16: _ups(9, _ACE)}
_DOUBLE_HARD: Chart = {9: _ups(3, 6), 10: _ups(2, 9), 11: _ups(2, 10)}
_DOUBLE_SOFT: Chart = {13: _ups(5, 6), 14: _ups(5, 6), 15: _ups(4, 6), 16: _ups(4, 6), 17: _ups(3, 6), 18: _ups(3, 6)}
_STAND_HARD: Chart = {12: _ups(4, 6)} | dict.fromkeys(range(13, 17), _ups(2, 6))

# By whether the dealer hits a soft 17: when to surrender, to double a hard total, and to double a soft one.
_CHARTS = {
    False: (_SURRENDER, _DOUBLE_HARD, _DOUBLE_SOFT),
    True: (
        _SURRENDER | {15: _ups(10, _ACE), 17: _ups(_ACE, _ACE)},
        _DOUBLE_HARD | {11: _ups(2, _ACE)},
        _DOUBLE_SOFT | {18: _ups(2, 6), 19: _ups(6, 6)},
    ),
}


def basic_move(view: BlackjackView, _rng: Stream) -> Move | None:
    you = view["You"]
    if you is None or not you["Actions"]:
        return None
    first = you["Actions"][0]
    if first["Min"] is not None and first["Max"] is not None:
        # Betting first would start the clock on a person, and then wipe the round that they are reading.
        if not any(player["NextBet"] and not player["Bot"] for player in view["Players"]):
            return None
        return Move("bet", min(max(FLAT_BET, first["Min"]), first["Max"]))
    me = next(player for player in view["Players"] if player["Id"] == you["Id"])
    hand = me["Hands"][me["ActiveHand"] or 0]
    open_moves = [action["Action"] for action in you["Actions"]]
    return Move(_choose(hand, view["Dealer"]["CardValue"], open_moves, view["Options"]["hitSoft17"]))


def _choose(hand: BlackjackHand, up: int, open_moves: Container[str], hit_soft17: bool) -> str:
    points, soft = hand["CardValue"], hand["Soft"]
    surrender, double_hard, double_soft = _CHARTS[hit_soft17]
    split = "split" in open_moves and up in _SPLIT.get(hand["Cards"][0]["Value"], ())
    gives_up = "surrender" in open_moves and not soft and up in surrender.get(points, ())
    # Eights are split rather than given up, except against the ace of a dealer who hits a soft 17.
    if gives_up and (not split or (hit_soft17 and up == _ACE)):
        return "surrender"
    if split:
        return "split"
    if "double" in open_moves and up in (double_soft if soft else double_hard).get(points, ()):
        return "double"
    stands = points > 18 or (points == 18 and up <= 8) if soft else points >= 17 or up in _STAND_HARD.get(points, ())
    return "stand" if stands or "hit" not in open_moves else "hit"
