"""Files for a browser to save: their headers, and one that is sent as it is made."""

import asyncio
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from urllib.parse import quote

from starlette.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from croupier.api.auth.context import RequestContext
from croupier.rules.game import AnyTable
from croupier.rules.refusal import Refusal
from croupier.service.telemetry import log

# For an embedder's own server. `croupier serve` resets a reader that has stopped sooner.
_STALLED_SECONDS = 120
_MAX_NAME = 40


def file_headers(table: AnyTable, ending: str) -> dict[str, str]:
    """Only the letters and digits of a table's name are used, and those percent-encoded."""
    plain = f"table-{table.id}{ending}"
    words = "-".join(re.findall(r"\w+", table.name))[:_MAX_NAME].rstrip("-")
    named = f"; filename*=UTF-8''{quote(words, safe='')}-{plain}" if words else ""
    return {"Content-Disposition": f'attachment; filename="{plain}"{named}', "X-Content-Type-Options": "nosniff"}


class Download(StreamingResponse):
    """It counts as a stream. Until its first part is ready, a refusal is answered in the usual way."""

    def __init__(self, context: RequestContext, parts: AsyncGenerator[bytes], headers: dict[str, str]) -> None:
        super().__init__(parts, headers=headers, media_type="text/plain")
        self._context = context
        self._parts = parts
        self._first = b""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(_STALLED_SECONDS):
                await send(message)

        with self._context.limits.stream(self._context.who):
            async with aclosing(self._parts):
                self._first = await anext(self._parts, b"")
                if scope["method"] == "HEAD":
                    await self._parts.aclose()
                with suppress(TimeoutError):
                    await super().__call__(scope, receive, send_in_time)

    async def stream_response(self, send: Send) -> None:
        """A file that fails midway never gets its end, so the server closes the connection and the client can tell."""
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        await send(_body(self._first))
        try:
            async for part in self._parts:
                await send(_body(part))
        except Refusal as refusal:
            log.warning("download_broken", code=refusal.code, player=self._context.player)
            await send(_last_line(refusal.sentence))
        except (TimeoutError, OSError):
            raise
        except Exception:
            log.exception("download_broken", player=self._context.player)
            await send(_last_line("The server failed; its log has the cause"))
        else:
            await send({"type": "http.response.body"})


def _body(part: bytes) -> Message:
    return {"type": "http.response.body", "body": part, "more_body": True}


def _last_line(cause: str) -> Message:
    """Over HTTP/1.0, which proxies use, a closed connection is an ordinary end. This line is neither JSON nor TOML."""
    return _body(f"ERROR: this file is incomplete. {cause}\n".encode())
