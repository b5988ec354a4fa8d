"""Follows a table's events by waiting polls. The reader holds only its place, so nothing piles up or is lost."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any, Generic, TypeVar

from croupier.client.api_request import WAIT, ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.outage import send_patiently, send_patiently_async
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.client.views import has_ended, is_closed
from croupier.wire.common import BaseView

E = TypeVar("E", bound=Mapping[str, Any])


def page(
    table_id: int, after: int | None, code: str | None, limit: int | None = None, wait: int | None = None
) -> ApiRequest[list[E]]:
    query = {"after": after, "limit": limit, "wait": wait, "code": code}
    return ApiRequest("GET", f"/tables/{table_id}/events", read_data("events"), query, wait=wait or 0)


class Events(EndpointGroup[TransportT], Generic[TransportT, E]):
    """Each event once and in order. A second loop over it goes on where the first stopped."""

    def __init__(
        self, transport: TransportT, view: ApiRequest[BaseView], after: int | None, give_up_after: float | None
    ) -> None:
        """`view` tells which table it is. A player's events end with that seat, and a spectator's with the table."""
        super().__init__(transport)
        self.after = after
        """The `Seq` of the last event given, to keep for a later `events(after=)`."""
        self._view_request = view
        self._give_up_after = give_up_after
        self._view: BaseView | None = None
        self._closed = False
        self._ended = False

    def _begin(self, view: BaseView) -> BaseView:
        self.after = view["Seq"] if self.after is None else self.after
        self._closed = is_closed(view)
        return view

    def _next_page(self, view: BaseView) -> ApiRequest[list[E]]:
        return page(view["Table"]["Id"], self.after, self._view_request.query.get("code"), wait=WAIT)

    def _may_be_over(self, view: Mapping[str, Any]) -> bool:
        """No event says that a closed table has played its last, so the view is read again before each wait."""
        return self._closed and not view["You"]

    def _is_over(self, latest: BaseView) -> bool:
        return has_ended(latest) and latest["Seq"] == self.after

    def _give(self, view: Mapping[str, Any], events: list[E]) -> Iterator[E]:
        player = view["You"] and view["You"]["Id"]
        for event in events:
            self.after = event["Seq"]
            self._closed |= event["Type"] == "Closed"
            # An earlier `Left` was from a seat that the player had before this one.
            self._ended = (event["Type"], event["PlayerId"]) == ("Left", player) and event["Seq"] > view["Seq"]
            yield event
            if self._ended:
                return

    def __iter__(self: "Events[SyncTransport, E]") -> Iterator[E]:
        def send(request: ApiRequest[Any]) -> Any:
            return send_patiently(self._transport, lambda _: request, self._give_up_after)

        view = self._view = self._view or self._begin(send(self._view_request))
        while not self._ended:
            if self._may_be_over(view) and self._is_over(send(self._view_request)):
                return
            yield from self._give(view, send(self._next_page(view)))

    async def __aiter__(self: "Events[AsyncTransport, E]") -> AsyncIterator[E]:
        async def send(request: ApiRequest[Any]) -> Any:
            return await send_patiently_async(self._transport, lambda _: request, self._give_up_after)

        view = self._view = self._view or self._begin(await send(self._view_request))
        while not self._ended:
            if self._may_be_over(view) and self._is_over(await send(self._view_request)):
                return
            for event in self._give(view, await send(self._next_page(view))):
                yield event
