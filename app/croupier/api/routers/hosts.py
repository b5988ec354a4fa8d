"""A host's powers over a table, and its chat. The admin key is the host of every table."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from fastapi import Query

from croupier.api.auth import limits
from croupier.api.auth.context import Context, RequestContext
from croupier.api.auth.player_request import callers_action
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.bodies import ChatBody
from croupier.api.schemas.params import PlayerId, TableId
from croupier.rules import hosts
from croupier.rules.engine import TableEngine
from croupier.rules.refusal import refuses

router = ApiRouter("/v1/tables/{tableid}", tag="hosts")

Ban = Annotated[bool, Query(description="Keep the player from coming back.")]

_Endpoint = Callable[..., Awaitable[Answer]]

_AT_TABLE = ("login_required", *codes.NAMES_TABLE)
_AS_HOST = ("not_host", *_AT_TABLE)
_ON_PLAYER = ("unknown_player", *_AS_HOST)


def _route(path: str) -> Callable[[_Endpoint], _Endpoint]:
    return router.post(f"/{path}", name=f"table {path.partition('/')[0]}", response_model=answers.ViewAnswer)


async def _use(
    context: RequestContext, table: int, name: str, power: Callable[[TableEngine], None], player: int | None = None
) -> Answer:
    return Answer(await context.services.hosts.use(await callers_action(context), table, name, power, player))


@_route("kick/{playerid}")
@refuses("bad_target", "too_many_bans", "tournament_table", *_ON_PLAYER)
async def kick(context: Context, tableid: TableId, playerid: PlayerId, ban: Ban = False) -> Answer:
    """Ends the player's membership at once, and frees their seat when their live hand has ended."""
    return await _use(context, tableid, "kick", partial(hosts.kick, player=playerid, ban=ban), playerid)


@_route("unban/{playerid}")
@refuses(*_ON_PLAYER)
async def unban(context: Context, tableid: TableId, playerid: PlayerId) -> Answer:
    """Lets a banned player join again."""
    return await _use(context, tableid, "unban", partial(hosts.unban, player=playerid), playerid)


@_route("pause")
@refuses("table_closed", *_AS_HOST)
async def pause(context: Context, tableid: TableId) -> Answer:
    """Nothing new is dealt or rolled, for at most a day. A round in play is finished, and players can still leave."""
    return await _use(context, tableid, "pause", hosts.pause)


@_route("resume")
@refuses("table_closed", *_AS_HOST)
async def resume(context: Context, tableid: TableId) -> Answer:
    """Ends a pause."""
    return await _use(context, tableid, "resume", hosts.resume)


@_route("close")
@refuses("tournament_table", *_AS_HOST)
async def close(context: Context, tableid: TableId) -> Answer:
    """Ends the table for good. What is in play is finished, every coin goes back, and the history stays."""
    return await _use(context, tableid, "close", hosts.close)


@_route("host/{playerid}")
@refuses("bad_target", "tournament_table", *_ON_PLAYER)
async def hand_over(context: Context, tableid: TableId, playerid: PlayerId) -> Answer:
    """Makes a seated person, or a member, the host."""
    return await _use(context, tableid, "host", partial(hosts.hand_over, player=playerid), playerid)


@_route("newCode")
@refuses("not_private", "tournament_table", *_AS_HOST)
async def new_code(context: Context, tableid: TableId) -> Answer:
    """Replaces a private table's code. Its members stay, and whoever has only the old code is shut out."""
    return await _use(context, tableid, "newCode", hosts.new_code)


@_route("mute/{playerid}")
@refuses("bad_target", "too_many_bans", *_ON_PLAYER)
async def mute(context: Context, tableid: TableId, playerid: PlayerId) -> Answer:
    """Keeps the player from chatting here, even if they leave and come back."""
    return await _use(context, tableid, "mute", partial(hosts.mute, player=playerid), playerid)


@_route("unmute/{playerid}")
@refuses(*_ON_PLAYER)
async def unmute(context: Context, tableid: TableId, playerid: PlayerId) -> Answer:
    """Lets the player chat again."""
    return await _use(context, tableid, "unmute", partial(hosts.unmute, player=playerid), playerid)


@_route("chat")
@refuses("forbidden", "muted", "table_closed", *_AT_TABLE)
async def chat(context: Context, tableid: TableId, body: ChatBody) -> Answer:
    """Adds a `Chat` event, and leaves `Version` as it is. For the host and those who are seated."""
    action = await callers_action(context)
    if context.player:
        context.limits.spend(limits.CHAT, context.player)
    return Answer(await context.services.hosts.chat(action, tableid, body.Text))
