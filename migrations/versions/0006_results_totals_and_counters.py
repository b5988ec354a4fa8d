"""Each player's results, and the totals behind standings and statistics"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from croupier.registry import installed_games
from croupier.rules import statistics
from croupier.storage import formats
from croupier.storage.bulk import Insert

revision = "0006"
down_revision = "0005"

SOME_ROUNDS = sa.text(
    "SELECT page.*, game, options FROM (SELECT id, table_id, at, record FROM rounds "
    "WHERE (table_id, id) > (:table, :id) ORDER BY table_id, id LIMIT 1000) AS page "
    "JOIN tables ON tables.id = table_id ORDER BY table_id, page.id"
)
# No true id or result comes near this, and a sum of larger ones could overflow.
LARGEST = 2**53


def upgrade() -> None:
    totals = op.create_table(
        "totals",
        *_big_integers("table_id", "player_id"),
        sa.Column("series", sa.Integer(), nullable=False),
        *_big_integers("last_at", "rounds", "win"),
        sa.PrimaryKeyConstraint("table_id", "player_id", "series", name=op.f("pk_totals")),
        sqlite_with_rowid=False,
    )
    results = op.create_table(
        "results",
        *_big_integers("player_id", "round_id", "table_id"),
        sa.Column("series", sa.Integer(), nullable=False),
        *_big_integers("at", "rounds_before", "win_before"),
        sa.PrimaryKeyConstraint("player_id", "round_id", name=op.f("pk_results")),
        sqlite_with_rowid=False,
    )
    counters = op.create_table(
        "counters",
        *_big_integers("player_id"),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        *_big_integers("amount"),
        sa.PrimaryKeyConstraint("player_id", "game", "name", name=op.f("pk_counters")),
        sqlite_with_rowid=False,
    )
    _backfill(totals, results, counters)
    op.create_index("ix_results_period", "results", ["table_id", "player_id", "series", "at", "round_id"])
    op.create_index("ix_rounds_at", "rounds", ["at", "id"])


def _big_integers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger(), nullable=False) for name in names]


def _backfill(totals: sa.Table, results: sa.Table, counters: sa.Table) -> None:
    """Table by table, so that it holds one page of rounds and the totals of the tables in it."""
    add_totals, add_results = Insert(totals, *totals.c.keys()), Insert(results, *results.c.keys())
    summed = "(player_id, game, name) DO UPDATE SET amount = counters.amount + excluded.amount"
    add_counters = Insert(counters, *counters.c.keys(), on_conflict=summed)
    connection = op.get_bind()
    running: dict[tuple[int, int, int], tuple[int, int, int]] = {}
    for page in _pages():
        rows, counts = [], Counter[tuple[int, str, str]]()
        for row in page:
            for player, win, counted in _results(row):
                series = 0
                while (last := running.get((row.table_id, player, series), (row.at, 0, 0)))[0] > row.at:
                    series += 1
                _, played, won = last
                running[row.table_id, player, series] = (row.at, played + 1, won + win)
                rows.append((player, row.id, row.table_id, series, row.at, played, won))
                for name, amount in statistics.with_common(counted, win).items():
                    counts[player, row.game, name] += amount
        add_results(connection, rows)
        add_counters(connection, [(*key, amount) for key, amount in counts.items() if amount])
        complete = [key for key in running if key[0] != page[-1].table_id]
        add_totals(connection, [key + running.pop(key) for key in complete])
    add_totals(connection, [key + sums for key, sums in running.items()])


def _pages() -> Iterator[Sequence[Any]]:
    after = {"table": 0, "id": 0}
    while page := op.get_bind().execute(SOME_ROUNDS, after).all():
        yield page
        after = {"table": page[-1].table_id, "id": page[-1].id}


def _results(row: Any) -> list[tuple[int, int, dict[str, int]]]:
    """Each player, their win and their game's counters. A damaged row is left for the audit to name."""
    try:
        wins = statistics.wins(formats.read_results(row.record))
    except (msgspec.DecodeError, TypeError, ValueError):
        return []
    if not _are_sound(row.at, *wins, *wins.values()):
        return []
    counted = _counted(row, wins)
    return [(player, win, counted.get(player, {})) for player, win in wins.items()]


def _counted(row: Any, wins: dict[int, int]) -> dict[int, dict[str, int]]:
    """Nothing for a game that is not installed, or that cannot read the record."""
    if (game := installed_games().get(row.game)) is None:
        return {}
    try:
        options, record = formats.read_options(row.game, row.options), formats.read_round(row.game, row.record).record
        counted = {player: dict(game.counters(options, record, player)) for player in wins}
    except Exception:
        return {}
    return {player: own for player, own in counted.items() if _are_sound(*own.values())}


def _are_sound(*numbers: object) -> bool:
    return all(isinstance(number, int) and abs(number) < LARGEST for number in numbers)
