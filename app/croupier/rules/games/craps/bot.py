"""The house bot: the pass line, with odds."""

from croupier.rules.fairness import Stream
from croupier.rules.moves import Move
from croupier.wire.craps import CrapsView

LINE_BET = 10
MOST_ODDS = 5
"""Times the line bet: full odds at a 3-4-5 table, and not the whole bankroll at a table that allows 100."""


def pass_line(view: CrapsView, _rng: Stream) -> Move | None:
    you = view["You"]
    if you is None:
        return None
    held = {bet["On"]: bet["Coins"] for each in view["Players"] if each["Id"] == you["Id"] for bet in each["Bets"]}
    wanted = {"pass": LINE_BET, "passOdds": MOST_ODDS * held.get("pass", 0)}
    for action in you["Actions"]:
        if action["Action"] == "bet" and action["On"] in wanted and action["On"] not in held:
            return Move("bet", max(action["Min"], min(wanted[action["On"]], action["Max"])), on=action["On"])
    listed = {action["Action"] for action in you["Actions"]}
    if "roll" in listed:
        return Move("roll")
    # Without the coins for a line bet it cannot come out, and nobody should wait for its clock.
    if "passDice" in listed and view["Point"] is None and not held:
        return Move("passDice")
    return None
