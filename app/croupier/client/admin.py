"""The routes that take the server's admin key, for operators and integrators."""

import os
import re
from typing import Literal
from uuid import uuid4

import httpx

from croupier.client.api_request import ApiRequest, read_data, read_ok
from croupier.client.closing import AsyncClosable, Closable
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint
from croupier.client.hosts import table_action
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.client.views import View
from croupier.wire.accounts import Login
from croupier.wire.admin import AdminLogEntry, ManagedPlayer
from croupier.wire.tournaments import Tournament

HostPower = Literal["kick", "unban", "pause", "resume", "close", "host", "newCode", "mute", "unmute"]

_TIMEOUT = 10.0
_RETRIES = 5
# A rename, an erase and a reset answer only when every row has been seen to.
_LONG_JOB_SECONDS = 600


def _as_login(key: str | None) -> Login:
    """No error quotes the key, as httpx's would for one that does not fit a header."""
    key = (os.environ.get("CROUPIER_ADMIN_KEY", "") if key is None else key).strip()
    if not key:
        raise ValueError("There is no admin key; set CROUPIER_ADMIN_KEY to the server's own")
    if not re.fullmatch("[ -~]+", key):
        raise ValueError("The admin key must be one line of ASCII characters")
    return {"Id": 0, "Token": key}


def _change(path: str, body: object = None, *, key: str | None = None, wait: float = 0) -> ApiRequest[ManagedPlayer]:
    return ApiRequest("POST", f"/admin/{path}", read_data("player"), body=body, key=key or uuid4().hex, wait=wait)


class BaseAdminClient(EndpointGroup[TransportT]):
    """Every change is sent under an idempotency key. Lists are newest first; `before` is the last `Id` seen."""

    @property
    def url(self) -> str:
        return str(self._transport.url).rstrip("/")

    @endpoint
    def players(
        self,
        search: str | None = None,
        *,
        username: str | None = None,
        limit: int | None = None,
        before: int | None = None,
    ) -> ApiRequest[list[ManagedPlayer]]:
        """`search` is an id, or part of a name, an address or an `ExternalId`. `username` is a whole one."""
        query = {"q": search, "username": username, "limit": limit, "before": before}
        return ApiRequest("GET", "/admin/players", read_data("players"), query)

    @endpoint
    def player(self, player_id: int) -> ApiRequest[ManagedPlayer]:
        return ApiRequest("GET", f"/admin/players/{player_id}", read_data("player"))

    @endpoint
    def create_player(
        self, username: str, *, external_id: str | int | None = None, password: str | None = None
    ) -> ApiRequest[ManagedPlayer]:
        """An `external_id` that is already known gives its player, and changes nothing."""
        return _change("players", {"Username": username, "ExternalId": external_id, "Password": password})

    @endpoint
    def token(self, player_id: int) -> ApiRequest[Login]:
        """Give it to a `Client` as `session=`, to act as the player."""
        return ApiRequest("POST", f"/admin/players/{player_id}/token", read_data(), key=uuid4().hex)

    @endpoint
    def coins(
        self, player_id: int, amount: int, note: str | None = None, *, key: str | None = None
    ) -> ApiRequest[ManagedPlayer]:
        """A negative `amount` takes coins. Calls with the same `key`, of ASCII text, pay only once in 24 hours."""
        if key is not None and not re.fullmatch("[!-~]([ -~]*[!-~])?", key):
            raise ValueError(f"The key {key!r} must be one line of ASCII characters, with no space at either end")
        return _change(f"players/{player_id}/coins", {"Amount": amount, "Note": note}, key=key)

    @endpoint
    def set_password(self, player_id: int, password: str) -> ApiRequest[ManagedPlayer]:
        """Also revokes all of the player's tokens."""
        return _change(f"players/{player_id}/password", {"Password": password})

    @endpoint
    def rename(self, player_id: int, username: str) -> ApiRequest[ManagedPlayer]:
        return _change(f"players/{player_id}/rename", {"Username": username}, wait=_LONG_JOB_SECONDS)

    @endpoint
    def ban(self, player_id: int) -> ApiRequest[ManagedPlayer]:
        return _change(f"players/{player_id}/ban")

    @endpoint
    def unban(self, player_id: int) -> ApiRequest[ManagedPlayer]:
        return _change(f"players/{player_id}/unban")

    @endpoint
    def erase(self, player_id: int) -> ApiRequest[ManagedPlayer]:
        """Removes the person's names, address and chat. It cannot be undone."""
        return _change(f"players/{player_id}/erase", wait=_LONG_JOB_SECONDS)

    @endpoint
    def cancel_tournament(self, tournament_id: int) -> ApiRequest[Tournament]:
        """Gives back every buy-in, less prizes already paid."""
        path = f"/admin/tournaments/{tournament_id}/cancel"
        return ApiRequest("POST", path, read_data("tournament"), key=uuid4().hex)

    @endpoint
    def reset_leaderboard(self) -> ApiRequest[None]:
        return ApiRequest("POST", "/admin/leaderboard/reset", read_ok, key=uuid4().hex, wait=_LONG_JOB_SECONDS)

    @endpoint
    def log(self, *, limit: int | None = None, before: int | None = None) -> ApiRequest[list[AdminLogEntry]]:
        return ApiRequest("GET", "/admin/log", read_data("log"), {"limit": limit, "before": before})

    @endpoint
    def as_host(
        self, table_id: int, power: HostPower, player_id: int | None = None, *, ban: bool = False
    ) -> ApiRequest[View]:
        """Uses a host's power at any table: `as_host(4, "pause")`, `as_host(4, "kick", 7, ban=True)`."""
        return table_action(table_id, power if player_id is None else f"{power}/{player_id}", ban=ban or None)

    @endpoint
    def chat(self, table_id: int, text: str) -> ApiRequest[View]:
        """Speaks at any table, as the operator."""
        return table_action(table_id, "chat", {"Text": text})


class AdminClient(BaseAdminClient[SyncTransport], Closable):
    """The operator's blocking client. `url` defaults as `Client`'s does, and `key` to `CROUPIER_ADMIN_KEY`."""

    def __init__(
        self,
        url: str | None = None,
        *,
        key: str | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        super().__init__(SyncTransport(url, _as_login(key), timeout, retries, transport, socket=False))


class AsyncAdminClient(BaseAdminClient[AsyncTransport], AsyncClosable):
    """`AdminClient` for asyncio: the same methods, awaited."""

    def __init__(
        self,
        url: str | None = None,
        *,
        key: str | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(AsyncTransport(url, _as_login(key), timeout, retries, transport, socket=False))
