"""What a route under /player/{playerid}/ is called with."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends

from croupier.api.auth.context import Visit, Visiting
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import bad_input
from croupier.api.schemas.params import MAX_KEY, PlayerId, Seed, Version
from croupier.rules.game import AnyGame, Move
from croupier.service.accounts.actions import Action
from croupier.service.tables.play import Render, view_answer


class Call:
    __slots__ = ("casino", "player", "seed", "version", "visit")

    def __init__(self, visit: Visit, playerid: int, seed: str | None = None, version: int | None = None) -> None:
        self.visit = visit
        self.casino = visit.casino
        self.player = playerid
        self.seed = seed
        self.version = version

    async def action(self) -> Action:
        visit = self.visit
        action = Action(self.player, await visit.as_mover(self.player), self.seed or None, self.version)
        if (key := visit.headers.get(b"idempotency-key")) is not None:
            action.key = key.decode(errors="backslashreplace").strip()
            if not 0 < len(action.key) <= MAX_KEY:
                raise bad_input(f"Idempotency-Key must be 1 to {MAX_KEY} characters long")
            action.request = f"{len(visit.path)}:{visit.path}?{urlencode(sorted(visit.query.items()))}"
        return action

    async def move(self, game: AnyGame, move: Move, render: Render = view_answer) -> Answer:
        return Answer(await self.casino.tables.move(await self.action(), game, move, render))


async def looking(visit: Visiting, playerid: PlayerId) -> Call:
    return Call(visit, playerid)


async def acting(visit: Visiting, playerid: PlayerId, seed: Seed = None, version: Version = None) -> Call:
    return Call(visit, playerid, seed, version)


Looking = Annotated[Call, Depends(looking)]
Acting = Annotated[Call, Depends(acting)]
