"""The games on offer."""

from app.rules.blackjack.game import BLACKJACK
from app.rules.craps.game import CRAPS
from app.rules.game import AnyGame
from app.rules.poker.game import POKER

GAMES: dict[str, AnyGame] = {game.name: game for game in (BLACKJACK, CRAPS, POKER)}
