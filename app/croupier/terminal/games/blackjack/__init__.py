"""Blackjack in the terminal."""

from croupier.terminal.game_parts import GameParts, LocalGame
from croupier.terminal.games.blackjack import display, local_game, narration
from croupier.terminal.games.blackjack.vocabulary import VOCABULARY

PARTS = GameParts(
    draw=display.draw,
    tellers=narration.TELLERS,
    vocabulary=VOCABULARY,
    local_game=LocalGame(local_game.play, local_game.SEATS),
)
