"""Makes one description of a route into a method of both the blocking client and the asyncio one."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload
from uuid import uuid4

import httpx

from croupier.client.api_request import ApiRequest
from croupier.client.transport import AsyncTransport, SyncTransport, Transport

T = TypeVar("T")
P = ParamSpec("P")
TransportT = TypeVar("TransportT", bound=Transport, covariant=True)


class EndpointGroup(Generic[TransportT]):
    def __init__(self, transport: TransportT) -> None:
        self._transport = transport

    def _send(self, request: ApiRequest[Any]) -> Any:
        return self._transport.send(request)

    def _action(self, route: str, read: Callable[[httpx.Response], T], /, **query: object) -> ApiRequest[T]:
        """One of the player's own actions, under a fresh key so that it can be repeated safely."""
        return ApiRequest("POST", f"/player/{self._transport.player_id}/{route}", read, query, key=uuid4().hex)


class endpoint(Generic[P, T]):
    """Turns a method that describes a request into one that sends it, typed as `T` or as a coroutine of `T`."""

    def __init__(self, describe: Callable[Concatenate[Any, P], ApiRequest[T]]) -> None:
        self._describe = describe
        self.__doc__ = describe.__doc__

    @overload
    def __get__(self, group: None, owner: type) -> Self: ...
    @overload
    def __get__(self, group: EndpointGroup[SyncTransport], owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, group: EndpointGroup[AsyncTransport], owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, group: EndpointGroup[Any] | None, owner: type) -> Any:
        if group is None:
            return self

        @wraps(self._describe.__get__(group))
        def send(*args: P.args, **kwargs: P.kwargs) -> Any:
            return group._send(self._describe(group, *args, **kwargs))

        return send
