"""A route is described once, as an `ApiRequest`. The transport decides whether the caller blocks or awaits."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import httpx

from croupier.client.errors import from_answer

T = TypeVar("T")
QueryValue = bool | int | float | str | None

WAIT = 25
"""The seconds for which a poll waits, unless its caller says otherwise."""


def read_data(key: str | None = None) -> Callable[[httpx.Response], Any]:
    """Reads an answer's `data`, or one key of it."""

    def read(response: httpx.Response) -> Any:
        try:
            found = response.json()["data"]
            return found if key is None else found[key]
        except (ValueError, KeyError, TypeError):
            raise from_answer(response) from None

    return read


def read_ok(response: httpx.Response) -> None:
    """Reads an answer that only says that all went well. Some other server's 200 must not pass for that."""
    with suppress(ValueError, KeyError, TypeError):
        if response.json()["status"] == "ok":
            return
    raise from_answer(response)


def is_file(response: httpx.Response) -> bool:
    return response.is_success and "Content-Disposition" in response.headers


def read_file(response: httpx.Response) -> httpx.Response:
    """Leaves the body for the caller to read. Some other server's page must not pass for the file."""
    if not is_file(response):
        raise from_answer(response)
    return response


def path_segment(text: object) -> str:
    """One step of a path. Dots are escaped too, or a table named `..` would climb out of its route."""
    return quote(str(text), safe="").replace(".", "%2E")


@dataclass(frozen=True)
class ApiRequest(Generic[T]):
    """`path` lies under /v1. A `query` value of None is left out. `wait` is how long the server may hold the answer."""

    method: str
    path: str
    read: Callable[[httpx.Response], T]
    query: Mapping[str, Any] = field(default_factory=dict)
    body: object = None
    key: str | None = None
    wait: float = 0
    http_only: bool = False
    streamed: bool = False
    """If the answer is a file, `read` gets it with its body still to come."""

    @property
    def repeatable(self) -> bool:
        return self.method == "GET" or self.key is not None

    @property
    def fits_socket(self) -> bool:
        """A socket carries reads and table actions, which are also the requests that can be repeated."""
        return self.repeatable and not self.http_only
