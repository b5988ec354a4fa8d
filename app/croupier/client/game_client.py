"""What a player can do at a table of any game."""

import secrets
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import httpx

from croupier.client.api_request import ApiRequest, QueryValue, path_segment, read_data, read_ok
from croupier.client.changes import Changes, V, poll
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint
from croupier.wire.accounts import Player
from croupier.wire.common import TableName

T = TypeVar("T")


class BaseGameClient(EndpointGroup[TransportT], Generic[TransportT, V]):
    """A player's one seat in a game. A move given a `version` raises `StaleVersion` if the table has moved on."""

    _prefix: str

    seed: str | None = None
    """The seed sent with the latest move. A round's `Proof` lists the last one sent before its shuffle or roll."""

    def _create(self, name: str, options: Mapping[str, object]) -> ApiRequest[TableName]:
        return self._action(f"{self._prefix}createTable/{path_segment(name)}", read_data("table"), **options)

    def _move(
        self, route: str, read: Callable[[httpx.Response], T], version: int | None, /, **query: object
    ) -> ApiRequest[T]:
        # Any move may be the player's last before the next shuffle or roll, so each brings a new seed.
        self.seed = secrets.token_hex(16)
        return self._action(self._prefix + route, read, **{"seed": self.seed, "version": version, **query})

    def _move_with_view(self, route: str, version: int | None, **query: object) -> ApiRequest[V]:
        return self._move(route, read_data(), version, **query)

    def _refresh_path(self) -> str:
        return f"/player/{self._transport.player_id}/{self._prefix}refresh"

    @endpoint
    def move(
        self,
        /,
        action: str,
        amount: int | str | None = None,
        *more: int | str,
        version: int | None = None,
        **query: QueryValue,
    ) -> ApiRequest[None]:
        """Makes an entry of `You.Actions` by its name: `move("stand")`, `move("bet", 5, on="field")`.

        `amount` and `more` fill the parameters in the move's route, in order.
        """
        route = "/".join(path_segment(step) for step in (action, amount, *more) if step is not None)
        return self._move(route, read_ok, version, **query)

    @endpoint
    def refresh(self, *, since: int | None = None, wait: int | None = None) -> ApiRequest[V]:
        """The player's view. With `since`, waits up to `wait` seconds for a later `Version`."""
        return poll(self._refresh_path(), since, wait)

    @endpoint
    def leave(self) -> ApiRequest[Player]:
        """Frees the seat. Live stakes are played out, and what they win goes to the balance."""
        return self._action(f"{self._prefix}leave", read_data("player"))

    @endpoint
    def add_bot(self, style: str | None = None, *, table: int | None = None) -> ApiRequest[V]:
        """Seats a house bot at a table that the player created. Name the `table` when not seated there."""
        return self._action(f"{self._prefix}addBot", read_data(), style=style, table=table)

    @endpoint
    def remove_bot(self, bot_id: int, *, table: int | None = None) -> ApiRequest[V]:
        return self._action(f"{self._prefix}removeBot/{bot_id}", read_data(), table=table)

    def changes(self, *, give_up_after: float | None = None) -> Changes[TransportT, V]:
        """For `for` or `async for`: the view now and after each change, until the player has no seat.

        It waits out an outage of the server, for ever or for `give_up_after` seconds.
        """
        return Changes(self._transport, self._refresh_path(), give_up_after)
