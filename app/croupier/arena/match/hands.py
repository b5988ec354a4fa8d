"""A match's rounds as a file: in PHH for a game that has it, or as JSON Lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from croupier.arena.match.plan import Plan
from croupier.arena.programs.log import printable
from croupier.arena.table import OfflineTable
from croupier.rules.game import JSON_LINES


def number(plan: Plan, table: int, deal: int, seating: int) -> int:
    """Of a round, in the file and the log. PHH names a hand by it, so a deal's seatings follow each other."""
    return (table * plan.deals + deal) * plan.seats + seating + 1


def format_for(file: Path) -> str:
    return JSON_LINES if file.suffix.lower() == f".{JSON_LINES}" else "phhs"


def entry(plan: Plan, offline: OfflineTable, table: int, bots: Sequence[int], number: int, format_name: str) -> str:
    """The round that has just ended, with the bots' own names and everyone's cards."""
    shown: dict[str, Any] = offline.round_view(0) | {"Id": number, "TableId": table + 1}
    for seat in range(1, len(bots) if plan.game.has_hidden_information and "Players" in shown else 0):
        pairs = zip(shown["Players"], offline.round_view(seat)["Players"], strict=True)
        shown["Players"] = [own if own["Id"] == seat + 1 else other for other, own in pairs]
    for player in (*shown["Results"], *shown.get("Players", ())):
        if "Username" in player:
            player["Username"] = printable(plan.entrants[bots[player["Id"] - 1]].name)
    if export := plan.game.table_exports.get(format_name):
        return export.render(shown, "Match", None)
    return msgspec.json.encode(shown).decode() + "\n"
