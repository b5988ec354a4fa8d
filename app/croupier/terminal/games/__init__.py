"""The games that have a terminal table of their own."""

from croupier.terminal.game_parts import GameParts
from croupier.terminal.games import blackjack, craps, poker

_PARTS = {"blackjack": blackjack.PARTS, "craps": craps.PARTS, "poker": poker.PARTS}


def parts_for(game: str) -> GameParts:
    return _PARTS.get(game, GameParts())
