"""Server-sent events: a stream of views, or of a table's events."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from typing import Any

from sse_starlette import EventSourceResponse
from sse_starlette.sse import SendTimeoutError
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from croupier.api.auth.context import TAKES_TICKET, RequestContext
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.live.events import shown_to
from croupier.service.live.following import RECHECK_SECONDS, ViewLoader
from croupier.service.live.views import EncodedView

_KEEP_ALIVE_SECONDS = 10
# For an embedder's own server. `croupier serve` tells a stopped reader from a slow one, and resets it sooner.
_STALLED_SECONDS = 120
_MESSAGE = {
    "type": "object",
    "properties": {"id": {"type": "string"}, "data": {"type": "string", "contentMediaType": "application/json"}},
}


def _route(number: str, data: str) -> dict[str, Any]:
    example = {"id": "7", "data": f'{{"{number}":7}}'}
    answer = {
        "description": f"Server-sent events. In each, `id` is the `{number}` and `data` is {data}.",
        "content": {"text/event-stream": {"schema": _MESSAGE, "example": example}},
    }
    return {"response_class": Response, "responses": {200: answer}, "dependencies": [TAKES_TICKET]}


VIEWS_ROUTE = _route("Version", "the whole view")
EVENTS_ROUTE = _route("Seq", "one event")


def of_views(context: RequestContext, first: EncodedView, load_view: ViewLoader) -> Response:
    async def messages() -> AsyncGenerator[bytes]:
        async with aclosing(context.services.following.views(first.table, load_view)) as views:
            async for view in views:
                yield _message(view.version, encoding.data_of(view.answer))

    return _Stream(context, messages())


def of_events(context: RequestContext, view: EncodedView, load_view: ViewLoader, after: int | None) -> Response:
    async def messages() -> AsyncGenerator[bytes]:
        seq = view.seq if after is None else after
        if after is None:
            # An id with no data gives an EventSource a place to resume from, should it be cut off before any event.
            yield b"id: %d\n\n" % seq
        async with aclosing(context.services.following.events(view, seq, load_view, RECHECK_SECONDS)) as changes:
            async for _, events in changes:
                yield b"".join(_message(*each) for each in enumerate(shown_to(context.player, events), seq + 1))
                seq += len(events)

    return _Stream(context, messages())


def _message(number: int, data: bytes) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (number, data)


class _Stream(EventSourceResponse):
    def __init__(self, context: RequestContext, messages: AsyncGenerator[bytes]) -> None:
        context.limits.check_streams(context.who)
        super().__init__(_counted(context, messages), ping=_KEEP_ALIVE_SECONDS, send_timeout=_STALLED_SECONDS, sep="\n")
        # The library says keep-alive, even where the stream ends by closing the connection.
        del self.headers["connection"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A reader that has stopped reading is dropped.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


async def _counted(context: RequestContext, messages: AsyncGenerator[bytes]) -> AsyncIterator[bytes]:
    """Ends at a refusal, as when the seat or the token is lost; a new request then learns why."""
    with suppress(Refusal), context.streaming():
        async with aclosing(messages):
            async for message in messages:
                yield message
