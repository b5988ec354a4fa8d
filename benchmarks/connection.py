"""The least HTTP client that will do: with thousands of them, a full one would measure itself."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.population import Player
from benchmarks.servers import Running

_LENGTH = re.compile(rb"content-length: (\d+)")
_VERSION = re.compile(rb'"Version":(\d+)')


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


@asynccontextmanager
async def connect(server: Running) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.transport.abort()
