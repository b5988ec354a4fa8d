"""Empties the leaderboard for a new season, some players at a time."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from croupier.storage import jobs
from croupier.storage.held_rows import RowsHeld, lock_all
from croupier.storage.schema import leaderboard

_JOB = "season"
_ROWS_AT_ONCE = 1000


class Season(NamedTuple):
    number: int = 1
    cleared_to: int | None = None
    """While the last season's rows are being deleted, the last player whose rows have gone."""


def current(connection: Connection) -> Season:
    return jobs.load(connection, _JOB, Season) or Season()


def begin(connection: Connection) -> None:
    jobs.lock(connection, _JOB)
    jobs.save(connection, _JOB, Season(current(connection).number + 1, 0))


def clear_some(connection: Connection) -> bool:
    """Whether there is more. A player's boards go together, so that they still add up."""
    jobs.lock(connection, _JOB)
    season = current(connection)
    if season.cleared_to is None:
        return False
    player = leaderboard.c.player_id
    rest = player > season.cleared_to
    last = connection.scalar(select(player).where(rest).order_by(player).offset(_ROWS_AT_ONCE).limit(1))
    # Among so many rows a move is often holding one, so a step goes as far as it can.
    if held := _first_held(connection, rest if last is None else rest & (player <= last)):
        last = held - 1
        if last == season.cleared_to:
            raise RowsHeld
    connection.execute(delete(leaderboard).where(rest if last is None else rest & (player <= last)))
    jobs.save(connection, _JOB, Season(season.number, last))
    return last is not None


def _first_held(connection: Connection, which: ColumnElement[bool]) -> int | None:
    """Locks the rows that are free, and gives the first player who has one that is not."""
    if connection.dialect.name != "postgresql":
        return None
    rows = select(leaderboard.c.player_id, leaderboard.c.board).where(which)
    free = set(connection.execute(rows.with_for_update(skip_locked=True)))
    return min((row.player_id for row in connection.execute(rows) if row not in free), default=None)


def remove_player(connection: Connection, player: int) -> None:
    lock_all(connection, select(leaderboard.c.board).where(leaderboard.c.player_id == player))
    connection.execute(delete(leaderboard).where(leaderboard.c.player_id == player))
