"""Builds the parts of a view that all games share."""

from collections.abc import Container
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from croupier.rules import pauses
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import AnyGame, AnyTable, Result, Viewer
from croupier.rules.table import Seat
from croupier.wire.common import BasePlayer, BaseRound, BaseView, BaseYou, LastResult

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(maxsize=1024)
def _second(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat()[:-6]


@lru_cache(maxsize=1024)
def timestamp(millis: int) -> str:
    """A time of day in RFC 3339."""
    return f"{_second(millis // 1000)}.{millis % 1000:03}Z"


def base_view(table: AnyTable, deadline: Millis | None, paused: Millis) -> BaseView:
    return {
        "Table": {"Id": table.id, "Name": table.name},
        "Version": table.version,
        "Seq": table.seq,
        "RoundId": table.round_id,
        "Deadline": None if deadline is None else timestamp(deadline + paused),
        "CreatorId": table.creator,
        "HostId": table.host,
        "Status": table.hosting.status,
        "Code": None,
        "Muted": [*table.hosting.muted],
        "Banned": [*table.hosting.banned],
        "Fairness": {"Commitment": table.chance.commitment},
    }


def table_view(
    game: AnyGame,
    table: AnyTable,
    viewer: Viewer | None,
    paused: Millis,
    away: Container[PlayerId] = (),
    *,
    with_code: bool = False,
) -> Any:
    """The game's own view, with what no game needs to know of. Parts that a game caches are copied first."""
    view: Any = game.view(table, viewer, paused)
    if game.shares_view_parts:
        view = {**view, "Players": [{**player} for player in view["Players"]]}
    for player in view["Players"]:
        player["Away"] = player["Id"] in away
    if table.tournament:
        view["TournamentId"] = table.tournament.id
    if with_code:
        view["Code"] = table.hosting.code
    if pauses.is_halted(game, table):
        view["Deadline"] = None
        if you := view["You"]:
            actions = [each for each in you["Actions"] if not pauses.holds_back(game, table, each["Action"])]
            view["You"] = {**you, "Actions": actions}
    return view


def base_player(seat: Seat) -> BasePlayer:
    return {"Id": seat.player, "Username": seat.username, "Seat": seat.number, "Bot": seat.bot_style is not None}


def base_you(table: AnyTable, viewer: Viewer) -> BaseYou:
    last: LastResult | None = None
    for player, round_id, win in table.last_results:
        if player == viewer.player:
            last = {"RoundId": round_id, "WinMoney": win}
    return {"Id": viewer.player, "Balance": viewer.balance, "LastResult": last}


def base_round(round_id: int, table_id: int, at: int, results: tuple[Result, ...]) -> BaseRound:
    return {
        "Id": round_id,
        "TableId": table_id,
        "At": timestamp(at),
        "Results": [{**base_player(result.seat), "WinMoney": result.win} for result in results],
    }
