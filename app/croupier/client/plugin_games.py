"""The client of a game that comes from another package, whose moves and types Croupier cannot know."""

from typing import Any, TypeAlias

from croupier.client.api_request import ApiRequest, QueryValue, read_ok
from croupier.client.endpoints import TransportT, endpoint
from croupier.client.game_client import BaseGameClient
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.wire.common import TableName

GameView: TypeAlias = dict[str, Any]
"""The view of any game. Most of its keys are the game's own."""
GameEvent: TypeAlias = dict[str, Any]
"""An event of any game: the keys of `Event`, and the game's own."""


class PluginClient(BaseGameClient[TransportT, GameView, GameEvent]):
    """A game may answer `join` and `move` with no view, so they give none: `refresh` after them."""

    def __init__(self, transport: TransportT, prefix: str) -> None:
        super().__init__(transport)
        self._prefix = prefix

    @endpoint
    def create_table(self, /, name: str, **options: QueryValue) -> ApiRequest[TableName]:
        return self._create(name, options)

    @endpoint
    def join(
        self, /, table_id: int, *, also: bool = False, code: str | None = None, **query: QueryValue
    ) -> ApiRequest[None]:
        return self._join(table_id, read_ok, also, code=code, **query)


GameClient: TypeAlias = PluginClient[SyncTransport]
AsyncGameClient: TypeAlias = PluginClient[AsyncTransport]
