"""The asyncio client's WebSocket. A task hands out the answers, so a waiting poll holds up no move."""

import asyncio
from contextlib import suppress

import httpx
from websockets.asyncio.client import ClientConnection, connect

from croupier.client import socket_messages as messages
from croupier.client.socket_messages import FAILURES, Answer, BaseSocket


class _Connection:
    def __init__(self, socket: ClientConnection, login: dict[str, str]) -> None:
        self.login = login
        self.is_open = True
        self._socket = socket
        self._waiting: dict[int, asyncio.Queue[Answer]] = {}
        self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        with suppress(*FAILURES):
            async for text in self._socket:
                answer = messages.read_answer(text)
                if asker := self._waiting.get(answer["Id"]):
                    asker.put_nowait(answer)
        self.is_open = False
        await self._socket.close()
        for asker in self._waiting.values():
            asker.put_nowait(None)

    async def ask(self, number: int, message: str, seconds: float) -> Answer:
        answer = self._waiting[number] = asyncio.Queue()
        try:
            async with asyncio.timeout(seconds):
                await self._socket.send(message)
                return await answer.get()
        except TimeoutError:
            # The network may have dropped it without a word.
            await self.close()
            raise
        finally:
            del self._waiting[number]

    async def close(self) -> None:
        self.is_open = False
        await self._socket.close()
        await asyncio.wait([self._reader])


class AsyncSocket(BaseSocket):
    def __init__(self, url: httpx.URL, timeout: float, *, trust_env: bool) -> None:
        super().__init__(url, timeout, trust_env=trust_env)
        self._connection: _Connection | None = None
        self._connecting = asyncio.Lock()

    async def send(self, request: httpx.Request) -> httpx.Response | None:
        """None if the request has had no effect, and is for HTTP to carry."""
        if (connection := await self._connection_for(request)) is None:
            return None
        with messages.as_http_errors(request):
            answer = await connection.ask(*self._message(request), messages.seconds_for(request))
            return messages.response_to(request, answer)

    async def _connection_for(self, request: httpx.Request) -> _Connection | None:
        login = messages.login_of(request)
        async with self._connecting:
            if not self._may_carry(request):
                return None
            if not (self._connection and self._connection.is_open and self._connection.login == login):
                await self.close()
                try:
                    self._connection = _Connection(
                        await connect(self._uri, additional_headers=login, **self._options), login
                    )
                except FAILURES:
                    self._pause()
            return self._connection

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
