"""What `croupier bot` reads from a player's view."""

from croupier.rules.moves import Move
from croupier.wire.craps import CrapsView


def has_stake(view: CrapsView) -> bool:
    assert view["You"]
    return any(player["Bets"] for player in view["Players"] if player["Id"] == view["You"]["Id"])


def cannot_come_out(view: CrapsView) -> bool:
    """Whether the player has the dice, but not the line bet that a come-out needs."""
    assert view["You"]
    me = view["You"]["Id"]
    return view["Shooter"] == me and view["Point"] is None and me not in _line_bettors(view)


def upkeep(view: CrapsView) -> Move | None:
    """Hands the dice to a player who can come out."""
    takers = _line_bettors(view)
    return Move("passDice", to=takers[0]) if takers and cannot_come_out(view) else None


def _line_bettors(view: CrapsView) -> list[int]:
    return [each["Id"] for each in view["Players"] if any(bet["On"] in ("pass", "dontPass") for bet in each["Bets"])]
