"""A connection's socket, as the protocol uses it."""

import asyncio
import socket
import struct
import sys
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.flow_control import FlowControl

if sys.platform == "linux":
    import fcntl
    import termios


def _set_option(transport: asyncio.Transport, level: int, name: int, value: int | bytes) -> None:
    with suppress(OSError):
        if connected := transport.get_extra_info("socket"):
            connected.setsockopt(level, name, value)


def reset(transport: asyncio.Transport) -> None:
    """Closes at once. `close` would wait until the client had read all, and `abort` leaves that to the kernel."""
    _set_option(transport, socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()


class JoiningTransport:
    """Sends an answer's head together with its body. uvicorn writes them apart, and a write costs more than a poll.

    The head of a stream, whose body may be long in coming, is not held.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self.plain = transport
        self._head = b""
        self.is_closing = transport.is_closing
        # uvloop does this itself, and asyncio does not for the sockets that the server hands it.
        _set_option(transport, socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.plain, name)

    def write(self, data: bytes) -> None:
        if self._head:
            data, self._head = self._head + data, b""
        elif data[:12] == b"HTTP/1.1 200" and b"\ncontent-length:" in data:
            self._head = data
            return
        self.plain.write(data)

    def flush(self) -> None:
        """For an answer with no body, such as one to HEAD."""
        if self._head and not self.is_closing():
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self.plain.close()

    def reset(self) -> None:
        reset(self.plain)

    def unsent_bytes(self) -> int:
        """With those in Linux's own buffer, which takes no more until a third of it, up to a megabyte, is free."""
        unsent = self.plain.get_write_buffer_size()
        if sys.platform == "linux" and (connected := self.plain.get_extra_info("socket")):
            with suppress(OSError, ValueError):
                unsent += struct.unpack("i", fcntl.ioctl(connected.fileno(), termios.TIOCOUTQ, bytes(4)))[0]
        return unsent


class HeldFlow(FlowControl):
    """uvicorn reads on whenever a request asks for its body, however many requests are queued behind it."""

    held = False

    def resume_reading(self) -> None:
        if self.read_paused and not self.held:
            super().resume_reading()
