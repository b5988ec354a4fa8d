"""Views over HTTP: ETags, waiting polls and server-sent events."""

from collections.abc import AsyncIterator
from contextlib import aclosing, nullcontext, suppress
from typing import Any

from sse_starlette import EventSourceResponse
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from croupier.api.auth.context import Visit
from croupier.api.schemas.answers import Answer
from croupier.rules.engine import no_seat
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts.credentials import Credential
from croupier.service.live.views import Glance, Sight
from croupier.storage.accounts import Account

_KEEP_ALIVE_SECONDS = 10
_STALLED_SECONDS = 20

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


def own_sight(visit: Visit, game: AnyGame, account: Account, table: AnyTable | None) -> Sight:
    if table is None:
        raise no_seat(game)
    return visit.casino.views.of(table, account.id, account.balance)


def own_glance(visit: Visit, game: AnyGame, credential: Credential, player: int) -> Glance:
    async def glance() -> Sight:
        return own_sight(visit, game, *await visit.check(credential, player, game.name))

    return glance


def spectator_glance(visit: Visit, table_id: int) -> Glance:
    async def glance() -> Sight:
        return visit.casino.views.of(await visit.casino.reader.table(table_id))

    return glance


def show(visit: Visit, sight: Sight) -> Answer:
    etag = ((b"etag", sight.etag),)
    known = visit.headers.get(b"if-none-match")
    # The quotes make this exact within a list of tags, weak or not.
    if known is not None and (sight.etag in known or known == b"*"):
        return Answer(b"", 304, etag)
    return Answer(sight.answer, 200, etag)


class Events(EventSourceResponse):
    def __init__(self, visit: Visit, sight: Sight, glance: Glance) -> None:
        visit.limits.check_streams(visit.player or visit.address)
        events = _events(visit, sight.table, glance)
        super().__init__(events, ping=_KEEP_ALIVE_SECONDS, send_timeout=_STALLED_SECONDS, sep="\n")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A reader that has stopped reading is dropped.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


async def _events(visit: Visit, table: int, glance: Glance) -> AsyncIterator[bytes]:
    """Ends when the seat, the token or the database is lost; a new request then learns why."""
    present = visit.casino.presence.streaming(visit.player) if visit.player else nullcontext()
    with suppress(Refusal), visit.limits.stream(visit.player or visit.address), present:
        async with aclosing(visit.casino.views.changes(table, glance)) as changes:
            async for sight in changes:
                yield b"id: %d\ndata: %b\n\n" % (sight.version, encoding.data_of(sight.answer))
