"""The games on offer."""

from croupier.rules.game import AnyGame
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.poker.game import POKER

GAMES: dict[str, AnyGame] = {game.name: game for game in (BLACKJACK, CRAPS, POKER)}
