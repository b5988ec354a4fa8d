"""The body of an answer. Services encode it, so that it can be cached or stored under a key."""

from collections.abc import Iterable

import msgspec

from croupier.rules.refusal import Refusal

_OPENING, _CLOSING = b'{"status":"ok","data":', b',"error":null}'
_encode = msgspec.json.Encoder().encode


def answer(data: object) -> bytes:
    return b"".join((_OPENING, _encode(data), _CLOSING))


def refusal(refused: Refusal) -> bytes:
    """Stands in for the answer to a step that is kept, so that a retry under its key is refused in the same words."""
    return _encode([refused.code, refused.sentence])


def unless_refused(body: bytes) -> bytes:
    """Raises what `refusal` encoded. An answer is never a list."""
    if body.startswith(b"["):
        raise Refusal(*msgspec.json.decode(body))
    return body


def with_events(view_answer: bytes, events: Iterable[bytes]) -> bytes:
    return b'%b,"Events":[%b]}%b' % (view_answer[: -len(_CLOSING) - 1], b",".join(events), _CLOSING)


def data_of(body: bytes) -> bytes:
    """What `answer` wrapped."""
    return body[len(_OPENING) : -len(_CLOSING)]
