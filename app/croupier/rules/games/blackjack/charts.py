"""Total-dependent basic strategy, with late surrender.

A dealer's natural takes the original bet only, so these are the charts for a dealer who peeks.
`benchmarks/blackjack_charts.py` checks every cell against an exact calculation.
"""

from collections.abc import Container, Sequence
from functools import cache

# A cell lists moves from best to worst, and the first that is open is made. A pair with none goes by its total.
_MOVES = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
_ACE = 11

# For eight decks and a dealer who stands on a soft 17. Lower totals hit, and higher ones stand.
_CHART = """
             2   3   4   5   6   7   8   9   10  11
    hard 8   H   H   H   H   H   H   H   H   H   H
    hard 9   H   Dh  Dh  Dh  Dh  H   H   H   H   H
    hard 10  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  H   H
    hard 11  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  H
    hard 12  H   H   S   S   S   H   H   H   H   H
    hard 13  S   S   S   S   S   H   H   H   H   H
    hard 14  S   S   S   S   S   H   H   H   H   H
    hard 15  S   S   S   S   S   H   H   H   Rh  H
    hard 16  S   S   S   S   S   H   H   Rh  Rh  Rh
    hard 17  S   S   S   S   S   S   S   S   S   S
    soft 13  H   H   H   Dh  Dh  H   H   H   H   H
    soft 14  H   H   H   Dh  Dh  H   H   H   H   H
    soft 15  H   H   Dh  Dh  Dh  H   H   H   H   H
    soft 16  H   H   Dh  Dh  Dh  H   H   H   H   H
    soft 17  H   Dh  Dh  Dh  Dh  H   H   H   H   H
    soft 18  S   Ds  Ds  Ds  Ds  S   S   H   H   H
    soft 19  S   S   S   S   S   S   S   S   S   S
    pair 2   P   P   P   P   P   P   -   -   -   -
    pair 3   P   P   P   P   P   P   -   -   -   -
    pair 4   -   -   -   P   P   -   -   -   -   -
    pair 6   P   P   P   P   P   -   -   -   -   -
    pair 7   P   P   P   P   P   P   -   -   -   -
    pair 8   P   P   P   P   P   P   P   P   P   P
    pair 9   P   P   P   P   P   -   P   P   -   -
    pair 11  P   P   P   P   P   P   P   P   P   P
"""

# The hand, the up card, the cell, and the most decks at which it applies if the dealer stands on a soft 17 and if
# the dealer hits it. A later line overrides an earlier one.
_CHANGES = (
    ("hard 8", 5, "Dh", 1, 1),
    ("hard 8", 6, "Dh", 1, 1),
    ("hard 9", 2, "Dh", 2, 2),
    ("hard 11", _ACE, "Dh", 2, 8),
    ("hard 15", 10, "H", 1, 1),
    ("hard 15", _ACE, "Rh", 0, 8),
    ("hard 16", 9, "H", 3, 3),
    ("hard 17", _ACE, "Rs", 0, 8),
    ("soft 13", 4, "Dh", 1, 1),
    ("soft 14", 4, "Dh", 1, 2),
    ("soft 17", 2, "Dh", 1, 1),
    ("soft 18", 2, "Ds", 0, 8),
    ("soft 18", 2, "S", 0, 1),
    ("soft 18", _ACE, "S", 1, 0),
    ("soft 19", 6, "Ds", 1, 8),
    ("pair 3", 8, "P", 1, 1),
    ("pair 4", 4, "P", 1, 1),
    ("pair 6", 7, "P", 2, 2),
    ("pair 7", 8, "P", 2, 2),
    ("pair 7", 10, "Rs", 1, 1),
    ("pair 7", _ACE, "Rh", 0, 1),
    ("pair 8", _ACE, "Rp", 0, 8),
    ("pair 8", _ACE, "P", 0, 2),
    ("pair 9", _ACE, "P", 0, 1),
)

# The same, where a split hand cannot be doubled.
_WITHOUT_DOUBLE_AFTER_SPLIT = (
    ("pair 2", 2, "-", 8, 8),
    ("pair 2", 3, "-", 8, 8),
    ("pair 2", 3, "P", 1, 1),
    ("pair 3", 2, "-", 8, 8),
    ("pair 3", 3, "-", 8, 8),
    ("pair 3", 8, "-", 8, 8),
    ("pair 4", 4, "-", 8, 8),
    ("pair 4", 5, "-", 8, 8),
    ("pair 4", 6, "-", 8, 8),
    ("pair 6", 2, "-", 8, 8),
    ("pair 6", 2, "P", 2, 2),
    ("pair 6", 7, "-", 8, 8),
    ("pair 7", 8, "-", 8, 8),
    ("pair 8", _ACE, "Rp", 0, 8),
    ("pair 8", _ACE, "P", 0, 1),
    ("pair 9", _ACE, "-", 8, 8),
)
# A limit on doubling changes no other cell, since each double has its next best move.
_DOUBLING_ON_10_OR_11 = (("pair 4", 4, "-", 1, 0),)

Chart = dict[tuple[str, int], list[str]]
"""The moves for a hand and an up card, best first."""


@cache
def chart_for(decks: int, hit_soft17: bool, double_on: str, double_after_split: bool) -> Chart:
    ups, *rows = (line.split() for line in _CHART.strip().splitlines())
    cells = {
        (f"{kind} {points}", int(up)): cell for kind, points, *row in rows for up, cell in zip(ups, row, strict=True)
    }
    changes = (
        *_CHANGES,
        *(() if double_after_split else _WITHOUT_DOUBLE_AFTER_SPLIT),
        *(_DOUBLING_ON_10_OR_11 if double_on == "10-11" else ()),
    )
    for hand, up, cell, if_stands, if_hits in changes:
        if decks <= (if_hits if hit_soft17 else if_stands):
            cells[hand, up] = cell
    return {place: [_MOVES[letter] for letter in cell.strip("-").upper()] for place, cell in cells.items()}


def best_move(chart: Chart, values: Sequence[int], points: int, soft: bool, up: int, open_moves: Container[str]) -> str:
    """`values` are those of the hand's cards. There and in `up`, an ace is 11."""
    as_pair = chart.get((f"pair {values[0]}", up), []) if len(values) == 2 and values[0] == values[1] else []
    by_total = chart.get((f"{'soft' if soft else 'hard'} {points}", up), ["hit" if points < 17 else "stand"])
    return next((move for move in (*as_pair, *by_total) if move in open_moves), "stand")
