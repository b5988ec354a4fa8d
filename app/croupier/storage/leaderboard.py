"""The leaderboard's rows: one board for each game, and one for all games together."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select, tuple_

from croupier.storage.bulk import Fetch, Insert
from croupier.storage.schema import leaderboard, players

ALL_GAMES = ""

_ORDER = (leaderboard.c.losses, leaderboard.c.player_id)
_erased = Fetch(players, "id", "erased")
_add = Insert(
    leaderboard,
    *("player_id", "board", "losses", "rounds"),
    on_conflict="(player_id, board) DO UPDATE SET "
    "losses = leaderboard.losses + excluded.losses, rounds = leaderboard.rounds + excluded.rounds",
)


class Position(NamedTuple):
    """Positions sort as a board does: by winnings, then by id."""

    losses: int
    player: int


def add(connection: Connection, results: Sequence[tuple[int, str, int, int]]) -> None:
    """Each result is a player, a game, net winnings and a number of rounds."""
    losses: Counter[tuple[int, str]] = Counter()
    rounds: Counter[tuple[int, str]] = Counter()
    for player, game, winnings, played in results:
        for key in ((player, game), (player, ALL_GAMES)):
            losses[key] -= winnings
            rounds[key] += played
    # A stake may be settled after its player has been erased.
    erased = {row.id for row in _erased(connection, {player for player, _ in rounds}) if row.erased}
    # In one order everywhere, or two servers could deadlock: a player who folded and left is not locked.
    _add(connection, [(*key, losses[key], rounds[key]) for key in sorted(rounds) if key[0] not in erased])


def _below(board: str, start: Position | None) -> Select[int, int]:
    query = select(*_ORDER).where(leaderboard.c.board == board)
    return query if start is None else query.where(tuple_(*_ORDER) > start)


def position(connection: Connection, board: str, player: int) -> Position | None:
    row = connection.execute(_below(board, None).where(leaderboard.c.player_id == player)).first()
    return row and Position(*row)


def _entries(board: str, start: Position | None) -> Select[Any]:
    name = select(players.c.username).where(players.c.id == leaderboard.c.player_id).scalar_subquery()
    return _below(board, start).add_columns(leaderboard.c.rounds, name.label("username"))


def page(connection: Connection, board: str, start: Position | None, limit: int) -> Sequence[Any]:
    return connection.execute(_entries(board, start).order_by(*_ORDER).limit(limit)).all()


def entry(connection: Connection, board: str, player: int) -> Any:
    return connection.execute(_entries(board, None).where(leaderboard.c.player_id == player)).first()


def step(connection: Connection, board: str, start: Position | None, places: int) -> Position | None:
    """Whoever is so many places below `start`."""
    row = connection.execute(_below(board, start).order_by(*_ORDER).offset(places - 1).limit(1)).first()
    return row and Position(*row)


def distance(connection: Connection, board: str, start: Position | None, end: Position) -> int:
    """How many places `end` is below `start`. It costs as much."""
    between = _below(board, start).where(tuple_(*_ORDER) <= end)
    return connection.execute(between.with_only_columns(func.count())).scalar_one()
