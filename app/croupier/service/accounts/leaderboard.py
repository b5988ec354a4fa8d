"""Pages of the leaderboard, whose cost does not grow with the number of players."""

import time
from bisect import bisect_right
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Raw
from sqlalchemy import Connection

from croupier.service.transactions.pages import Pages
from croupier.storage import leaderboard, seasons
from croupier.storage.leaderboard import Position
from croupier.wire.accounts import Leader

CHECKPOINT_PLACES = 1000
CHECKPOINT_SECONDS = 10


class Leaderboard:
    """A rank is counted from the nearest checkpoint above it: a remembered position at every thousandth place."""

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._checkpoints: dict[str, list[Position]] = {}
        self._forget_at = 0.0
        self._season = 0

    def page(self, game: str | None, after: int | None, limit: int) -> Awaitable[list[Raw]]:
        """`after` is the last player of the page before."""
        board = game or leaderboard.ALL_GAMES

        def read(connection: Connection) -> list[tuple[int, Any]]:
            if after is None:
                return list(enumerate(leaderboard.page(connection, board, None, limit), 1))
            if (start := leaderboard.position(connection, board, after)) is None:
                return []
            rank = self._rank(connection, board, start)
            return list(enumerate(leaderboard.page(connection, board, start, limit), rank + 1))

        return self._build(read)

    def place_of(self, game: str | None, player: int) -> Awaitable[list[Raw]]:
        """A page of that player alone."""
        board = game or leaderboard.ALL_GAMES

        def read(connection: Connection) -> list[tuple[int, Any]]:
            row = leaderboard.entry(connection, board, player)
            return [(self._rank(connection, board, Position(row.losses, player)), row)] if row else []

        return self._build(read)

    def _build(self, read: Callable[[Connection], list[tuple[int, Any]]]) -> Awaitable[list[Raw]]:
        def read_this_season(connection: Connection) -> list[tuple[int, Any]]:
            season = seasons.current(connection)
            if season.number != self._season:
                self._checkpoints, self._season = {}, season.number
            return read(connection) if season.cleared_to is None else []

        return self._pages.build(read_this_season, _show)

    def _rank(self, connection: Connection, board: str, position: Position) -> int:
        if time.monotonic() >= self._forget_at:
            self._checkpoints, self._forget_at = {}, time.monotonic() + CHECKPOINT_SECONDS
        checkpoints = self._checkpoints.setdefault(board, [])
        while not checkpoints or checkpoints[-1] < position:
            further = leaderboard.step(connection, board, checkpoints[-1] if checkpoints else None, CHECKPOINT_PLACES)
            if further is None:
                break
            checkpoints.append(further)
        passed = bisect_right(checkpoints, position)
        nearest = checkpoints[passed - 1] if passed else None
        return passed * CHECKPOINT_PLACES + leaderboard.distance(connection, board, nearest, position)


def _show(ranked: tuple[int, Any]) -> Leader:
    rank, (losses, player, rounds, username) = ranked
    return {"Rank": rank, "Id": player, "Username": username, "WinMoney": -losses, "Rounds": rounds}
