"""Takes a request in: its method, query and body, within their limits and in one spelling."""

import asyncio
import json
from urllib.parse import parse_qsl, urlencode

from starlette.types import Message, Receive, Scope

from croupier.api.auth.context import RequestContext
from croupier.api.http.routing import Match, Route
from croupier.api.schemas import errors
from croupier.rules.refusal import Refusal

MAX_BODY = 16 * 1024
_BODY_SECONDS = 20


def admit(context: RequestContext, scope: Scope, match: Match) -> None:
    """Refuses what must never act, and notes the request in one spelling."""
    route, headers = match.route, context.headers
    if scope["method"] not in route.methods:
        raise errors.WrongMethod(scope["method"], ", ".join(route.methods))
    purpose = headers.get(b"sec-purpose") or headers.get(b"purpose")
    if purpose and route.acts_for_player and b"prefetch" in purpose.lower():
        raise Refusal("prefetch", "A browser's prefetch never acts; send the request itself")
    if b"content-length" in headers and int(headers[b"content-length"]) > MAX_BODY:
        raise _too_large()
    context.path, context.token_only = match.path, route.token_only
    if query := scope["query_string"]:
        try:
            pairs = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            raise errors.bad_input("The query must be valid UTF-8, with no lone surrogates") from None
        for typed, value in pairs:
            name = route.spelling.get(typed.lower())
            if context.query.setdefault(name or typed, value) != value and name:
                raise errors.bad_input(f"{name} is given twice, with different values")


def respell(scope: Scope, context: RequestContext, route: Route) -> Scope:
    """The request as FastAPI would expect it. Every body is JSON, whatever it is labelled."""
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    headers.append((b"content-type", b"application/json"))
    query = urlencode(context.query).encode()
    # A copy, since uvicorn looks at its own to leave the body out of an answer to HEAD.
    return dict(scope, context=context, method=route.method, path=context.path, query_string=query, headers=headers)


def _too_large() -> Refusal:
    return errors.TooLarge("too_large", f"The body is larger than {MAX_BODY // 1024} KiB")


def _refuse_stray_parameters(body: bytes, route: Route) -> None:
    """Passing over `{"on": "field"}` would place another bet than the one that was meant."""
    try:
        names = json.loads(body)
    except (ValueError, RecursionError):
        names = dict(parse_qsl(body.decode(errors="replace")))
    for typed in names if isinstance(names, dict) else ():
        if name := route.spelling.get(typed.lower()):
            raise errors.bad_input(f"{name} goes in the query, as ?{name}=...; this route reads no body")


async def read_body(receive: Receive, route: Route) -> Receive:
    """Reads the body within its limits, and gives a `receive` that hands it on."""
    body, more = b"", True
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise errors.bad_input("The request was cut off")
                body, more = body + message.get("body", b""), message.get("more_body", False)
                if len(body) > MAX_BODY:
                    raise _too_large()
    except TimeoutError:
        raise errors.bad_input(f"The body did not arrive within {_BODY_SECONDS} seconds") from None
    if body and route.method == "GET":
        _refuse_stray_parameters(body, route)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
