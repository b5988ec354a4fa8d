"""The least HTTP and WebSocket clients that will do: with thousands of them, full ones would measure themselves."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.population import Player
from benchmarks.servers import Running

_LENGTH = re.compile(rb"content-length: (\d+)")
_VERSION = re.compile(rb'"Version":(\d+)')
_HANDSHAKE = (
    b"GET /v1/socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nAuthorization: Bearer %b\r\n\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


def version_of(view: bytes) -> int:
    found = _VERSION.search(view)
    if found is None:
        raise RuntimeError(f"not a view: {view[:200]!r}")
    return int(found[1])


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, path: str, player: Player | None = None, body: str = "", key: str = "") -> None:
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: localhost", f"Content-Length: {len(body)}"]
        lines += [f"Authorization: Bearer {player.token}"] if player else []
        lines += [f"Idempotency-Key: {key}"] if key else []
        self._writer.write("\r\n".join([*lines, "", body]).encode())

    async def ask(self, path: str, player: Player | None = None, body: str = "", key: str = "") -> tuple[int, bytes]:
        self.send(path, player, body, key)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return int(head[9:12]), await self._reader.readexactly(int(length[1]) if length else 0)

    async def next_event(self) -> bytes:
        while not (line := await self._reader.readuntil(b"\n")).startswith(b"data: "):
            pass
        return line


class Socket:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, **message: object) -> None:
        self._write(_TEXT, json.dumps(message).encode())

    async def receive(self) -> bytes:
        while True:
            opcode, length = await self._reader.readexactly(2)
            if length >= 126:
                length = int.from_bytes(await self._reader.readexactly(2 if length == 126 else 8))
            payload = await self._reader.readexactly(length)
            if opcode != _PING:
                return payload
            self._write(_PONG, payload)

    def _write(self, opcode: int, payload: bytes) -> None:
        """A mask of zeros leaves the payload as it is."""
        assert len(payload) < 126
        self._writer.write(bytes((opcode, 0x80 | len(payload), 0, 0, 0, 0)) + payload)


@asynccontextmanager
async def open_socket(server: Running, player: Player) -> AsyncIterator[Socket]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        writer.write(_HANDSHAKE % player.token.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 101"), head
        yield Socket(reader, writer)
    finally:
        writer.transport.abort()


@asynccontextmanager
async def connect(server: Running) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.transport.abort()
