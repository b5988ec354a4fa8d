"""The views and rounds of the built-in games, and what any game's view tells a follower."""

from collections.abc import Mapping
from typing import Any

from croupier.wire.blackjack import BlackjackRound, BlackjackView
from croupier.wire.craps import CrapsRound, CrapsView
from croupier.wire.poker import PokerRound, PokerView

View = BlackjackView | CrapsView | PokerView
Round = BlackjackRound | CrapsRound | PokerRound


def is_closed(view: Mapping[str, Any]) -> bool:
    """An older server's view has no `Status`."""
    return view.get("Status") == "Closed"


def has_ended(view: Mapping[str, Any]) -> bool:
    """A closed table still plays out what was at stake."""
    return is_closed(view) and not view["Players"] and view["Deadline"] is None
