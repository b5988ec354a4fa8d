"""Tables' events, and several seats in one game"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", ID, nullable=False),
        sa.Column("table_id", ID, nullable=False),
        sa.Column("last_seq", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=op.f("fk_events_table_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_events")),
    )
    op.create_index("ix_events_table", "events", ["table_id", "last_seq"], unique=True)
    _list_seats()


def _list_seats() -> None:
    connection = op.get_bind()
    seated = connection.execute(sa.text("SELECT id, seats FROM players WHERE seats <> '{}'"))
    rows = [{"id": player, "seats": _listed(seats)} for player, seats in seated]
    if rows:
        connection.execute(sa.text("UPDATE players SET seats = :seats WHERE id = :id"), rows)


def _listed(seats: str) -> str:
    """A damaged row is left for the audit to name."""
    try:
        return json.dumps({game: [table] for game, table in json.loads(seats).items()}, separators=(",", ":"))
    except (ValueError, AttributeError):
        return seats
