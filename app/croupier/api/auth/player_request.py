"""What a route under /player/{playerid}/ is called with."""

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends

from croupier.api.auth.context import Context, RequestContext
from croupier.api.schemas.errors import bad_input
from croupier.api.schemas.params import MAX_KEY, PlayerId, Seed, Version
from croupier.rules.game import AnyGame
from croupier.service.accounts.actions import Action

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')


def _unquoted(key: str) -> str:
    """The IETF's draft sends a key as a quoted string, and most clients send it bare."""
    quoted = _QUOTED.fullmatch(key)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else key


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
        context = self.context
        action = Action(self.player, await context.as_mover(self.player, game), self.seed or None, self.version, table)
        if (key := context.headers.get(b"idempotency-key")) is not None:
            action.key = _unquoted(key.decode(errors="backslashreplace").strip())
            if not 0 < len(action.key) <= MAX_KEY:
                raise bad_input(f"Idempotency-Key must be 1 to {MAX_KEY} characters long")
            action.request = f"{len(context.path)}:{context.path}?{urlencode(sorted(context.query.items()))}"
        return action


async def reading(context: Context, playerid: PlayerId) -> PlayerRequest:
    return PlayerRequest(context, playerid)


async def acting(context: Context, playerid: PlayerId, seed: Seed = None, version: Version = None) -> PlayerRequest:
    return PlayerRequest(context, playerid, seed, version)


Reading = Annotated[PlayerRequest, Depends(reading)]
Acting = Annotated[PlayerRequest, Depends(acting)]
