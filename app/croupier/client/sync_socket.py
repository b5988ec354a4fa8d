"""The blocking client's WebSocket. A thread hands out the answers, so a waiting poll holds up no move."""

import threading
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import Any

import httpx
from websockets.sync.client import connect

from croupier.client import socket_messages as messages
from croupier.client.socket_messages import FAILURES, Answer, BaseSocket


class _Connection:
    def __init__(self, uri: str, login: dict[str, str], options: dict[str, Any]) -> None:
        self.login = login
        self.is_open = True
        self._opened = ExitStack()
        self._socket = self._opened.enter_context(connect(uri, additional_headers=login, **options))
        self._waiting: dict[int, SimpleQueue[Answer]] = {}
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        with self._opened, suppress(*FAILURES):
            for answer in map(messages.read_answer, self._socket):
                if asker := self._waiting.get(answer["Id"]):
                    asker.put(answer)
        self.is_open = False
        for asker in list(self._waiting.values()):
            asker.put(None)

    def ask(self, number: int, message: str, seconds: float) -> Answer:
        answer = self._waiting[number] = SimpleQueue()
        try:
            self._socket.send(message)
            return answer.get(timeout=seconds)
        except Empty:
            # The network may have dropped it without a word.
            self.close()
            raise TimeoutError from None
        finally:
            del self._waiting[number]

    def close(self) -> None:
        self.is_open = False
        self._socket.close()


class SyncSocket(BaseSocket):
    def __init__(self, url: httpx.URL, timeout: float, *, trust_env: bool) -> None:
        super().__init__(url, timeout, trust_env=trust_env)
        self._connection: _Connection | None = None
        self._connecting = threading.Lock()

    def send(self, request: httpx.Request) -> httpx.Response | None:
        """None if the request has had no effect, and is for HTTP to carry."""
        if (connection := self._connection_for(request)) is None:
            return None
        with messages.as_http_errors(request):
            answer = connection.ask(*self._message(request), messages.seconds_for(request))
            return messages.response_to(request, answer)

    def _connection_for(self, request: httpx.Request) -> _Connection | None:
        login = messages.login_of(request)
        with self._connecting:
            if not self._may_carry(request):
                return None
            if not (self._connection and self._connection.is_open and self._connection.login == login):
                self.close()
                try:
                    self._connection = _Connection(self._uri, login, self._options)
                except FAILURES:
                    self._pause()
            return self._connection

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
