"""The games, their tables and what happens there."""

from typing import Annotated, get_args

from fastapi import Query
from msgspec import Raw
from starlette.responses import Response

from croupier.api import live, streams
from croupier.api.auth.context import Context
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.games import game_info
from croupier.api.schemas.params import (
    EVENTS_PAGE,
    MAX_NAME,
    PAGE,
    After,
    Before,
    GameFilter,
    LastEventId,
    Limit,
    Since,
    TableCode,
    TableId,
    Wait,
    any_case,
)
from croupier.registry import installed_games
from croupier.rules.refusal import refuses
from croupier.storage.lobby import Filter
from croupier.wire.lobby import LobbyOrder

router = ApiRouter("/v1", tag="lobby")

Order = Annotated[
    LobbyOrder,
    Query(description="`active` puts tables where people are playing first."),
    any_case(get_args(LobbyOrder)),
]
OnlyOpen = Annotated[bool, Query(alias="open", description="Only tables at which a joiner would get a seat.")]
Search = Annotated[
    str,
    Query(max_length=MAX_NAME, pattern=r"^[^\x00]*$", description="Only tables with this in their name, in any case."),
]

GAMES = [game_info(game) for game in installed_games().values()]


@router.get("/games", response_model=answers.GamesAnswer)
async def games(context: Context) -> Answer:
    """The installed games, with their options, moves and bots."""
    await context.as_anyone()
    return data(games=GAMES)


@router.get("/tables", response_model=answers.LobbyAnswer)
async def tables(
    context: Context,
    game: GameFilter = None,
    sort: Order = "newest",
    only_open: OnlyOpen = False,
    q: Search = "",
    before: Before = None,
    limit: Limit = PAGE,
) -> Answer:
    """Public tables, but for those that are closed, or have been empty for a day or unused for a week."""
    await context.as_anyone()
    return data(tables=await context.services.lobby.page(Filter(game, only_open, q), sort, before, limit))


@router.get("/tables/{tableid}", response_model=answers.ViewAnswer)
@fast
@refuses("events_expired", *codes.NAMES_TABLE)
async def watch(
    context: Context, tableid: TableId, since: Since = None, after: After = None, wait: Wait = 0, code: TableCode = None
) -> Answer:
    """The table as a spectator sees it, with `You: null`. A token adds the caller's own cards to `Events`."""
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid, code)
    view = await load_view()
    if after is None and not wait:
        return live.show(context, view)
    return await live.poll(context, view, load_view, since, after, wait)


@router.get("/tables/{tableid}/stream", **streams.VIEWS_ROUTE)
@refuses(*codes.NAMES_TABLE)
async def watch_stream(context: Context, tableid: TableId, code: TableCode = None) -> Response:
    """The spectators' view, first and after changes."""
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid, code)
    return streams.of_views(context, await load_view(), load_view)


@router.get("/tables/{tableid}/events", response_model=answers.EventsAnswer)
@fast
@refuses("events_expired", *codes.NAMES_TABLE)
async def events(
    context: Context,
    tableid: TableId,
    after: After = None,
    limit: Limit = EVENTS_PAGE,
    wait: Wait = 0,
    code: TableCode = None,
) -> Answer:
    """What has happened at the table, oldest first; by default from the oldest that is kept.

    With `wait`, it answers as soon as there is an event. A token adds the caller's own cards.
    """
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid, code)
    view = await load_view()
    if after is None:
        after = await context.services.events.start(tableid, view.seq)
    view = await live.wait_for_news(context, view, load_view, None, after, wait)
    return data(events=[*map(Raw, await live.events_after(context, view, after, limit))])


@router.get("/tables/{tableid}/events/stream", **streams.EVENTS_ROUTE)
@refuses("events_expired", *codes.NAMES_TABLE)
async def events_stream(
    context: Context, tableid: TableId, after: After = None, last_seen: LastEventId = None, code: TableCode = None
) -> Response:
    """Each event as it happens; by default from now. A token or a ticket adds the caller's own cards."""
    await context.as_anyone()
    load_view = live.spectator_loader(context, tableid, code)
    view, after = await load_view(), after if last_seen is None else last_seen
    if after is not None:
        # Once the stream has begun, it could not say that these have expired.
        await live.events_after(context, view, after, 1)
    return streams.of_events(context, view, load_view, after)
