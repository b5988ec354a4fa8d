"""Follows a table by waiting polls. Unlike a stream's backlog, a poll never hands a slow reader an old view."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from croupier.client.api_request import ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import NoSeat
from croupier.client.transport import AsyncTransport, SyncTransport

V = TypeVar("V", bound=Mapping[str, Any])

_WAIT = 25


def poll(path: str, since: int | None, wait: int | None) -> ApiRequest[V]:
    if since is None:
        return ApiRequest("GET", path, read_data())
    wait = _WAIT if wait is None else wait
    return ApiRequest("GET", path, read_data(), {"since": since, "wait": wait}, wait=wait)


class Changes(EndpointGroup[TransportT], Generic[TransportT, V]):
    """The present view, then the newest one after each change. A player's ends when they lose the seat."""

    def __init__(self, transport: TransportT, path: str) -> None:
        super().__init__(transport)
        self._path = path

    def _after(self, last: V | None) -> ApiRequest[V]:
        return poll(self._path, None if last is None else last["Version"], None)

    def __iter__(self: "Changes[SyncTransport, V]") -> Iterator[V]:
        last = None
        with suppress(NoSeat):
            while True:
                view = self._transport.send(self._after(last))
                if view != last:
                    yield view
                last = view

    async def __aiter__(self: "Changes[AsyncTransport, V]") -> AsyncIterator[V]:
        last = None
        with suppress(NoSeat):
            while True:
                view = await self._transport.send(self._after(last))
                if view != last:
                    yield view
                last = view
