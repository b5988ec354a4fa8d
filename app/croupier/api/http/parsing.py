"""Turns a connection's bytes into a short queue of requests: uvicorn's parsing, bounded and mended."""

from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import failure

_MAX_HEAD = 64 * 1024
# The parser cannot be paused, so this is what bounds the requests that it queues in one go.
_SLICE = 1024
_UNREADABLE = "The request is not valid HTTP/1.1, or its URL is too long; percent-encode a URL, as in %20 for a space"
_NO_LENGTH = "A request with a body needs a Content-Length; nothing was changed"
_FRAMING = (b"content-length", b"transfer-encoding")


class RequestParser(HttpToolsProtocol):
    """It puts every request into `pipeline`, newest first, and starts none."""

    # With these in its dictionary too, an instance would be too large for Python's quick attribute access.
    __slots__ = ("_head_bytes", "refusal", "unparsed")

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.parser = httptools.HttpRequestParser(self)
        self.unparsed: bytes | memoryview = b""
        self.refusal: Answer | None = None
        """The connection's last answer, which follows those to the requests before it."""
        # Bytes since the request last got anywhere. The parser would keep any number.
        self._head_bytes = 0

    def parse_slice(self) -> None:
        data, newest = self.unparsed, self.cycle
        if len(data) <= _SLICE and not self._head_bytes:
            self.unparsed = b""
        else:
            # A view, or each slice would copy all that follows it.
            whole, size = memoryview(data), min(_SLICE, _MAX_HEAD - self._head_bytes)
            data, self.unparsed = whole[:size], whole[size:] or b""
        self._head_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._is_handshake():
                self.become_socket()
                return
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse_unreadable()
        if self.cycle is not newest:
            self._head_bytes = 0
        elif self._head_bytes >= _MAX_HEAD:
            self.refusal = failure(413, "too_large", f"The URL and headers exceed {_MAX_HEAD // 1024} KiB")

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self.pipeline.appendleft((cycle, app))

    def _refuse_unreadable(self) -> None:
        """A request that the bad bytes belong to is taken off the queue, so that it is refused without acting."""
        self.refusal = failure(400, "bad_input", _UNREADABLE)
        if not self.pipeline:
            return
        request = self.cycle.scope
        if self.cycle.more_body:
            self.pipeline.popleft()
        elif request["method"] == "POST" and not any(name in _FRAMING for name, _ in request["headers"]):
            self.pipeline.popleft()
            self.refusal = failure(400, "bad_input", _NO_LENGTH)

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave every such request to `parse_slice`."""
        return True

    def _is_handshake(self) -> bool:
        """A connection that still owes an answer cannot change its protocol."""
        is_free = self.cycle is None or self.cycle.response_complete
        return is_free and self._get_upgrade() == b"websocket" and self.scope["method"] == "GET" and self.url.isascii()

    def become_socket(self) -> None:
        self.unparsed = b""
        self.handle_websocket_upgrade()

    def _decline_upgrade(self, rest: bytes | memoryview) -> None:
        """Reads the request again without its offer, at which the parser drops the body. Java's client makes one."""
        kept = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        if len(kept) == len(self.headers):
            self.refusal = failure(400, "bad_input", "This server is no proxy, and does not take CONNECT")
            return
        start = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        self.parser = httptools.HttpRequestParser(self)
        self.unparsed = b"".join((b"\r\n".join((start, *kept, b"", rest)), self.unparsed))
        self._head_bytes = 0
