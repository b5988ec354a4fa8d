"""What `croupier bot` reads from a player's view."""

from croupier.rules.moves import Move
from croupier.wire.blackjack import BlackjackPlayer, BlackjackView


def default_move(view: BlackjackView) -> Move | None:
    assert view["You"]
    listed = [action["Action"] for action in view["You"]["Actions"]]
    return next((Move(action) for action in listed if action in ("noInsurance", "stand")), None)


def has_stake(view: BlackjackView) -> bool:
    me = _own(view)
    return me["NextBet"] > 0 or (me["Bet"] > 0 and me["WinMoney"] is None)


def _own(view: BlackjackView) -> BlackjackPlayer:
    assert view["You"]
    return next(player for player in view["Players"] if player["Id"] == view["You"]["Id"])
