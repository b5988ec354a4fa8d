"""Follows a table by waiting polls. Unlike a stream's backlog, a poll never hands a slow reader an old view."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar, cast

from croupier.client.api_request import WAIT, ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import EventsExpired, NoSeat
from croupier.client.outage import send_patiently, send_patiently_async
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.client.views import has_ended

V = TypeVar("V", bound=Mapping[str, Any])


def poll(
    path: str, since: int | None = None, wait: int | None = None, after: int | None = None, **query: object
) -> ApiRequest[V]:
    if since is None and after is None:
        wait = None
    elif since is not None and wait is None:
        wait = WAIT
    return ApiRequest("GET", path, read_data(), {"since": since, "after": after, "wait": wait, **query}, wait=wait or 0)


class Changes(EndpointGroup[TransportT], Generic[TransportT, V]):
    """The present view, then the newest one after each change, until the seat is lost or the table has ended."""

    def __init__(self, transport: TransportT, path: str, give_up_after: float | None, chat: bool, **query: Any) -> None:
        super().__init__(transport)
        self._path = path
        self._give_up_after = give_up_after
        self._chat = chat
        self._query = query

    def _after(self, last: V | None, is_retry: bool) -> ApiRequest[V]:
        # A retry does not wait: downtime moves the deadline, and a restored backup may be at an earlier version.
        if last is None or is_retry:
            return poll(self._path, **self._query)
        # Chat raises only `Seq`. An older server has none.
        return poll(self._path, last["Version"], after=last.get("Seq") if self._chat else None, **self._query)

    def _is_news(self, view: V, last: V | None) -> bool:
        ignored = {} if self._chat else {"Seq": None}
        return last is None or {**view, **ignored} != {**last, **ignored}

    def __iter__(self: "Changes[SyncTransport, V]") -> Iterator[V]:
        def after(last: V | None) -> V:
            return _without_events(send_patiently(self._transport, partial(self._after, last), self._give_up_after))

        last: V | None = None
        with suppress(NoSeat):
            while not (last and has_ended(last)):
                try:
                    view = after(last)
                except EventsExpired:
                    view = after(None)
                if self._is_news(view, last):
                    yield view
                last = view

    async def __aiter__(self: "Changes[AsyncTransport, V]") -> AsyncIterator[V]:
        async def after(last: V | None) -> V:
            describe = partial(self._after, last)
            return _without_events(await send_patiently_async(self._transport, describe, self._give_up_after))

        last: V | None = None
        with suppress(NoSeat):
            while not (last and has_ended(last)):
                try:
                    view = await after(last)
                except EventsExpired:
                    view = await after(None)
                if self._is_news(view, last):
                    yield view
                last = view


def _without_events(view: V) -> V:
    """They come with `after`, but not with every poll, so a reader could not count on them."""
    return cast(V, {key: value for key, value in view.items() if key != "Events"})
