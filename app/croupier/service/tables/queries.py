"""Finished rounds, for whoever may see their table."""

from functools import partial
from typing import Any

from msgspec import Raw

from croupier.registry import installed_games
from croupier.rules import seeded
from croupier.rules.views import base_round
from croupier.service.errors import NotFound, game_not_installed
from croupier.service.transactions.access import Caller
from croupier.service.transactions.pages import Pages
from croupier.service.transactions.reader import Reader
from croupier.storage import accounts, formats, history, results
from croupier.wire.accounts import PublicPlayer
from croupier.wire.common import BaseRound

_PASSED_AT_ONCE = 1000


def round_view(row: Any, viewer: int | None) -> BaseRound:
    if row.game not in installed_games():
        raise game_not_installed(row.game)
    finished = formats.read_round(row.game, row.record)
    base = base_round(row.id, row.table_id, row.at, finished.results)
    shoe = None if row.chance is None else formats.read_chance(row.chance)
    options = formats.read_options(row.game, row.options)
    return seeded.marked(installed_games()[row.game].round_view(base, options, finished.record, viewer, shoe))


def _player_ids(part: object) -> set[int]:
    """Every `PlayerId`, at any depth."""
    if isinstance(part, dict):
        own = part.get("PlayerId")
        return _player_ids([*part.values()]) | ({own} if isinstance(own, int) else set())
    return {player for each in part for player in _player_ids(each)} if isinstance(part, list | tuple) else set()


class Queries:
    def __init__(self, reader: Reader, pages: Pages) -> None:
        self._reader = reader
        self._pages = pages

    async def rounds(
        self, table_id: int, caller: Caller, before: int | None, limit: int, after: int | None = None
    ) -> list[Raw]:
        await self._reader.table(table_id, caller)
        return await self._pages.build(
            lambda connection: history.page(connection, table_id, before, limit, after),
            lambda row: round_view(row, caller.player),
        )

    async def rounds_of(self, player: int, caller: Caller, before: int | None, limit: int) -> list[Raw]:
        """A page is short only if it is the last: it reads on past the rounds that cannot be shown."""
        ids: list[int] = []
        allowed: dict[int, bool] = {}
        size = limit
        while len(ids) < limit:
            rows = await self._pages.reads.query(partial(results.latest, player=player, before=before, limit=size))
            for row in rows:
                if row.game not in installed_games() or len(ids) == limit:
                    continue
                if row.access == "private" and row.table_id not in allowed:
                    allowed[row.table_id] = await self._may_see(row.table_id, caller)
                if allowed.get(row.table_id, True):
                    ids.append(row.round_id)
            if len(rows) < size:
                break
            before, size = rows[-1].round_id, _PASSED_AT_ONCE
        return await self._pages.build(
            lambda connection: history.by_ids(connection, ids), lambda row: round_view(row, caller.player)
        )

    async def round(self, round_id: int, caller: Caller) -> BaseRound:
        row = await self._pages.reads.query(lambda connection: history.one_round(connection, round_id))
        if row is None or not await self._may_see(row.table_id, caller):
            raise NotFound("unknown_round", f"There is no finished round {round_id}; a round is shown once it ends")
        return round_view(row, caller.player)

    async def _may_see(self, table_id: int, caller: Caller) -> bool:
        try:
            await self._reader.table(table_id, caller)
        except NotFound as refusal:
            return refusal.code != "unknown_table"
        return True

    async def players_in(self, shown: BaseRound) -> list[PublicPlayer]:
        """`Results` names only those whose bets the round decided."""
        ids = _player_ids(shown) | {result["Id"] for result in shown["Results"]}
        rows = await self._pages.reads.query(lambda connection: accounts.usernames(connection, ids))
        return [{"Id": row.id, "Username": row.username} for row in rows]
