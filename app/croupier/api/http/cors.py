"""Cross-origin headers. There are no cookies, so by default every origin is welcome."""

from collections.abc import Awaitable

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

_EXPOSED = (
    *("ETag", "Location", "Retry-After", "X-Error-Code", "X-Request-Id", "X-Server-Time"),
    *("WWW-Authenticate", "Cache-Control", "Allow"),
)


class Cors:
    """Starlette's middleware, which a request with no `Origin` is spared the cost of."""

    def __init__(self, app: ASGIApp, origins: str) -> None:
        self.app = app
        self._cors = CORSMiddleware(
            app,
            allow_origins=[origin.strip().rstrip("/").lower() for origin in origins.split(",")],
            allow_methods=("GET", "HEAD", "POST", "OPTIONS"),
            allow_headers=("*",),
            expose_headers=_EXPOSED,
            max_age=86400,
        )
        self._cors.preflight_headers.update(self._cors.simple_headers)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        for name, _ in scope.get("headers", ()):
            if name == b"origin":
                return self._cors(scope, receive, send)
        return self.app(scope, receive, send)
