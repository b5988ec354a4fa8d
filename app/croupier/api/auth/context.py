"""One request: who sends it, and whether they may."""

import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Request
from starlette.types import Scope

from croupier.api.auth import limits
from croupier.api.auth.limits import Limits
from croupier.api.auth.locality import why_not_local
from croupier.api.schemas.params import TicketText
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal
from croupier.service.accounts.credentials import BareId, Credential, Token, bad_token, login_required
from croupier.service.accounts.tickets import Ticket
from croupier.service.errors import Forbidden, TryLater, unknown
from croupier.service.services import Services
from croupier.service.transactions.access import Caller
from croupier.settings import TOKEN_FORM
from croupier.storage.accounts import Account

CONTEXT = "croupier.context"
"""Where a request's ASGI scope keeps it."""

FROM_SOCKET = "croupier.from_socket"
"""Marks the scope of a request that a socket's message stands for."""
_MAX_AUTHORIZATION = 256
_PLAYERS_TOKEN = re.compile(b"(?i:bearer) +" + TOKEN_FORM.encode())

ReadCredential = Credential | Ticket


# Reading only: whether the token still holds is checked on every request.
@lru_cache(maxsize=16_384)
def _read_token(header: bytes) -> Token:
    scheme, _, token = header.partition(b" ")
    if scheme.lower() != b"bearer":
        raise bad_token()
    return Token.parse(token.strip())


class RequestContext:
    __slots__ = (
        "arrived_at",
        "from_socket",
        "headers",
        "ignored",
        "is_admin",
        "is_poll",
        "limits",
        "path",
        "peer",
        "player",
        "query",
        "root_path",
        "services",
        "template",
        "ticket",
    )

    def __init__(self, services: Services, rate_limits: Limits, scope: Scope) -> None:
        self.services = services
        self.limits = rate_limits
        self.arrived_at = services.clock.time_of_day()
        self.peer: str = (scope.get("client") or ("",))[0]
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        if len(self.headers) < len(scope["headers"]) and b"if-none-match" in self.headers:
            # A list may come as several lines.
            tags = (value for name, value in scope["headers"] if name == b"if-none-match")
            self.headers[b"if-none-match"] = b", ".join(tags)
        self.root_path: str = scope.get("root_path", "")
        self.path: str = scope["path"].removeprefix(self.root_path)
        self.query: dict[str, str] = {}
        self.ignored = b""
        self.template = ""
        """The path of the route, once one of Croupier's own has taken the request."""
        self.is_poll = True
        self.from_socket = FROM_SOCKET in scope
        self.ticket: str | None = None
        """Only a stream's route sets it."""
        self.player: int | None = None
        """Whom the request has been admitted as."""
        self.is_admin = False
        """Whether `token` has found the admin key in place of one."""

    @property
    def address(self) -> str:
        return limits.network(self.peer)

    @property
    def who(self) -> int | str:
        """Whose limits it counts against."""
        return self.player or self.address

    def spend(self) -> None:
        self.limits.spend(limits.PLAYER if self.player else limits.ADDRESS, self.who)

    def token(self) -> Token | None:
        header = self.headers.get(b"authorization")
        if header is None or self.is_admin:
            return None
        if len(header) > _MAX_AUTHORIZATION:
            raise bad_token()
        if (key := self.services.settings.admin_key) and not _PLAYERS_TOKEN.fullmatch(header):
            self._admit_key(header, key.get_secret_value())
            return None
        return _read_token(header)

    def _admit_key(self, header: bytes, key: str) -> None:
        """Past the limit even the right key is refused, or guessing could go on."""
        self.limits.check(limits.ADMIN_GUESSES, self.address)
        scheme, _, given = header.partition(b" ")
        if not (hmac.compare_digest(given.strip(), key.encode()) and scheme.lower() == b"bearer"):
            self.limits.spend(limits.ADMIN_GUESSES, self.address)
            raise bad_token()
        self.is_admin = True

    def identity(self) -> Token | Ticket | None:
        return self.token() or (None if self.ticket is None else Ticket.parse(self.ticket))

    async def as_anyone(self) -> int | None:
        """For public routes: a token is not needed, but one that is sent is checked."""
        try:
            if token := self.identity():
                await self.check(token, token.owner)
        except Refusal as refusal:
            raise self._counted(refusal) from None
        if token is None:
            self.limits.spend(limits.ADDRESS, self.address)
            return None
        self._admit(token.owner)
        return token.owner

    async def as_caller(self, code: str | None) -> Caller:
        """For a public route that names a table or a round."""
        return Caller(await self.as_anyone(), code, self.is_admin)

    async def as_player(
        self, player: int, game: AnyGame | None = None, seat: int | None = None
    ) -> tuple[ReadCredential, Account, AnyTable | None]:
        """The player and their table in `game`, as they are now. `seat` picks one of their tables."""
        try:
            credential = self.identity() or self._bare_id(game)
            if not isinstance(credential, BareId) and credential.owner != player:
                raise await self._not_the_owner(credential, player)
            account, table = await self.check(credential, player, game.name if game else "", seat)
        except Refusal as refusal:
            raise self._counted(refusal) from None
        self._admit(player)
        return credential, account, table

    async def as_mover(self, player: int, game: AnyGame | None) -> Credential:
        """A cached yes will do, since the writer checks again under the lock."""
        try:
            credential = self.token() or self._bare_id(game)
        except Refusal as refusal:
            raise self._counted(refusal) from None
        try:
            credential.admit(player, self.services.cache.accounts.get(player), self.arrived_at)
        except Refusal:
            await self.as_player(player, game)
            return credential
        self._admit(player)
        return credential

    async def check(
        self, credential: ReadCredential, player: int, game: str = "", table_id: int | None = None
    ) -> tuple[Account, AnyTable | None]:
        account, table = await self.services.reader.seat(player, game, table_id)
        return credential.admit(player, account, self.services.clock.time_of_day()), table

    async def visit(self, table_id: int, code: str | None) -> tuple[Caller, Account | None, AnyTable]:
        """Checks the token or the ticket again, at the same moment as the table is read."""
        identity = self.identity()
        caller = Caller(identity.owner if identity else None, code, self.is_admin)
        account, table = await self.services.reader.visit(table_id, caller)
        if identity:
            identity.admit(identity.owner, account, self.services.clock.time_of_day())
        return caller, account, table

    @contextmanager
    def streaming(self) -> Iterator[None]:
        """For as long as a stream or a socket is open, it counts against a limit and its player is present."""
        present = self.services.presence.streaming(self.player) if self.player else nullcontext()
        with self.limits.stream(self.who), present:
            yield

    def _bare_id(self, game: AnyGame | None) -> BareId:
        if self.is_admin:
            raise Forbidden(
                "forbidden", "The admin key is no player's; get a token with POST /v1/admin/players/ID/token"
            )
        mode = self.services.settings.auth
        if mode == "open":
            return BareId(despite_login=True)
        if self.from_socket:
            raise login_required('a socket never takes an id on trust; send {"Id": 1, "Token": "<Token>"} on it first')
        if mode == "required":
            raise login_required("this server runs with --auth required")
        if reason := why_not_local(self.peer, self.headers):
            raise login_required(reason)
        if game and game.has_hidden_information:
            raise login_required(f"{game.name} routes show hidden cards")
        return BareId(despite_login=False)

    async def _not_the_owner(self, token: Token | Ticket, player: int) -> Refusal:
        await self.check(token, token.owner)
        if await self.services.reader.account(player) is None:
            return unknown("player", player)
        return Forbidden("forbidden", f"This token belongs to player {token.owner}, not to player {player}")

    def _admit(self, player: int) -> None:
        self.player = player
        self.services.presence.unsaved[player] = self.arrived_at - self.services.clock.paused
        self.limits.spend(limits.PLAYER, player)

    def _counted(self, refusal: Refusal) -> Refusal:
        """A stranger's failures count against their address, never against the player that they name."""
        if not isinstance(refusal, TryLater):
            self.limits.spend(limits.ADDRESS, self.address)
        return refusal


async def request_context(request: Request) -> RequestContext:
    context: RequestContext = request.scope[CONTEXT]
    return context


Context = Annotated[RequestContext, Depends(request_context)]


async def take_ticket(context: Context, ticket: TicketText = None) -> None:
    context.ticket = ticket


TAKES_TICKET = Depends(take_ticket)
