"""The body of a successful answer. Services encode it, so that it can be cached or stored under a key."""

import msgspec

_OPENING, _CLOSING = b'{"status":"ok","data":', b',"error":null}'
_encode = msgspec.json.Encoder().encode


def answer(data: object) -> bytes:
    return b"".join((_OPENING, _encode(data), _CLOSING))


def data_of(body: bytes) -> bytes:
    """What `answer` wrapped."""
    return body[len(_OPENING) : -len(_CLOSING)]
