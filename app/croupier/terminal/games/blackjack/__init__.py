"""Blackjack in the terminal."""

from croupier.terminal.game_parts import GameParts, LocalGame
from croupier.terminal.games.blackjack import display, local_game
from croupier.terminal.games.blackjack.vocabulary import VOCABULARY

PARTS = GameParts(
    draw=display.draw,
    # The drawing has each result.
    news_lines=0,
    vocabulary=VOCABULARY,
    local_game=LocalGame(local_game.play, local_game.SEATS),
)
