"""What the statistics of all games share."""

from collections.abc import Iterable, Mapping

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Result

ROUNDS, WIN = "rounds", "win"


def wins(results: Iterable[Result]) -> dict[PlayerId, int]:
    """A game may give one player several results in a round."""
    by_player: dict[PlayerId, int] = {}
    for result in results:
        by_player[result.seat.player] = by_player.get(result.seat.player, 0) + result.win
    return by_player


def with_common(counted: Mapping[str, int], win: int) -> dict[str, int]:
    """A game's own counters for a player in a round, and those that all games have."""
    return {**counted, ROUNDS: 1, WIN: win}


def ratio(part: float, whole: float) -> float | None:
    """To two decimal places. None if `whole` is zero."""
    # Adding zero turns -0.0 into 0.0.
    return round(part / whole, 2) + 0.0 if whole else None


def percent(part: float, whole: float) -> float | None:
    return ratio(100 * part, whole)
