"""Craps in the terminal."""

from croupier.terminal.game_parts import GameParts, LocalGame
from croupier.terminal.games.craps import display, local_game, narration
from croupier.terminal.games.craps.vocabulary import VOCABULARY

PARTS = GameParts(
    draw=display.draw,
    tellers=narration.TELLERS,
    status=display.status,
    vocabulary=VOCABULARY,
    local_game=LocalGame(local_game.play, local_game.SEATS),
)
