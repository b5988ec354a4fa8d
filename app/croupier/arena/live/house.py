"""A house style in a person's seat at a live table."""

import secrets

from croupier.arena.choices import HouseStyle, options_in
from croupier.arena.programs.program import Crashed
from croupier.arena.table import OfflineTable
from croupier.client.plugin_games import GameView
from croupier.rules.fairness import Stream
from croupier.rules.game import AnyGame
from croupier.rules.moves import Move


class HouseBot:
    def __init__(self, game: AnyGame, style: HouseStyle) -> None:
        self._game, self._style = game, style
        self._stream = Stream(secrets.token_hex(16), "house")

    def decide(self, view: GameView) -> Move | None:
        try:
            return self._game.bots[self._style.name](view, self._stream) or self._first_bet(view)
        except Exception as crash:
            raise Crashed(f"raised {crash!r}") from crash

    def _first_bet(self, view: GameView) -> Move | None:
        """Some styles wait for a person to bet first. Here the style is that person, and opens as it does offline."""
        if not self._game.holds_up(view) or self._game.has_stake(view):
            return None
        table = OfflineTable(self._game, options_in(self._game, view), ["Bot"])
        table.start(0)
        return table.house_move(self._style)
