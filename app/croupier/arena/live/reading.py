"""What a view asks of a seated bot. It goes by the names of listed moves and common keys, whatever the game."""

from collections.abc import Mapping
from typing import Any

from croupier.rules.moves import Move

View = Mapping[str, Any]

# Where one of these is listed it is the player's turn, and the first is what their clock would play.
_DEFAULTS = ("check", "fold", "stand")
UPKEEP = ("sitIn", "sitOut", "topUp")


def listed(view: View) -> dict[str, Any]:
    """The first entry of each name in `You.Actions`."""
    return {action["Action"]: action for action in reversed(view["You"]["Actions"])}


def own(view: View) -> Any:
    return next(player for player in view["Players"] if player["Id"] == view["You"]["Id"])


def has_company(view: View) -> bool:
    """Other than the house's bots."""
    return any(player["Id"] != view["You"]["Id"] and not player["Bot"] for player in view["Players"])


def default_move(view: View) -> Move | None:
    """None unless it is the player's turn."""
    names = listed(view)
    return next((Move(name) for name in _DEFAULTS if name in names), None)


def has_stake(view: View) -> bool:
    me = own(view)
    is_unsettled = me["WinMoney"] is None and (me["Bet"] or me.get("State") == "AllIn")
    return bool(is_unsettled or any(me.get(key) for key in ("Stack", "NextBet", "Bets")))


def least_bet(view: View) -> dict[str, Any] | None:
    """As a bot would return it."""
    for action in view["You"]["Actions"]:
        if action.get("Min") is not None:
            return {**action, "Coins": action["Min"], "Number": next(iter(action.get("Numbers", ())), None)}
    return None


def top_up(view: View, full_stack: int) -> Move | None:
    """Offline, every hand starts from a full stack."""
    offer, stack = listed(view).get("topUp"), own(view).get("Stack", 0)
    if offer is None or (stack and stack >= full_stack):
        return None
    return Move("topUp", min(max(full_stack - stack, offer["Min"]), offer["Max"]))
