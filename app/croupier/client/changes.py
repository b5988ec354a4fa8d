"""Follows a table by waiting polls. Unlike a stream's backlog, a poll never hands a slow reader an old view."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from croupier.client.api_request import WAIT, ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import NoSeat
from croupier.client.outage import send_patiently, send_patiently_async
from croupier.client.transport import AsyncTransport, SyncTransport

V = TypeVar("V", bound=Mapping[str, Any])


def poll(
    path: str, seat: int | None = None, since: int | None = None, wait: int | None = None, after: int | None = None
) -> ApiRequest[V]:
    if since is None and after is None:
        wait = None
    elif since is not None and wait is None:
        wait = WAIT
    query = {"since": since, "after": after, "wait": wait, "table": seat}
    return ApiRequest("GET", path, read_data(), query, wait=wait or 0)


class Changes(EndpointGroup[TransportT], Generic[TransportT, V]):
    """The present view, then the newest one after each change. A player's ends when they lose the seat."""

    def __init__(self, transport: TransportT, path: str, seat: int | None, give_up_after: float | None) -> None:
        super().__init__(transport)
        self._path = path
        self._seat = seat
        self._give_up_after = give_up_after

    def _after(self, last: V | None, is_retry: bool) -> ApiRequest[V]:
        # A retry does not wait: downtime moves the deadline, and a restored backup may be at an earlier version.
        return poll(self._path, self._seat, None if last is None or is_retry else last["Version"])

    def __iter__(self: "Changes[SyncTransport, V]") -> Iterator[V]:
        last: V | None = None
        with suppress(NoSeat):
            while True:
                view = send_patiently(self._transport, partial(self._after, last), self._give_up_after)
                if view != last:
                    yield view
                last = view

    async def __aiter__(self: "Changes[AsyncTransport, V]") -> AsyncIterator[V]:
        last: V | None = None
        with suppress(NoSeat):
            while True:
                view = await send_patiently_async(self._transport, partial(self._after, last), self._give_up_after)
                if view != last:
                    yield view
                last = view
