"""Cross-origin headers. There are no cookies, so by default every origin is welcome."""

from collections.abc import Mapping, Sequence

from croupier.api.schemas.answers import Answer, Header

_ANY = (b"access-control-allow-origin", b"*")
_EXPOSED = (
    b"access-control-expose-headers",
    b"ETag, Location, Retry-After, X-Error-Code, X-Request-Id, X-Server-Time, WWW-Authenticate, Cache-Control, Allow",
)
_USUAL_HEADERS = b"Authorization, Content-Type, Idempotency-Key, If-None-Match"


class Cors:
    """Starlette's middleware would do, but for its cost on every poll."""

    def __init__(self, origins: str) -> None:
        self._origins = {origin.strip().rstrip("/").lower().encode() for origin in origins.split(",")}
        self._open = b"*" in self._origins

    def headers(self, origin: bytes | None) -> Sequence[Header]:
        if self._open:
            return (_ANY,) if origin is None else (_ANY, _EXPOSED)
        vary = (b"vary", b"Origin")
        return (vary, (_ANY[0], origin), _EXPOSED) if origin and origin in self._origins else (vary,)


def preflight(headers: Mapping[bytes, bytes]) -> Answer:
    allowed = [
        (b"allow", b"GET, POST, OPTIONS"),
        (b"access-control-allow-methods", b"GET, POST, OPTIONS"),
        (b"access-control-allow-headers", headers.get(b"access-control-request-headers") or _USUAL_HEADERS),
        (b"access-control-max-age", b"86400"),
    ]
    return Answer(b"", 204, allowed)
