"""What happens to a request before the application sees it: uvicorn's HTTP, mended where clients trip over it."""

from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from croupier.api.http.transport import JoiningTransport
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import failure
from croupier.service.telemetry import log

_MAX_HEAD = 64 * 1024
_UNREADABLE = "The request is not valid HTTP/1.1, or its URL is too long; percent-encode a URL, as in %20 for a space"


class Protocol(HttpToolsProtocol):
    _head_bytes = 0
    """Received since the request last got anywhere. The parser would keep any number."""

    def connection_made(self, transport: Any) -> None:
        self._joining = JoiningTransport(transport)
        super().connection_made(cast(Any, self._joining))
        self._answered_at = self.loop.time()
        self._close_if_idle()

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle_timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._joining.flush()
        self._answered_at = self.loop.time()
        if self.pipeline:
            super().on_response_complete()
        elif not self.transport.is_closing():
            self.flow.resume_reading()

    def _close_if_idle(self) -> None:
        """One timer for the connection. uvicorn would set one for each request, at a tenth of a poll's cost."""
        answering = self.cycle is not None and not self.cycle.response_complete
        left = self.timeout_keep_alive - (0 if answering else self.loop.time() - self._answered_at)
        if left > 0:
            self._idle_timer = self.loop.call_later(left, self._close_if_idle)
        else:
            self.transport.close()

    def data_received(self, data: bytes) -> None:
        request = self.scope
        self._head_bytes += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserUpgrade as upgrade:
                data = self._decline_upgrade(data[upgrade.args[0] :])
            except httptools.HttpParserError:
                self._refuse(failure(400, "bad_input", _UNREADABLE))
                return
        if self.scope is not request:
            self._head_bytes = 0
        elif self._head_bytes > _MAX_HEAD:
            self._refuse(failure(413, "too_large", f"The URL and headers exceed {_MAX_HEAD // 1024} KiB"))

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave every such request to `_decline_upgrade`."""
        return True

    def _decline_upgrade(self, rest: bytes) -> bytes:
        """The request again without its offer, at which the parser drops the body. Java's client always makes one."""
        kept = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        if len(kept) == len(self.headers):
            self._refuse(failure(400, "bad_input", "This server is no proxy, and does not take CONNECT"))
            return b""
        start = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join((start, *kept, b"", rest))

    def _refuse(self, answer: Answer) -> None:
        log.info("unreadable_request", status=answer.status_code)
        headers = (*self.server_state.default_headers, *answer.raw_headers, (b"connection", b"close"))
        head = b"".join(b"%b: %b\r\n" % header for header in headers)
        self.transport.write(b"".join((STATUS_LINE[answer.status_code], head, b"\r\n", answer.body)))
        self.transport.close()
