"""Poker in the terminal."""

from croupier.terminal.game_parts import GameParts, LocalGame
from croupier.terminal.games.poker import display, kinds, local_game, narration, tournament_narration
from croupier.terminal.games.poker.vocabulary import VOCABULARY

PARTS = GameParts(
    draw_at=display.draw,
    kind_of=kinds.kind_of,
    tellers=narration.TELLERS,
    tournament_tellers=tournament_narration.TELLERS,
    # What a call costs depends on the table that the player saw.
    needs_version=lambda view: bool(view["ToAct"]),
    vocabulary=VOCABULARY,
    local_game=LocalGame(local_game.play, local_game.SEATS),
)
