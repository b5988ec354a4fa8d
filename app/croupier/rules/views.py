"""Builds the parts of a view that all games share."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from croupier.rules.frozen import Millis
from croupier.rules.game import AnyTable, Result, Viewer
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
        "Fairness": {"Commitment": table.chance.commitment},
    }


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
