"""What anyone may see: the games and their tables."""

from starlette.responses import Response

from croupier.api import live
from croupier.api.auth.context import Context
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.games import game_info
from croupier.api.schemas.params import PAGE, Before, GameFilter, Limit, Since, TableId, Wait
from croupier.registry import installed_games
from croupier.rules.refusal import refuses

router = ApiRouter("/v1", tag="lobby")

GAMES = [game_info(game) for game in installed_games().values()]


@router.get("/games", response_model=answers.GamesAnswer)
async def games(context: Context) -> Answer:
    """The installed games, with their options, moves and bots."""
    await context.as_anyone()
    return data(games=GAMES)


@router.get("/tables", response_model=answers.LobbyAnswer)
async def tables(context: Context, game: GameFilter = None, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Tables, newest first, but for those that have been empty for a day."""
    await context.as_anyone()
    return data(tables=await context.services.queries.lobby(game, before, limit))


@router.get("/tables/{tableid}", response_model=answers.ViewAnswer)
@fast
@refuses(*codes.NAMES_TABLE)
async def watch(context: Context, tableid: TableId, since: Since = None, wait: Wait = 0) -> Answer:
    """The table as a spectator sees it, with `You: null`."""
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid)
    view = await load_view()
    if wait and since is not None and view.version <= since:
        view = await context.services.views.after(view, load_view, since, wait)
    return live.show(context, view)


@router.get("/tables/{tableid}/stream", response_class=Response, responses=live.STREAM_RESPONSES)
@refuses(*codes.NAMES_TABLE)
async def watch_stream(context: Context, tableid: TableId) -> Response:
    """The spectators' view, first and after changes."""
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid)
    return live.Events(context, await load_view(), load_view)
