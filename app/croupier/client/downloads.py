"""A file that is read as it arrives, so that its size does not matter."""

import codecs
import os
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import aclosing, closing, contextmanager
from pathlib import Path
from typing import Any, Self, TextIO, overload
from uuid import uuid4

import httpx

from croupier.client.api_request import ApiRequest
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import Unavailable
from croupier.client.transport import AsyncTransport, SyncTransport

FilePath = str | os.PathLike[str]

# The last line of a file that the server could not finish. A proxy may pass such a file on as if it were whole.
_INCOMPLETE = "ERROR: this file is incomplete."


class Download(EndpointGroup[TransportT]):
    """For `for` or `async for`: the lines of a file, each with its newline. Each loop or `save` fetches it anew.

    A download that is cut short raises `Unavailable`, and never gives part of a line.
    """

    def __init__(self, transport: TransportT, request: ApiRequest[httpx.Response]) -> None:
        super().__init__(transport)
        self._request = request

    def __iter__(self: "Download[SyncTransport]") -> Iterator[str]:
        return self._read("utf-8-sig")

    def __aiter__(self: "Download[AsyncTransport]") -> AsyncIterator[str]:
        return self._read_async("utf-8-sig")

    @overload
    def save(self: "Download[SyncTransport]", path: FilePath) -> None: ...
    @overload
    def save(self: "Download[AsyncTransport]", path: FilePath) -> Coroutine[Any, Any, None]: ...
    def save(self: "Download[Any]", path: FilePath) -> Coroutine[Any, Any, None] | None:
        """Makes or replaces the file only when all of it has arrived. It keeps the byte order mark that Excel needs."""
        if isinstance(self._transport, AsyncTransport):
            return self._save_async(path)
        with _replacing(path) as file:
            file.writelines(self._read("utf-8"))
        return None

    async def _save_async(self: "Download[AsyncTransport]", path: FilePath) -> None:
        with _replacing(path) as file:
            async for line in self._read_async("utf-8"):
                file.write(line)

    def _read(self: "Download[SyncTransport]", encoding: str) -> Iterator[str]:
        with closing(self._transport.send(self._request)) as response, _Lines(encoding).whole() as lines:
            for chunk in response.iter_bytes():
                yield from lines.ended_by(chunk)
        if lines.rest:
            yield lines.rest

    async def _read_async(self: "Download[AsyncTransport]", encoding: str) -> AsyncIterator[str]:
        async with aclosing(await self._transport.send(self._request)) as response:
            with _Lines(encoding).whole() as lines:
                async for chunk in response.aiter_bytes():
                    for line in lines.ended_by(chunk):
                        yield line
        if lines.rest:
            yield lines.rest


class _Lines:
    """Not httpx's `iter_lines`, which also breaks at characters that a name may hold."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self.rest = ""

    def ended_by(self, chunk: bytes) -> list[str]:
        *lines, self.rest = (self.rest + self._decoder.decode(chunk)).split("\n")
        if lines and not self.rest and lines[-1].startswith(_INCOMPLETE):
            # Held back: it is the server's only if nothing follows it.
            self.rest = lines.pop() + "\n"
        return [f"{line}\n" for line in lines]

    @contextmanager
    def whole(self) -> Iterator[Self]:
        failure = None
        try:
            yield self
        except httpx.RequestError as error:
            failure = error
        if self.rest.startswith(_INCOMPLETE):
            raise _cut_short(self.rest.removeprefix(_INCOMPLETE).strip())
        if failure:
            raise _cut_short(str(failure) or type(failure).__name__) from failure


def _cut_short(cause: str) -> Unavailable:
    return Unavailable(f"The download was cut short: {cause}", "cut_short")


@contextmanager
def _replacing(path: FilePath) -> Iterator[TextIO]:
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"{os.fspath(path)} is not a regular file")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent}")
    partial = target.with_name(f".{uuid4().hex}.part")
    try:
        with partial.open("x", encoding="utf-8", newline="") as file:
            yield file
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
