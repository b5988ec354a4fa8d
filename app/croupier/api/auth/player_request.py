"""What a route under /player/{playerid}/ is called with, and the actions that requests ask for."""

import re
from typing import Annotated, TypeVar
from urllib.parse import urlencode

from fastapi import Depends

from croupier.api.auth.context import Context, RequestContext
from croupier.api.schemas.errors import bad_input
from croupier.api.schemas.params import MAX_KEY, PlayerId, Seed, Version
from croupier.rules.game import AnyGame
from croupier.service.accounts.actions import Action, AdminAction
from croupier.service.accounts.credentials import login_required

ActionT = TypeVar("ActionT", Action, AdminAction)

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')


def _unquoted(key: str) -> str:
    """The IETF's draft sends a key as a quoted string, and most clients send it bare."""
    quoted = _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


def keyed(context: RequestContext, action: ActionT) -> ActionT:
    """With the request's idempotency key, if it has one. A route with a body adds that to `action.request`."""
    if (key := context.headers.get(b"idempotency-key")) is not None:
        action.key = _unquoted(key.decode(errors="backslashreplace").strip())
        if not 0 < len(action.key) <= MAX_KEY:
            raise bad_input(f"Idempotency-Key must be 1 to {MAX_KEY} characters long")
        action.request = f"{len(context.path)}:{context.path}?{urlencode(sorted(context.query.items()))}"
    return action


class PlayerRequest:
    __slots__ = ("context", "player", "seed", "services", "version")

    def __init__(
        self, context: RequestContext, playerid: int, seed: str | None = None, version: int | None = None
    ) -> None:
        self.context = context
        self.services = context.services
        self.player = playerid
        self.seed = seed
        self.version = version

    async def action(self, game: AnyGame | None, table: int | None = None) -> Action:
        credential = await self.context.as_mover(self.player, game)
        return keyed(self.context, Action(self.player, credential, self.seed or None, self.version, table))


async def callers_action(context: RequestContext) -> Action | AdminAction:
    """For a route whose path names no player, and which the admin key may use too."""
    player = await context.as_anyone()
    if context.is_admin:
        return keyed(context, AdminAction())
    if player is None or (token := context.token()) is None:
        raise login_required("this route does not name a player")
    return keyed(context, Action(player, token))


async def reading(context: Context, playerid: PlayerId) -> PlayerRequest:
    return PlayerRequest(context, playerid)


async def acting(context: Context, playerid: PlayerId, seed: Seed = None, version: Version = None) -> PlayerRequest:
    return PlayerRequest(context, playerid, seed, version)


Reading = Annotated[PlayerRequest, Depends(reading)]
Acting = Annotated[PlayerRequest, Depends(acting)]
