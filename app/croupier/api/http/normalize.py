"""Puts a request's query and body into one spelling, and refuses what would be misread."""

import asyncio
import json
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from starlette.requests import ClientDisconnect, Request

from croupier.api.schemas.errors import bad_input

_BODY_SECONDS = 20
_MAX_IGNORED_NAME = 64
# Proxies refuse an answer with long headers: nginx, by default, at 4 KiB in all.
_MAX_IGNORED = 1024
_MORE = "..."


class Spelling(NamedTuple):
    """A route's query parameters."""

    names: Mapping[str, str]
    """By their lower case."""
    lists: Container[str]
    refuses_others: bool


def read_query(query: bytes, spelling: Spelling) -> dict[str, str]:
    try:
        pairs = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise bad_input("The query must be valid UTF-8, with no lone surrogates") from None
    values: dict[str, str] = {}
    for typed, value in pairs:
        name = spelling.names.get(typed.lower())
        if name and name in values and name in spelling.lists:
            values[name] += f",{value}"
        elif values.setdefault(name or typed, value) != value and name:
            raise bad_input(f"{name} is given twice, with different values")
    return values


def ignored_parameters(query: Iterable[str], spelling: Spelling) -> bytes:
    """The value of `X-Ignored-Parameters`, or nothing. Names are percent-encoded, since they may hold any character."""
    listed = ""
    for name in () if spelling.refuses_others else query:
        if name and name.lower() not in spelling.names:
            entry = f"{quote(name[:_MAX_IGNORED_NAME], safe='')}{_MORE * (len(name) > _MAX_IGNORED_NAME)}, "
            if len(listed) + len(entry) + len(_MORE) > _MAX_IGNORED:
                return (listed + _MORE).encode()
            listed += entry
    return listed.removesuffix(", ").encode()


def respell_query(query: bytes, values: Mapping[str, str], spelling: Spelling) -> bytes:
    """The route's own parameters once each, and all others as they were sent."""
    others = [
        pair for pair in parse_qsl(query.decode(), keep_blank_values=True) if pair[0].lower() not in spelling.names
    ]
    return urlencode([*(pair for pair in values.items() if pair[0].lower() in spelling.names), *others]).encode()


async def read_body(request: Request) -> bytes:
    """The request keeps it, for FastAPI to parse."""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            return await request.body()
    except ClientDisconnect:
        raise bad_input("The request was cut off") from None
    except TimeoutError:
        raise bad_input(f"The body did not arrive within {_BODY_SECONDS} seconds") from None


def refuse_stray_parameters(body: bytes, spelling: Spelling) -> None:
    """Passing over `{"on": "field"}` would place another bet than the one that was meant."""
    try:
        names = json.loads(body)
    except (ValueError, RecursionError):
        names = dict(parse_qsl(body.decode(errors="replace")))
    for typed in names if isinstance(names, dict) else ():
        if name := spelling.names.get(typed.lower()):
            raise bad_input(f"{name} goes in the query, as ?{name}=...; this route reads no body")


def is_prefetch(headers: Mapping[bytes, bytes]) -> bool:
    return b"prefetch" in (headers.get(b"sec-purpose") or headers.get(b"purpose", b"")).lower()
