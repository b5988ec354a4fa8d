"""One connection: it answers its requests in order, and waits for its client only until a deadline."""

import asyncio
import math
from contextlib import suppress
from functools import partial
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from croupier.api.http.connections import Connections
from croupier.api.http.parsing import RequestParser
from croupier.api.http.transport import HeldFlow, JoiningTransport
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import failure, refused
from croupier.service.errors import Unavailable
from croupier.service.telemetry import DROPPED_CONNECTIONS, log

_FULL = Unavailable("unavailable", "The server has too many connections; nothing was changed, so try again shortly")
_STOPPING = Unavailable("unavailable", "The server is stopping; nothing was changed, so try again shortly")


class Protocol(RequestParser):
    __slots__ = (
        "_all",
        "_answering",
        "_handed_over",
        "_refused",
        "_request_by",
        "_sent_by",
        "_socket",
        "_timer",
        "_unsent_bytes",
    )

    flow: HeldFlow
    _timer: asyncio.TimerHandle

    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = connections
        self._answering: RequestResponseCycle | None = None
        self._refused = self._handed_over = False
        self._request_by = self.loop.time() + connections.head_seconds
        self._sent_by = math.inf
        self._unsent_bytes = 0

    def connection_made(self, transport: Any) -> None:
        self._socket = JoiningTransport(transport)
        super().connection_made(cast(Any, self._socket))
        self.flow = HeldFlow(transport)
        self._check_deadlines()
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._all.remove(self)
        self._disconnect()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            self.unparsed = b"".join((self.unparsed, data)) if self.unparsed else data
            self._advance()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Whether to stay open. A client such as `nc` closes its side after the request, and still wants the answer."""
        cycle = self._answering
        # This is also the only prompt sign that a stream's reader has gone.
        if cycle is None or cycle.more_body or (cycle.response_started and not cycle.expected_content_length):
            return False
        cycle.keep_alive = False
        # The client may as well have gone, so it must not keep another out.
        self._all.idle[self] = None
        return True

    def on_response_complete(self) -> None:
        self._socket.flush()
        self._answering = None
        if self.transport.is_closing():
            return
        self._request_by = self.loop.time() + self._all.idle_seconds
        self._all.unfinished.pop(self, None)
        self._all.idle[self] = None
        if self.flow.held or self._has_part_of_a_head():
            self._advance()
        self.flow.resume_reading()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait_for_reader()
        self._all.fell_behind(self, self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        self._sent_by = math.inf
        self._all.caught_up(self)

    def shutdown(self) -> None:
        if self._answering:
            self._answering.keep_alive = False
        else:
            self.transport.close()
        self._timer.cancel()
        self._timer = self.loop.call_later(self._all.stop_seconds, self._stop_waiting)

    def become_socket(self) -> None:
        self._timer.cancel()
        self._all.remove(self)
        self.flow.held = False
        self.flow.resume_reading()
        self.transport = self._socket.plain
        self._handed_over = True
        super().become_socket()

    def evict(self) -> None:
        DROPPED_CONNECTIONS.labels("no_room").inc()
        self._drop(_FULL)

    def _stop_waiting(self) -> None:
        if self.transport.get_write_buffer_size() or self._awaits_body():
            self._drop(_STOPPING)

    def _drop(self, reason: Unavailable) -> None:
        self._all.remove(self)
        if self.transport.get_write_buffer_size():
            self._socket.reset()
        elif self._answering and not self._awaits_body():
            # It may have acted, so no refusal would be true.
            self.transport.close()
        elif not self.transport.is_closing():
            if not self._refused and (self._answering or self._has_part_of_a_head()):
                self._write(refused(reason))
            self.transport.close()
        self._disconnect()

    def _advance(self) -> None:
        """Parses only while no request is queued, and reads only while nothing is left to parse."""
        while True:
            if self.pipeline and self._answering is None:
                self._answer(*self.pipeline.pop())
            if self.pipeline or self.refusal or not self.unparsed:
                break
            self.parse_slice()
        if self._handed_over:
            return
        if self.refusal and (self._answering is None or self._awaits_body()):
            self._refuse(self.refusal)
        elif self.pipeline or self.refusal:
            self.flow.held = True
            self.flow.pause_reading()
        else:
            if self.flow.held:
                self.flow.held = False
                self.flow.resume_reading()
            if self._answering is None and self._has_part_of_a_head():
                self._hurry()
        if self._answering and self._answering.more_body:
            self._all.unfinished[self] = None
        elif self._answering:
            self._all.unfinished.pop(self, None)

    def _answer(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        self._all.idle.pop(self, None)
        if cycle.scope["http_version"] == "1.0":
            app = partial(_without_chunks, cycle, app)

        async def run() -> None:
            try:
                # Or its answer would wait in memory behind the last one, where no limit counts it.
                if self.flow.write_paused:
                    await self.flow.drain()
                    if cycle.disconnected:
                        return
                await cycle.run_asgi(app)
            finally:
                # uvicorn uses a done callback, which costs a further turn through the event loop.
                self.tasks.discard(task)

        task = self.loop.create_task(run())
        self.tasks.add(task)

    def _hurry(self) -> None:
        """Brings the deadline forward, and never puts it back: a byte now and then keeps no connection open."""
        self._request_by = min(self._request_by, self.loop.time() + self._all.head_seconds)
        self._all.idle.pop(self, None)
        self._all.unfinished[self] = None

    def _wait_for_reader(self) -> None:
        """Gives the client until a deadline to take some more, however little."""
        self._sent_by = self.loop.time() + self._all.send_seconds
        self._unsent_bytes = self._socket.unsent_bytes()

    def _has_part_of_a_head(self) -> bool:
        """A new connection counts, since it was opened for a request."""
        return self.cycle is None or self.scope is not self.cycle.scope

    def _awaits_body(self) -> bool:
        """Such a request has not acted yet. A GET acts whatever becomes of its body."""
        cycle = self._answering
        return bool(cycle and cycle.more_body and not cycle.response_started and cycle.scope["method"] == "POST")

    def _disconnect(self) -> None:
        """uvicorn tells only the newest request, which may be queued behind the one that runs."""
        if self._answering:
            self._answering.disconnected = True
            self._answering.message_event.set()
            self._answering = None

    def _refuse(self, answer: Answer) -> None:
        """Input is then read and dropped for a while: closing with any unread could destroy the answer."""
        log.info("unreadable_request", status=answer.status_code)
        self._disconnect()
        self._write(answer)
        with suppress(OSError):
            self.transport.write_eof()
        self._refused, self.flow.held = True, False
        self.unparsed = b""
        self.flow.resume_reading()
        self._hurry()

    def _write(self, answer: Answer) -> None:
        headers = (*self.server_state.default_headers, *answer.raw_headers, (b"connection", b"close"))
        head = b"".join(b"%b: %b\r\n" % header for header in headers)
        self.transport.write(b"".join((STATUS_LINE[answer.status_code], head, b"\r\n", answer.body)))

    def _check_deadlines(self) -> None:
        """One timer for the connection. uvicorn would set one for each request, at a tenth of a poll's cost."""
        now, limits = self.loop.time(), self._all
        if self._sent_by < math.inf and self._socket.unsent_bytes() < self._unsent_bytes:
            self._wait_for_reader()
        elif now >= self._sent_by:
            DROPPED_CONNECTIONS.labels("slow_reader").inc()
            self._socket.reset()
            return
        if not (self._answering or self.transport.is_closing()) and now >= self._request_by:
            if self._has_part_of_a_head() and self.scope and not self._refused:
                DROPPED_CONNECTIONS.labels("slow_request").inc()
                sentence = f"The URL and headers did not arrive within {limits.head_seconds} seconds"
                self._write(failure(408, "bad_input", sentence))
            self.transport.close()
        closing = self.transport.is_closing()
        if closing and self._sent_by == math.inf:
            # Closing waits for the client to read what is left.
            self._wait_for_reader()
        due = self._sent_by if closing or self._answering else min(self._sent_by, self._request_by)
        # No deadline that is set in the meantime can fall sooner than this.
        soonest = min(limits.head_seconds, limits.send_seconds, limits.idle_seconds)
        self._timer = self.loop.call_later(min(due - now, soonest), self._check_deadlines)


async def _without_chunks(
    cycle: RequestResponseCycle, app: ASGIApp, scope: Scope, receive: Receive, send: Send
) -> None:
    """HTTP/1.0 has no chunks: an answer of unknown length ends when the connection closes."""

    async def send_plain(message: Message) -> None:
        if message["type"] == "http.response.start":
            cycle.chunked_encoding = False
        else:
            cycle.expected_content_length = len(message.get("body", b""))
        await send(message)

    await app(scope, receive, send_plain)
