"""Sends an answer's head together with its body. uvicorn writes them apart, and a write costs more than a poll."""

import asyncio
from typing import Any


class JoiningTransport:
    """Stands in for a connection's transport. The head of a stream, whose body may be long in coming, is not held."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if self._head:
            data, self._head = self._head + data, b""
        elif data[:12] == b"HTTP/1.1 200" and b"\ncontent-length:" in data:
            self._head = data
            return
        self._transport.write(data)

    def flush(self) -> None:
        """For an answer with no body, such as one to HEAD."""
        if self._head and not self.is_closing():
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()
