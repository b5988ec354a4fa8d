"""Follows a table by waiting polls. Unlike a stream's backlog, a poll never hands a slow reader an old view."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

import tenacity

from croupier.client.api_request import ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import NoSeat
from croupier.client.outage import Outage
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

    def __init__(self, transport: TransportT, path: str, give_up_after: float | None) -> None:
        super().__init__(transport)
        self._path = path
        self._give_up_after = give_up_after

    def _after(self, last: V | None, attempt: tenacity.AttemptManager) -> ApiRequest[V]:
        # A retry does not wait: downtime moves the deadline, and a restored backup may be at an earlier version.
        if last is None or attempt.retry_state.attempt_number > 1:
            return poll(self._path, None, None)
        return poll(self._path, last["Version"], None)

    def __iter__(self: "Changes[SyncTransport, V]") -> Iterator[V]:
        last = None
        with suppress(NoSeat):
            while True:
                for attempt in tenacity.Retrying(**Outage(self._give_up_after).policy):
                    with attempt:
                        view = self._transport.send(self._after(last, attempt), retry=False)
                if view != last:
                    yield view
                last = view

    async def __aiter__(self: "Changes[AsyncTransport, V]") -> AsyncIterator[V]:
        last = None
        with suppress(NoSeat):
            while True:
                async for attempt in tenacity.AsyncRetrying(**Outage(self._give_up_after).policy):
                    with attempt:
                        view = await self._transport.send(self._after(last, attempt), retry=False)
                if view != last:
                    yield view
                last = view
