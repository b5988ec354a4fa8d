"""What anyone may see: tables and their finished rounds."""

from fastapi import APIRouter
from starlette.responses import Response

from croupier.api.auth.context import Visiting
from croupier.api.routers import live
from croupier.api.schemas import answers
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.params import PAGE, Before, GameFilter, Limit, PathId, Since, TableId, Wait

router = APIRouter(prefix="/v1", tags=["lobby"])


@router.get("/tables", response_model=answers.LobbyAnswer)
async def tables(visit: Visiting, game: GameFilter = None, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Tables, newest first, but for those that have been empty for a day."""
    await visit.as_anyone()
    return data(tables=await visit.casino.records.lobby(game, before, limit))


@router.get("/tables/{tableid}", response_model=answers.ViewAnswer)
async def watch(visit: Visiting, tableid: TableId, since: Since = None, wait: Wait = 0) -> Answer:
    """The table as a spectator sees it, with `You: null`."""
    await visit.as_anyone()
    glance = live.spectator_glance(visit, tableid)
    sight = await glance()
    if wait and since is not None and sight.version <= since:
        sight = await visit.casino.views.after(sight, glance, since, wait)
    return live.show(visit, sight)


@router.get("/tables/{tableid}/stream", response_class=Response, responses=live.STREAM_RESPONSES)
async def watch_stream(visit: Visiting, tableid: TableId) -> Response:
    """The spectators' view, first and after changes."""
    await visit.as_anyone()
    glance = live.spectator_glance(visit, tableid)
    return live.Events(visit, await glance(), glance)


@router.get("/tables/{tableid}/rounds", response_model=answers.RoundsAnswer)
async def rounds(visit: Visiting, tableid: TableId, before: Before = None, limit: Limit = PAGE) -> Answer:
    """The table's finished rounds, newest first. A token adds the caller's own hidden cards."""
    return data(rounds=await visit.casino.records.rounds(tableid, await visit.as_anyone(), before, limit))


@router.get("/rounds/{roundid}", name="round", response_model=answers.RoundAnswer)
async def one_round(visit: Visiting, roundid: PathId) -> Answer:
    """A finished round's moves, results and proof. A token adds the caller's own hidden cards."""
    return data(round=await visit.casino.records.round(roundid, await visit.as_anyone()))
