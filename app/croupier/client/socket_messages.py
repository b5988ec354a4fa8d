"""Turns an HTTP request into a message of the WebSocket, and its answer into a response."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from time import monotonic
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

FAILURES = (OSError, WebSocketException, ValueError, ImportError)
"""The last two are for a message that is not JSON, and for a kind of proxy that `websockets` cannot use."""
Answer = dict[str, Any] | None
"""None stands for a socket that closed first."""

_PAUSE_SECONDS = 5
# The server closes a socket over a message that is too large, where HTTP says what is wrong.
_LONGEST_REQUEST = 8192


class BaseSocket:
    """What the blocking and the asyncio sockets share."""

    def __init__(self, url: httpx.URL, timeout: float, *, trust_env: bool) -> None:
        secure = url.scheme == "https"
        self._root = url.raw_path.decode().rstrip("/")
        self._uri = f"{'wss' if secure else 'ws'}://{url.netloc.decode()}{self._root}/v1/socket"
        self._options: dict[str, Any] = {
            "ssl": httpx.create_ssl_context(trust_env=trust_env) if secure else None,
            "proxy": trust_env or None,
            "open_timeout": timeout,
            "close_timeout": 1,
            "compression": None,
            "max_size": None,
        }
        self._ids = count(1)
        self._paused_until = 0.0

    def _may_carry(self, request: httpx.Request) -> bool:
        return monotonic() >= self._paused_until and len(request.url.raw_path + request.content) <= _LONGEST_REQUEST

    def _pause(self) -> None:
        """After a failed handshake. HTTP then either works, as through a proxy with no WebSockets, or says why not."""
        self._paused_until = monotonic() + _PAUSE_SECONDS

    def _message(self, request: httpx.Request) -> tuple[int, str]:
        number, path = next(self._ids), request.url.raw_path.decode().removeprefix(self._root)
        message = {"Id": number, "Path": path, "Key": request.headers.get("Idempotency-Key")}
        if request.content:
            message["Body"] = json.loads(request.content)
        return number, json.dumps(message, ensure_ascii=False)


def login_of(request: httpx.Request) -> dict[str, str]:
    """The headers of the handshake."""
    return {"Authorization": request.headers["Authorization"]} if "Authorization" in request.headers else {}


def seconds_for(request: httpx.Request) -> float:
    seconds: float = request.extensions["timeout"]["read"]
    return seconds


def read_answer(text: str | bytes) -> dict[str, Any]:
    answer = json.loads(text)
    if not isinstance(answer, dict) or not answer.keys() >= {"Id", "Status", "Code", "Body"}:
        raise ValueError("not an answer")
    return answer


def response_to(request: httpx.Request, answer: Answer) -> httpx.Response | None:
    if answer is None:
        raise ConnectionError("the socket closed")
    if answer["Status"] == 429:
        # Nothing has changed, and only HTTP's answer says how long to wait.
        return None
    headers = {"X-Error-Code": answer["Code"]} if answer["Code"] else {}
    return httpx.Response(answer["Status"], headers=headers, json=answer["Body"], request=request)


@contextmanager
def as_http_errors(request: httpx.Request) -> Iterator[None]:
    """So that one set of rules decides what is repeated."""
    try:
        yield
    except FAILURES as failure:
        raise httpx.ReadError(str(failure) or "timed out", request=request) from failure
