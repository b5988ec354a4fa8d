"""Cross-origin headers. There are no cookies, so by default every origin is welcome."""

from collections.abc import Awaitable

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from croupier.api.schemas.errors import failure

_EXPOSED = (
    *("ETag", "Location", "Retry-After", "X-Error-Code", "X-Request-Id", "X-Server-Time"),
    *("WWW-Authenticate", "Cache-Control", "Allow", "X-Error-Hint", "X-Ignored-Parameters", "Content-Disposition"),
)


class _Cors(CORSMiddleware):
    def preflight_response(self, request_headers: Headers) -> Response:
        """An accepted preflight is an empty 204, with the headers that the answer itself will have."""
        response = super().preflight_response(request_headers)
        if response.status_code != 200:
            return response
        headers = {name: value for name, value in response.headers.items() if not name.startswith("content-")}
        return Response(status_code=204, headers=headers | {"access-control-expose-headers": ", ".join(_EXPOSED)})


class Cors:
    """Starlette's middleware, which a request with no `Origin` is spared the cost of."""

    def __init__(self, app: ASGIApp, origins: str) -> None:
        self.app = app
        self._cors = _Cors(
            app,
            allow_origins=[origin.strip().rstrip("/").lower() for origin in origins.split(",")],
            allow_methods=("GET", "HEAD", "POST", "OPTIONS"),
            allow_headers=("*",),
            expose_headers=_EXPOSED,
            max_age=86400,
        )

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        for name, _ in scope.get("headers", ()):
            if name == b"origin":
                return (self._cors if scope["type"] == "http" else self._for_handshake(scope))(scope, receive, send)
        return self.app(scope, receive, send)

    def _for_handshake(self, scope: Scope) -> ASGIApp:
        """A browser lets any page read a socket, so there the server must refuse."""
        headers = Headers(scope=scope)
        origin = headers["origin"]
        if self._cors.is_allowed_origin(origin) or origin.partition("://")[2] == headers.get("host"):
            return self.app
        return failure(403, "forbidden", "This server's CROUPIER_CORS_ORIGINS does not list the page's origin")
