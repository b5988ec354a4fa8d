"""The body of a successful answer. Services encode it, so that it can be cached or stored under a key."""

from collections.abc import Iterable

import msgspec

_OPENING, _CLOSING = b'{"status":"ok","data":', b',"error":null}'
_encode = msgspec.json.Encoder().encode


def answer(data: object) -> bytes:
    return b"".join((_OPENING, _encode(data), _CLOSING))


def with_events(view_answer: bytes, events: Iterable[bytes]) -> bytes:
    return b'%b,"Events":[%b]}%b' % (view_answer[: -len(_CLOSING) - 1], b",".join(events), _CLOSING)


def data_of(body: bytes) -> bytes:
    """What `answer` wrapped."""
    return body[len(_OPENING) : -len(_CLOSING)]
