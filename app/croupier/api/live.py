"""Views over HTTP: ETags, waiting polls and server-sent events."""

from collections.abc import AsyncIterator
from contextlib import aclosing, nullcontext, suppress
from typing import Any

from sse_starlette import EventSourceResponse
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from croupier.api.auth.context import RequestContext
from croupier.api.schemas.answers import Answer
from croupier.rules.engine import no_seat
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts.credentials import Credential
from croupier.service.live.views import EncodedView, ViewLoader
from croupier.storage.accounts import Account

_KEEP_ALIVE_SECONDS = 10
# For an embedder's own server. `croupier serve` tells a stopped reader from a slow one, and resets it sooner.
_STALLED_SECONDS = 120

_EVENT = {
    "type": "object",
    "properties": {"id": {"type": "string"}, "data": {"type": "string", "contentMediaType": "application/json"}},
}
STREAM_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Server-sent events. In each, `id` is the `Version` and `data` is the whole view.",
        "content": {"text/event-stream": {"schema": _EVENT, "example": {"id": "7", "data": '{"Version":7}'}}},
    }
}


def own_view(context: RequestContext, game: AnyGame, account: Account, table: AnyTable | None) -> EncodedView:
    if table is None:
        raise no_seat(game)
    return context.services.views.of(table, account.id, account.balance)


def own_loader(context: RequestContext, game: AnyGame, credential: Credential, player: int) -> ViewLoader:
    async def load_view() -> EncodedView:
        return own_view(context, game, *await context.check(credential, player, game.name))

    return load_view


def spectator_loader(context: RequestContext, table_id: int) -> ViewLoader:
    async def load_view() -> EncodedView:
        return context.services.views.of(await context.services.reader.table(table_id))

    return load_view


def show(context: RequestContext, view: EncodedView) -> Answer:
    etag = ((b"etag", view.etag),)
    known = context.headers.get(b"if-none-match")
    # The quotes make this exact within a list of tags, weak or not.
    if known is not None and (view.etag in known or known == b"*"):
        return Answer(b"", 304, etag)
    return Answer(view.answer, 200, etag)


class Events(EventSourceResponse):
    def __init__(self, context: RequestContext, view: EncodedView, load_view: ViewLoader) -> None:
        context.limits.check_streams(context.player or context.address)
        events = _events(context, view.table, load_view)
        super().__init__(events, ping=_KEEP_ALIVE_SECONDS, send_timeout=_STALLED_SECONDS, sep="\n")
        # The library says keep-alive, even where the stream ends by closing the connection.
        del self.headers["connection"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A reader that has stopped reading is dropped.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


async def _events(context: RequestContext, table: int, load_view: ViewLoader) -> AsyncIterator[bytes]:
    """Ends when the seat, the token or the database is lost; a new request then learns why."""
    present = context.services.presence.streaming(context.player) if context.player else nullcontext()
    with suppress(Refusal), context.limits.stream(context.player or context.address), present:
        async with aclosing(context.services.views.changes(table, load_view)) as changes:
            async for view in changes:
                yield b"id: %d\ndata: %b\n\n" % (view.version, encoding.data_of(view.answer))
