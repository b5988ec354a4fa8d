"""One open socket: it answers its messages in order, until its client goes or there is a reason to close it."""

import asyncio
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from itertools import count
from typing import Any
from urllib.parse import quote

import msgspec
from starlette.types import Receive, Send
from starlette.websockets import WebSocketDisconnect

from croupier.api.auth.context import RequestContext
from croupier.api.schemas import errors, messages
from croupier.api.schemas.answers import OK
from croupier.api.schemas.messages import Follow, LogIn, MessageId, Request, Unfollow
from croupier.api.socket.follows import Follows
from croupier.api.socket.requests import Requests, Result, Target
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.errors import Gone, TooMany, Unauthenticated, Unavailable

MAX_WAITING = 50
_TOKEN_SECONDS = 2
# Messages that have already arrived are read with no pause, and a flood of them would hold up everyone else.
_MESSAGES_IN_A_ROW = 8
_encode = msgspec.json.Encoder().encode


class Session:
    def __init__(
        self, receive: Receive, send: Send, context: RequestContext, requests: Requests, counted: ExitStack
    ) -> None:
        """`counted` holds the socket's place among the streams of its player or address."""
        self._receive = receive
        self._send_message = send
        self._context = context
        self._requests = requests
        self._counted = counted
        self._tasks = asyncio.TaskGroup()
        self._follows = Follows(context, self._tasks, self._send)
        self._waiting: set[asyncio.Task[None]] = set()

    async def run(self) -> tuple[int, str] | None:
        """Gives the code and the reason to close with, unless the client has gone."""
        closing = None
        try:
            async with self._tasks:
                self._tasks.create_task(self._watch_token())
                await self._read()
        except* WebSocketDisconnect:
            pass
        except* Unauthenticated:
            closing = 1008, "bad_token: The token has expired or been revoked; log in again"
        except* Gone:
            closing = 1008, "events_expired: The events that were due next are no longer kept; follow again from now"
        except* errors.TooLarge:
            closing = 1009, f"too_large: A message is at most {errors.MAX_BODY // 1024} KiB"
        return closing

    async def _watch_token(self) -> None:
        while True:
            await asyncio.sleep(_TOKEN_SECONDS)
            if token := self._context.token():
                with suppress(Unavailable):
                    await self._context.check(token, token.owner)

    async def _read(self) -> None:
        for number in count(1):
            received = await self._receive()
            if received["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            if len(received.get("text") or received.get("bytes") or "") > errors.MAX_BODY:
                raise errors.body_too_large()
            fields: dict[str, Any] = {}
            try:
                fields = messages.read_fields(received.get("text"))
                await self._do(messages.read_message(fields))
            except Refusal as refusal:
                await self._refuse(messages.id_of(fields), refusal)
            if number % _MESSAGES_IN_A_ROW == 0:
                await asyncio.sleep(0)

    async def _do(self, message: messages.Message) -> None:
        match message:
            case Request():
                target = self._requests.target(message.Path)
                await (self._begin_wait if target.may_wait else self._request)(message, target)
            case Follow():
                await self._follow(message)
            case Unfollow():
                self._follows.stop(message.Unfollow)
                await self._context.as_anyone()
                await self._answer(message.Id, Result(200, None, OK))
            case LogIn():
                await self._log_in(message)

    async def _request(self, message: Request, target: Target) -> None:
        body = b"" if message.Body is None else _encode(message.Body)
        await self._answer(message.Id, await self._requests.run(target, message.Key, body))

    async def _begin_wait(self, message: Request, target: Target) -> None:
        """A poll that waits must not hold up the move that it is waiting for."""
        if len(self._waiting) >= MAX_WAITING:
            raise TooMany("rate_limited", f"There are already {MAX_WAITING} polls waiting on this socket")
        task = self._tasks.create_task(self._request(message, target))
        self._waiting.add(task)
        task.add_done_callback(self._waiting.discard)

    async def _follow(self, message: Follow) -> None:
        table, after, code = message.Follow, message.After, message.Code
        self._follows.check_room(table)
        # It is allowed if reading the same by HTTP is.
        path = f"/tables/{table}?" if after is None else f"/tables/{table}/events?after={after}&limit=1&"
        read = await self._requests.run(self._requests.target(f"{path}code={quote(code or '')}"))
        if read.status != 200:
            await self._answer(message.Id, read)
            return
        view = await self._follows.view(table, code)
        await self._answer(message.Id, Result(200, None, view.answer))
        self._follows.start(view, after, code)

    async def _log_in(self, message: LogIn) -> None:
        """A refusal leaves the socket as it was."""
        context, scope = self._context, self._requests.scope
        authorization = f"Bearer {message.Token}".encode()
        headers = [
            *(each for each in scope["headers"] if each[0] != b"authorization"),
            (b"authorization", authorization),
        ]
        trial = RequestContext(context.services, context.limits, scope | {"path": context.path, "headers": headers})
        player = await trial.as_anyone()
        if player != context.player:
            if context.player is not None:
                raise errors.bad_input(
                    f"This socket is player {context.player}'s; open another to log in as anyone else"
                )
            context.limits.check_streams(trial.who)
            self._counted.close()
            self._counted.enter_context(trial.streaming())
        scope["headers"], context.headers, context.player = headers, trial.headers, player
        context.is_admin = trial.is_admin
        await self._answer(message.Id, Result(200, None, encoding.answer({"Id": player})))

    async def _refuse(self, message_id: MessageId | None, refusal: Refusal) -> None:
        try:
            self._context.spend()
        except TooMany as too_many:
            refusal = too_many
        answer = errors.refused(refusal)
        await self._answer(message_id, Result.of(answer.status_code, answer.raw_headers, bytes(answer.body)))

    def _answer(self, message_id: MessageId | None, result: Result) -> Awaitable[None]:
        status, code, body = result
        named = b"null" if code is None else _encode(code.decode())
        return self._send(b'{"Id":%b,"Status":%d,"Code":%b,"Body":%b}' % (_encode(message_id), status, named, body))

    async def _send(self, message: bytes) -> None:
        try:
            await self._send_message({"type": "websocket.send", "text": message.decode()})
        except (OSError, RuntimeError):
            # uvicorn raises the second if it has begun to close the socket itself.
            raise WebSocketDisconnect from None
