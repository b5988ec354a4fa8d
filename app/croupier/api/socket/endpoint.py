"""The route of the WebSocket, and the answer to a handshake anywhere else."""

from contextlib import ExitStack, suppress
from functools import cached_property

from fastapi import FastAPI
from starlette.routing import WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from croupier.api.auth.context import CONTEXT, RequestContext
from croupier.api.http.routes import ApiRouter, own_routes
from croupier.api.http.spelling import RouteIndex
from croupier.api.schemas import errors
from croupier.api.schemas.answers import Answer
from croupier.api.socket.requests import Requests
from croupier.api.socket.session import Session
from croupier.rules.refusal import Refusal
from croupier.service.telemetry import log

PATH = "/v1/socket"

router = ApiRouter()


@router.get(PATH, include_in_schema=False, response_model=None)
async def socket() -> Answer:
    sentence = "This route is a WebSocket; a proxy in front of it must pass on the Upgrade and Connection headers"
    return errors.failure(426, "upgrade_required", sentence, (b"upgrade", b"websocket"))


def add_socket(app: FastAPI) -> None:
    """Not one of FastAPI's own socket routes: the application's dependencies guard each message's request instead."""
    app.router.routes.append(WebSocketRoute(PATH, _Endpoint(app)))
    not_found = app.router.default

    async def default(scope: Scope, receive: Receive, send: Send) -> None:
        await (errors.no_socket_here() if scope["type"] == "websocket" else not_found)(scope, receive, send)

    app.router.default = default


class _Endpoint:
    def __init__(self, app: FastAPI) -> None:
        self._app = app

    @cached_property
    def _routes(self) -> RouteIndex:
        return RouteIndex(own_routes(self._app.routes))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        context: RequestContext = scope[CONTEXT]
        with ExitStack() as counted, suppress(WebSocketDisconnect):
            try:
                await context.as_anyone()
                counted.enter_context(context.streaming())
            except Refusal as refusal:
                log.info("socket_refused", code=refusal.code)
                await socket.send_denial_response(errors.refused(refusal))
                return
            await socket.accept()
            if closing := await Session(receive, send, context, Requests(scope, self._routes), counted).run():
                log.info("socket_closed", player=context.player, reason=closing[1])
                # The client may have begun to close it too.
                with suppress(RuntimeError):
                    await socket.close(*closing)
