"""Standings, statistics and exports."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Raw

from croupier.registry import installed_games
from croupier.rules.game import AnyTable
from croupier.rules.refusal import Refusal
from croupier.rules.statistics import ROUNDS, WIN
from croupier.service.records.exports import Exports
from croupier.service.transactions.queues import Queues
from croupier.storage import counters, standings
from croupier.storage.history import Period
from croupier.wire.records import GameStats, Standing

MAX_STANDINGS = 10_000


class Records:
    def __init__(self, queues: Queues) -> None:
        self._pages = queues.pages
        self.exports = Exports(queues.pages)

    async def standings(self, table: AnyTable, period: Period, encode: Callable[[Standing], bytes]) -> list[Raw]:
        """`table` is one that the reader has given to the caller."""
        rows = await self._pages.build(
            lambda connection: standings.of_table(connection, table.id, period, MAX_STANDINGS + 1),
            lambda row: Raw(encode(_standing(row))),
        )
        # A settlement sheet that left somebody out would not add up.
        if len(rows) > MAX_STANDINGS:
            raise Refusal(
                "too_many_players",
                f"Standings hold at most {MAX_STANDINGS} players; shorten the period with from and to",
            )
        return rows

    async def stats(self, player: int) -> list[GameStats]:
        by_game = await self._pages.reads.query(lambda connection: counters.by_game(connection, player))
        return [_stats(name, by_game[name]) for name in sorted(by_game)]


def _standing(row: Any) -> Standing:
    return {
        "Id": row.player_id,
        "Username": row.username,
        "Rounds": row.rounds,
        "WinMoney": row.win,
        "Bot": bool(row.is_bot),
    }


def _stats(name: str, sums: Counter[str]) -> GameStats:
    """A game that is not installed has no figures."""
    game = installed_games().get(name)
    return {
        "Game": name,
        "Rounds": sums[ROUNDS],
        "WinMoney": sums[WIN],
        "Figures": [
            {"Name": each.name, "Description": each.description, "Value": each.value, "Unit": each.unit}
            for each in (game.figures(sums) if game else ())
        ],
    }
