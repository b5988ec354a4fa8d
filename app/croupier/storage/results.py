"""Each player's result in each round, and their totals at each table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, select

from croupier.storage import formats
from croupier.storage.bulk import Delete, Insert, Row, Upsert
from croupier.storage.schema import results, rounds, tables, totals

_extend_series = Upsert(
    totals,
    *("table_id", "player_id", "series", "last_at", "rounds", "win"),
    on_conflict="(table_id, player_id, series) DO UPDATE SET last_at = excluded.last_at, "
    "rounds = totals.rounds + excluded.rounds, win = totals.win + excluded.win "
    "WHERE totals.last_at <= excluded.last_at",
    returning="table_id, player_id, rounds, win",
)
_insert = Insert(results, "player_id", "round_id", "table_id", "series", "at", "rounds_before", "win_before")
_delete = Delete(results, "player_id", "round_id")
_delete_rounds = Delete(rounds, "id")


class NewResult(NamedTuple):
    table: int
    player: int
    round_id: int
    win: int


def add(connection: Connection, new: Sequence[NewResult], at: int) -> None:
    """In the order played. The totals are kept by table, so the table's lock covers a player who is not locked."""
    waiting: dict[tuple[int, int], list[NewResult]] = {}
    for result in new:
        waiting.setdefault((result.table, result.player), []).append(result)
    rows: list[Row] = []
    series = 0
    # There is a second pass only if the time of day has stepped back.
    while waiting:
        sums = [(*key, series, at, len(own), sum([each.win for each in own])) for key, own in waiting.items()]
        for table, player, played, won in _extend_series.written(connection, sums):
            for result in reversed(waiting.pop((table, player))):
                played, won = played - 1, won - result.win
                rows.append((player, result.round_id, table, series, at, played, won))
        series += 1
    _insert(connection, rows)


def round_ids(connection: Connection, player: int, after: int, limit: int) -> Sequence[int]:
    """The rounds in which a player has a result, in rising order."""
    query = select(results.c.round_id).where(results.c.player_id == player, results.c.round_id > after)
    return connection.scalars(query.order_by(results.c.round_id).limit(limit)).all()


def latest(connection: Connection, player: int, before: int | None, limit: int) -> Sequence[Any]:
    """A player's `round_id`s, newest first, each with its table's id, game and access."""
    own = select(results.c.round_id, results.c.table_id).where(results.c.player_id == player)
    if before is not None:
        own = own.where(results.c.round_id < before)
    page = own.order_by(results.c.round_id.desc()).limit(limit).subquery()
    query = select(page, tables.c.game, tables.c.access).join(tables, tables.c.id == page.c.table_id)
    return connection.execute(query.order_by(page.c.round_id.desc())).all()


def delete_old_rounds(connection: Connection, before: int, limit: int) -> Sequence[Any]:
    """Deletes the oldest rounds that ended before a time of day, and their results. All totals stay as they are.

    Gives the rows of the rounds. No row is passed over, because a series must lose its results from the start.
    """
    oldest = select(rounds).where(rounds.c.at < before).order_by(rounds.c.at, rounds.c.id).limit(limit)
    old = connection.execute(oldest.with_for_update()).all()
    _delete(connection, [(player, row.id) for row in old for player in _players_in(connection, row)])
    _delete_rounds(connection, [(row.id,) for row in old])
    return old


def _players_in(connection: Connection, row: Any) -> Sequence[int]:
    try:
        return [result.seat.player for result in formats.read_results(row.record)]
    except msgspec.DecodeError:
        # A damaged round may be that of anyone who has played at its table.
        return connection.scalars(select(totals.c.player_id).where(totals.c.table_id == row.table_id)).all()
