"""Private tables, what the admin keeps, and where each player has been"""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
VISIT = sa.text("INSERT INTO visits VALUES (:player, :table) ON CONFLICT DO NOTHING")


def upgrade() -> None:
    op.add_column("tables", sa.Column("access", sa.Text(), nullable=False, server_default="public"))
    op.add_column("players", sa.Column("external_id", sa.Text(), nullable=True))
    for flag in ("banned", "erased", "renaming"):
        op.add_column("players", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_players_external", "players", ["external_id"], unique=True)
    renaming, has_note = sa.text("renaming"), sa.text("note IS NOT NULL")
    op.create_index("ix_players_renaming", "players", ["id"], sqlite_where=renaming, postgresql_where=renaming)
    op.create_table(
        "admin_log",
        sa.Column("id", ID, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=True),
        sa.Column("table_id", sa.BigInteger(), nullable=True),
        sa.Column("amount", sa.BigInteger(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_admin_log")),
    )
    op.create_index("ix_admin_log_notes", "admin_log", ["player_id"], sqlite_where=has_note, postgresql_where=has_note)
    op.create_table(
        "visits",
        sa.Column("player_id", ID, nullable=False),
        sa.Column("table_id", ID, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_visits_player_id")),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=op.f("fk_visits_table_id")),
        sa.PrimaryKeyConstraint("player_id", "table_id", name=op.f("pk_visits")),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO visits SELECT creator_id, id FROM tables "
        "UNION SELECT player_id, table_id FROM ledger WHERE table_id IS NOT NULL"
    )
    others = _visits_without_coins()
    while some := [{"player": player, "table": table} for player, table in islice(others, 1000)]:
        op.get_bind().execute(VISIT, some)


def _visits_without_coins() -> Iterator[tuple[int, int]]:
    """Whoever sits at a table, or is named by one of its events. A damaged row is left for the audit to name."""
    for table, people in _rows("id, people FROM tables WHERE people <> '[]'"):
        with suppress(ValueError, TypeError):
            yield from ((player, table) for player in json.loads(people))
    for _, table, record in _rows("id, table_id, record FROM events WHERE record LIKE '%\"Left\"%'"):
        with suppress(ValueError, LookupError, TypeError):
            yield from ((event[1], table) for event in json.loads(record)[2] if event[0] == "Left")


def _rows(query: str) -> Iterator[Any]:
    page, after = sa.text(f"SELECT {query} AND id > :after ORDER BY id LIMIT 1000"), 0
    while rows := op.get_bind().execute(page, {"after": after}).all():
        yield from rows
        after = rows[-1].id
