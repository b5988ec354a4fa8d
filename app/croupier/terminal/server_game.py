"""What the terminal needs to know about one of a server's games."""

from dataclasses import dataclass
from typing import Self

from croupier.client.client import Client
from croupier.client.errors import NotFound
from croupier.client.plugin_games import GameClient
from croupier.wire.lobby import GameInfo


@dataclass(frozen=True)
class ServerGame:
    name: str
    info: GameInfo | None
    """None at an older server that does not list its games. It has only the built-in ones."""

    @classmethod
    def find(cls, client: Client, name: str) -> Self:
        try:
            games = {game["Name"]: game for game in client.games()}
        except NotFound:
            # This raises unless it is a Croupier server that has the game.
            client.tables(name, limit=1)
            return cls(name, None)
        if name not in games:
            raise NotFound(f"The server has no game called {name}. It has {', '.join(games)}.")
        return cls(name, games[name])

    @property
    def has_bots(self) -> bool:
        return self.info is None or bool(self.info["Bots"])

    def client_for(self, client: Client) -> GameClient:
        return client.game(self.info or self.name)
