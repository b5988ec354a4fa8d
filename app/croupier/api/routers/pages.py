"""The browser tables and the API's own documentation. Nothing comes from another host.

Every link in them is relative, so that they work under any root path.
"""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from croupier.api.schemas import messages
from croupier.api.schemas.errors import no_socket_here
from croupier.registry import installed_games

_WEB = Path(__file__).parents[2] / "web"
# The Windows registry can give these other types, and a browser then refuses the files.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# Swagger UI styles its elements inline.
_DOCS_HEADERS = _HEADERS | {"Content-Security-Policy": _POLICY.replace("style-src", "style-src 'unsafe-inline'")}
_DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Croupier API</title>
<link rel="icon" href="docs/assets/favicon-32x32.png">
<link rel="stylesheet" href="docs/assets/swagger-ui.css">
<div id="docs"></div>
<script src="docs/assets/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""
_DOCS_SCRIPT = 'SwaggerUIBundle({url: "openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true});'


class _Files(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (super().__call__ if scope["type"] == "http" else no_socket_here())(scope, receive, send)

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_HEADERS)
        return response


async def _index(_: Request) -> Response:
    return FileResponse(_WEB / "index.html", headers=_HEADERS)


async def _docs(_: Request) -> Response:
    return HTMLResponse(_DOCS_PAGE, headers=_DOCS_HEADERS)


async def _to_docs(_: Request) -> Response:
    # Starlette's own redirect names a scheme and a host, which a proxy may have changed.
    return RedirectResponse("../docs")


async def _docs_script(_: Request) -> Response:
    return Response(_DOCS_SCRIPT, media_type="text/javascript", headers=_HEADERS)


async def _socket_schema(_: Request) -> Response:
    return JSONResponse(messages.json_schema(), media_type="application/schema+json")


def add_pages(app: FastAPI) -> None:
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    docs = {"/docs": _docs, "/docs/": _to_docs, "/docs/start.js": _docs_script, "/socket.schema.json": _socket_schema}
    for path, page in {"/": _index, **docs}.items():
        app.add_route(path, page, include_in_schema=False)
    app.mount("/docs/assets", _Files(packages=[("fastapi_swagger", "resources")]))
    for game in installed_games().values():
        if game.page:
            app.mount(f"/static/js/games/{game.name}", _Files(packages=[game.page]))
    app.mount("/static", _Files(directory=_WEB))
