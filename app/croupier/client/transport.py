"""Carries requests to a server: the address, the login, and retries that never act twice."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

import httpx
import tenacity

from croupier.client.api_request import ApiRequest, is_file
from croupier.client.errors import (
    OutcomeUnknown,
    RateLimited,
    Unauthorized,
    Unavailable,
    from_answer,
    from_network_error,
)
from croupier.wire.accounts import Login

if TYPE_CHECKING:
    from croupier.client.async_socket import AsyncSocket
    from croupier.client.sync_socket import SyncSocket

T = TypeVar("T")

DEFAULT_URL = "http://localhost:54540"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_BACKOFF = tenacity.wait_exponential(multiplier=0.2, max=5) + tenacity.wait_random(0, 0.1)
# A longer Retry-After goes to the caller, who may have better things to do than sleep.
_LONGEST_PAUSE = 10


def server_url(text: str | None) -> httpx.URL:
    """Takes an address as people write it: with or without `http://`, `/v1` and a last slash."""
    text = (text or os.environ.get("CROUPIER_URL") or DEFAULT_URL).strip()
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 65536:
            return url.copy_with(path=url.path.rstrip("/").removesuffix("/v1"), query=None, fragment=None)
    except httpx.InvalidURL:
        pass
    raise ValueError(f"{text!r} is not the address of a server, such as {DEFAULT_URL}")


class Transport(ABC):
    """What the blocking and the asyncio transports share."""

    def __init__(
        self, url: str | None, login: Login | None, timeout: float, retries: int, http_transport: Any, *, socket: bool
    ) -> None:
        if socket and http_transport is not None:
            raise ValueError("A socket cannot go through an httpx transport; give one or the other")
        self.url = server_url(url)
        self.login = login
        self.clock_offset = timedelta()
        self._was_answered = False
        self._timeout = timeout
        self._retries = retries
        # A proxy from the environment cannot reach this machine's loopback.
        self._open(http_transport, socket=socket, trust_env=self.url.host not in _LOOPBACK)

    @abstractmethod
    def _open(self, http_transport: Any, *, socket: bool, trust_env: bool) -> None: ...

    @abstractmethod
    def send(self, request: ApiRequest[Any], *, retry: bool = True) -> Any: ...

    def _by_socket(self, request: ApiRequest[Any]) -> bool:
        """Only an HTTP answer tells the server's time, so the first request is never sent by socket."""
        return request.fits_socket and self._was_answered

    @property
    def player_id(self) -> int:
        if self.login is None:
            raise Unauthorized("Log in first", "login_required")
        return self.login["Id"]

    def _build(self, http: httpx.Client | httpx.AsyncClient, request: ApiRequest[Any]) -> httpx.Request:
        headers = {}
        if self.login:
            headers["Authorization"] = f"Bearer {self.login['Token']}"
        if request.key:
            headers["Idempotency-Key"] = request.key
        return http.build_request(
            request.method,
            f"{str(self.url).rstrip('/')}/v1{request.path}",
            params={name: value for name, value in request.query.items() if value is not None},
            headers=headers,
            json=request.body,
            timeout=self._timeout + request.wait,
        )

    def _answer(self, request: ApiRequest[T], response: httpx.Response) -> T:
        with suppress(ValueError, TypeError):
            self.clock_offset = datetime.fromisoformat(response.headers.get("X-Server-Time", "")) - datetime.now(UTC)
        self._was_answered = True
        if not response.is_success:
            raise from_answer(response)
        return request.read(response)


class _Retries:
    """The retries of one request, which all send the same key and seed."""

    def __init__(self, request: ApiRequest[Any], retries: int) -> None:
        self._request = request
        self._unknown_outcome: OutcomeUnknown | None = None
        self._retry_after = 0.0
        self.policy: dict[str, Any] = {
            "retry": tenacity.retry_if_exception(self._worth_repeating),
            "wait": lambda state: max(_BACKOFF(state), self._retry_after),
            "stop": tenacity.stop_after_attempt(retries + 1),
            "reraise": True,
        }

    def _worth_repeating(self, error: BaseException) -> bool:
        if isinstance(error, OutcomeUnknown) and not self._request.repeatable:
            return False
        return isinstance(error, Unavailable | RateLimited) and self._retry_after <= _LONGEST_PAUSE

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            try:
                yield
            except httpx.RequestError as failure:
                raise from_network_error(failure) from failure
        except (Unavailable, RateLimited) as error:
            self._retry_after = error.retry_after
            if isinstance(error, OutcomeUnknown):
                self._unknown_outcome = error
            elif self._unknown_outcome:
                # This try changed nothing, but an earlier one may have.
                raise self._unknown_outcome from error
            raise


class SyncTransport(Transport):
    _socket: "SyncSocket | None" = None

    def _open(self, http_transport: Any, *, socket: bool, trust_env: bool) -> None:
        self.http = httpx.Client(transport=http_transport, trust_env=trust_env)
        if socket:
            from croupier.client.sync_socket import SyncSocket

            self._socket = SyncSocket(self.url, self._timeout, trust_env=trust_env)

    def close(self) -> None:
        socket, self._socket = self._socket, None
        self.http.close()
        if socket:
            socket.close()

    def send(self, request: ApiRequest[T], *, retry: bool = True) -> T:
        built, retries = self._build(self.http, request), _Retries(request, self._retries if retry else 0)

        def once() -> T:
            with retries.attempt():
                carried = self._socket.send(built) if self._socket and self._by_socket(request) else None
                response = carried or self.http.send(built, stream=request.streamed)
                if request.streamed and not is_file(response):
                    response.read()
                return self._answer(request, response)

        return tenacity.Retrying(**retries.policy)(once)


class AsyncTransport(Transport):
    _socket: "AsyncSocket | None" = None

    def _open(self, http_transport: Any, *, socket: bool, trust_env: bool) -> None:
        self.http = httpx.AsyncClient(transport=http_transport, trust_env=trust_env)
        if socket:
            from croupier.client.async_socket import AsyncSocket

            self._socket = AsyncSocket(self.url, self._timeout, trust_env=trust_env)

    async def close(self) -> None:
        socket, self._socket = self._socket, None
        await self.http.aclose()
        if socket:
            await socket.close()

    async def send(self, request: ApiRequest[T], *, retry: bool = True) -> T:
        built, retries = self._build(self.http, request), _Retries(request, self._retries if retry else 0)

        async def once() -> T:
            with retries.attempt():
                carried = await self._socket.send(built) if self._socket and self._by_socket(request) else None
                response = carried or await self.http.send(built, stream=request.streamed)
                if request.streamed and not is_file(response):
                    await response.aread()
                return self._answer(request, response)

        return await tenacity.AsyncRetrying(**retries.policy)(once)
