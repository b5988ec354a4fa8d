"""Standings, statistics and exports."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from fastapi import Query
from starlette.responses import Response

from croupier.api.auth.context import Context
from croupier.api.auth.player_request import Reading
from croupier.api.downloads import Download, file_headers
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.errors import bad_input
from croupier.api.schemas.params import TableCode, TableId, any_case
from croupier.api.schemas.periods import InPeriod
from croupier.registry import installed_games
from croupier.rules.game import JSON_LINES
from croupier.rules.refusal import refuses
from croupier.service.errors import Unavailable
from croupier.service.records import exports, spreadsheet

router = ApiRouter("/v1", tag="records")

_FORMATS = tuple(dict.fromkeys(name for game in installed_games().values() for name in game.table_formats))
if TYPE_CHECKING:
    _FormatName = str
else:
    _FormatName = Literal[_FORMATS]
ExportFormat = Annotated[
    _FormatName, Query(alias="format", description="One of the `Exports` of the table's game."), any_case(_FORMATS)
]
StandingsFormat = Annotated[
    Literal["json", "csv"], Query(alias="format", description="`csv` is for a spreadsheet."), any_case(("json", "csv"))
]


def _text_answer(media_type: str, example: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {media_type: {"schema": {"type": "string"}, "example": example}}}}


@router.get(
    "/tables/{tableid}/standings",
    response_model=answers.StandingsAnswer,
    responses=_text_answer("text/csv", "Id,Username,Rounds,WinMoney,Bot\r\n1,player1,1,15,false\r\n"),
)
@refuses("too_many_players", *codes.NAMES_TABLE)
async def standings(
    context: Context, tableid: TableId, period: InPeriod, form: StandingsFormat = "json", code: TableCode = None
) -> Response:
    """The rounds and net winnings of everyone who has played at the table in a period, best first."""
    services = context.services
    table = await services.reader.table(tableid, await context.as_caller(code))
    if form == "json":
        return data(standings=await services.records.standings(table, period, msgspec.json.encode))
    if context.from_socket:
        raise bad_input("A socket answers in JSON; use HTTP for format=csv")
    lines = await services.records.standings(table, period, spreadsheet.line)
    headers = file_headers(table, "-standings.csv")
    return Response(spreadsheet.HEADER + b"".join(lines), headers=headers, media_type="text/csv")


@router.get("/player/{playerid}/stats", response_model=answers.StatsAnswer)
async def stats(request: Reading) -> Answer:
    """For each game that the player has played: their rounds, their net winnings and the game's usual figures."""
    await request.context.as_player(request.player)
    return data(stats=await request.services.records.stats(request.player))


@router.get(
    "/tables/{tableid}/export",
    response_class=Response,
    responses=_text_answer("text/plain", '{"Id":1,"TableId":1}\n{"Id":2,"TableId":1}\n'),
)
@refuses("wrong_game", *codes.NAMES_TABLE)
async def export_table(
    context: Context, tableid: TableId, period: InPeriod, form: ExportFormat = JSON_LINES, code: TableCode = None
) -> Response:
    """The table's finished rounds in a period as one file, oldest first. A token adds the caller's own hidden cards."""
    caller = await context.as_caller(code)
    table = await context.services.reader.table(tableid, caller)
    export = exports.format_for(table, form)

    async def may_go_on() -> None:
        if context.services.watchers.closing:
            raise Unavailable("unavailable", "The server is stopping; try again shortly")
        await context.visit(tableid, code)

    parts = context.services.records.exports.parts(table, caller.player, export, period, may_go_on)
    return Download(context, parts, file_headers(table, f".{export.extension}"))
