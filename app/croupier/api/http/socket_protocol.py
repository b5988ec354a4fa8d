"""A connection that has become a WebSocket: uvicorn's protocol, held to the limits of all connections."""

import asyncio
from contextlib import suppress
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from croupier.api.http.connections import Connections
from croupier.api.http.transport import reset
from croupier.service.telemetry import DROPPED_CONNECTIONS

_JOINED_BYTES = 16 * 1024


class SocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = connections
        self._unwritten = 0
        self._stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._all.add(self)
        self._all.unfinished.pop(self, None)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._stalled:
            self._stalled.cancel()
        self._all.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.conn.parser_exc is None:
            super().data_received(data)

    async def send(self, message: Any) -> None:
        """Sends all the messages of one turn of the event loop in one write, which costs more than a push does."""
        text = message.get("text")
        if text is None or not self.writable.is_set() or self.conn.state is not State.OPEN or self.disconnected:
            await super().send(message)
            return
        if not self._unwritten:
            self.loop.call_soon(self._write)
        self._unwritten += len(text)
        self.conn.send_text(text.encode())
        if self._unwritten > _JOINED_BYTES:
            self._write()

    def _write(self) -> None:
        self._unwritten = 0
        if (frames := b"".join(self.conn.data_to_send())) and not self.transport.is_closing():
            self.transport.write(frames)

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading at every message, at the cost of two system calls. A backlog is reason enough."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(self._all.socket_send_seconds, self._give_up)
        self._all.fell_behind(self, self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
        self._all.caught_up(self)

    def handle_ping(self) -> None:
        """Pongs for a client that does not read would pile up."""
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.conn.data_to_send()

    def handle_parser_exception(self) -> None:
        """uvicorn closes at once, and input that is still unread then destroys the reason on its way."""
        self._linger()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if not self.disconnected:
            # Closing waits for the client to read what is left.
            self.loop.call_later(self._all.send_seconds, self._reset_if_open)

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(self._all.stop_seconds, self._reset_if_open)

    def evict(self) -> None:
        DROPPED_CONNECTIONS.labels("no_room").inc()
        self._all.remove(self)
        reset(self.transport)

    def _give_up(self) -> None:
        if not self.close_sent and not self.transport.is_closing():
            DROPPED_CONNECTIONS.labels("slow_reader").inc()
            self.conn.fail(1008, "too_slow: The client has stopped reading; connect again and follow from its last Seq")
            self._linger()

    def _linger(self) -> None:
        """Sends the reason, and drops all input until the client closes too."""
        self.stop_keepalive()
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})
        self.writable.set()
        with suppress(OSError, RuntimeError):
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.transport.write_eof()
        self.read_paused = False
        self.transport.resume_reading()
        self.close_timer = self.close_timer or self.loop.call_later(self._all.send_seconds, self._reset_if_open)

    def _reset_if_open(self) -> None:
        if not self.disconnected:
            reset(self.transport)
