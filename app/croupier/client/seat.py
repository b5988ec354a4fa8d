"""What a player can do at a table of any game."""

import secrets
from collections.abc import Callable, Mapping
from typing import ClassVar, Generic, TypeVar

import httpx

from croupier.client.calls import Call, Routes, TransportT, data, endpoint, nothing, segment
from croupier.client.changes import Changes, V, poll
from croupier.wire.accounts import Player
from croupier.wire.common import TableName

T = TypeVar("T")


class GameClient(Routes[TransportT], Generic[TransportT, V]):
    """A player's one seat in a game. A move given a `version` raises `StaleVersion` if the table has moved on."""

    _prefix: ClassVar[str]

    seed: str | None = None
    """The seed sent with the latest move. A round's `Proof` lists the last one sent before its shuffle or roll."""

    def _create(self, name: str, options: Mapping[str, object]) -> Call[TableName]:
        return self._action(f"{self._prefix}createTable/{segment(name)}", data("table"), **options)

    def _move(self, route: str, read: Callable[[httpx.Response], T], version: int | None, **query: object) -> Call[T]:
        # Any move may be the player's last before the next shuffle or roll, so each brings a new seed.
        self.seed = secrets.token_hex(16)
        return self._action(self._prefix + route, read, **{"seed": self.seed, "version": version, **query})

    def _play(self, route: str, version: int | None, **query: object) -> Call[V]:
        return self._move(route, data(), version, **query)

    def _refresh_path(self) -> str:
        return f"/player/{self._transport.player_id}/{self._prefix}refresh"

    @endpoint
    def move(
        self, /, action: str, amount: int | None = None, *, version: int | None = None, **query: int | str | None
    ) -> Call[None]:
        """Makes an entry of `You.Actions` by its name: `move("stand")`, `move("bet", 5, on="field")`."""
        route = segment(action) if amount is None else f"{segment(action)}/{segment(amount)}"
        return self._move(route, nothing, version, **query)

    @endpoint
    def refresh(self, *, since: int | None = None, wait: int | None = None) -> Call[V]:
        """The player's view. With `since`, waits up to `wait` seconds for a later `Version`."""
        return poll(self._refresh_path(), since, wait)

    @endpoint
    def leave(self) -> Call[Player]:
        """Frees the seat. Live stakes are played out, and what they win goes to the balance."""
        return self._action(f"{self._prefix}leave", data("player"))

    @endpoint
    def add_bot(self, style: str | None = None, *, table: int | None = None) -> Call[V]:
        """Seats a house bot at a table that the player created. Name the `table` when not seated there."""
        return self._action(f"{self._prefix}addBot", data(), style=style, table=table)

    @endpoint
    def remove_bot(self, bot_id: int, *, table: int | None = None) -> Call[V]:
        return self._action(f"{self._prefix}removeBot/{bot_id}", data(), table=table)

    def changes(self) -> Changes[TransportT, V]:
        """For `for` or `async for`: the view now and after each change, until the player has no seat."""
        return Changes(self._transport, self._refresh_path())
