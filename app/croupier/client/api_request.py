"""A route is described once, as an `ApiRequest`. The transport decides whether the caller blocks or awaits."""

from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload
from urllib.parse import quote
from uuid import uuid4

import httpx

from croupier.client.errors import from_answer

if TYPE_CHECKING:
    from croupier.client.transport import AsyncTransport, SyncTransport, Transport

T = TypeVar("T")
P = ParamSpec("P")
TransportT = TypeVar("TransportT", bound="Transport", covariant=True)


def read_data(key: str | None = None) -> Callable[[httpx.Response], Any]:
    """Reads an answer's `data`, or one key of it."""

    def read(response: httpx.Response) -> Any:
        try:
            found = response.json()["data"]
            return found if key is None else found[key]
        except (ValueError, KeyError, TypeError):
            raise from_answer(response) from None

    return read


def read_ok(response: httpx.Response) -> None:
    """Reads an answer that only says that all went well. Some other server's 200 must not pass for that."""
    with suppress(ValueError, KeyError, TypeError):
        if response.json()["status"] == "ok":
            return
    raise from_answer(response)


def path_segment(text: object) -> str:
    """One step of a path. Dots are escaped too, or a table named `..` would climb out of its route."""
    return quote(str(text), safe="").replace(".", "%2E")


@dataclass(frozen=True)
class ApiRequest(Generic[T]):
    """`path` lies under /v1. A `query` value of None is left out. `wait` is how long the server may hold the answer."""

    method: str
    path: str
    read: Callable[[httpx.Response], T]
    query: Mapping[str, Any] = field(default_factory=dict)
    body: object = None
    key: str | None = None
    wait: float = 0

    @property
    def repeatable(self) -> bool:
        return self.method == "GET" or self.key is not None


class EndpointGroup(Generic[TransportT]):
    def __init__(self, transport: TransportT) -> None:
        self._transport = transport

    def _action(self, route: str, read: Callable[[httpx.Response], T], **query: object) -> ApiRequest[T]:
        """One of the player's own actions, under a fresh key so that it can be repeated safely."""
        return ApiRequest("POST", f"/player/{self._transport.player_id}/{route}", read, query, key=uuid4().hex)


class endpoint(Generic[P, T]):
    """Turns a method that describes a call into one that makes it, typed as `T` or as a coroutine of `T`."""

    def __init__(self, describe: Callable[Concatenate[Any, P], ApiRequest[T]]) -> None:
        self._describe = describe
        self.__doc__ = describe.__doc__

    @overload
    def __get__(self, group: None, owner: type) -> Self: ...
    @overload
    def __get__(self, group: "EndpointGroup[SyncTransport]", owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, group: "EndpointGroup[AsyncTransport]", owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, group: "EndpointGroup[Any] | None", owner: type) -> Any:
        if group is None:
            return self

        @wraps(self._describe.__get__(group))
        def send(*args: P.args, **kwargs: P.kwargs) -> Any:
            return group._transport.send(self._describe(group, *args, **kwargs))

        return send
