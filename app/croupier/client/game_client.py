"""What a player can do at a table of any game."""

import copy
import secrets
from collections.abc import Callable, Mapping
from typing import Generic, Self, TypeVar

import httpx

from croupier.client.api_request import ApiRequest, QueryValue, path_segment, read_data, read_ok
from croupier.client.changes import Changes, V, poll
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint
from croupier.client.events import E, Events
from croupier.wire.accounts import Player
from croupier.wire.common import TableName

T = TypeVar("T")


class BaseGameClient(EndpointGroup[TransportT], Generic[TransportT, V, E]):
    """A player's seat in a game. A move given a `version` raises `StaleVersion` if the table has moved on."""

    _prefix: str
    _table: int | None = None

    seed: str | None = None
    """The seed sent with the latest move. A round's `Proof` lists the last one sent before its shuffle or roll."""

    def at(self, table_id: int) -> Self:
        """This client for one of several seats, not for the last one taken. Sends no request, so is never awaited."""
        seat = copy.copy(self)
        seat._table, seat.seed = table_id, None
        return seat

    def _create(self, name: str, options: Mapping[str, object]) -> ApiRequest[TableName]:
        return self._action(f"{self._prefix}createTable/{path_segment(name)}", read_data("table"), **options)

    def _move(
        self, route: str, read: Callable[[httpx.Response], T], version: int | None, /, **query: object
    ) -> ApiRequest[T]:
        # Any move may be the player's last before the next shuffle or roll, so each brings a new seed.
        self.seed = secrets.token_hex(16)
        return self._action(
            self._prefix + route, read, **{"seed": self.seed, "version": version, "table": self._table, **query}
        )

    def _join(
        self, table_id: int, read: Callable[[httpx.Response], T], also: bool, /, **query: object
    ) -> ApiRequest[T]:
        given_up = None if also or self._table == table_id else self._table
        return self._move(f"join/{table_id}", read, None, **{"also": also or None, "table": given_up, **query})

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
    def refresh(self, *, since: int | None = None, wait: int | None = None, after: int | None = None) -> ApiRequest[V]:
        """The player's view. With `since`, waits up to `wait` seconds for a later `Version`.

        With `after`, the view has the `Events` that follow that `Seq`, at most 200, and `wait` waits for one.
        """
        return poll(self._refresh_path(), since, wait, after, table=self._table)

    @endpoint
    def leave(self) -> ApiRequest[Player]:
        """Frees the seat. Live stakes are played out, and what they win goes to the balance."""
        return self._action(f"{self._prefix}leave", read_data("player"), table=self._table)

    @endpoint
    def add_bot(self, style: str | None = None, *, table: int | None = None) -> ApiRequest[V]:
        """Seats a house bot at a table that the player hosts. Name the `table` when not seated there."""
        return self._action(
            f"{self._prefix}addBot", read_data(), style=style, table=self._table if table is None else table
        )

    @endpoint
    def remove_bot(self, bot_id: int, *, table: int | None = None) -> ApiRequest[V]:
        return self._action(
            f"{self._prefix}removeBot/{bot_id}", read_data(), table=self._table if table is None else table
        )

    def changes(self, *, give_up_after: float | None = None, chat: bool = False) -> Changes[TransportT, V]:
        """For `for` or `async for`: the view now and after each change, until the player has no seat.

        It waits out an outage of the server, for ever or for `give_up_after` seconds. With `chat`, a message
        counts as a change.
        """
        return Changes(self._transport, self._refresh_path(), give_up_after, chat, table=self._table)

    def events(self, *, after: int | None = None, give_up_after: float | None = None) -> Events[TransportT, E]:
        """For `for` or `async for`: each event at the player's table, up to and with their own `Left`.

        It starts after the `Seq` in `after`, or else when the loop does, and waits out an outage as `changes` does.
        """
        return Events(self._transport, poll(self._refresh_path(), table=self._table), after, give_up_after)
