"""Unfinished jobs, and indexes for the ledger rows that stand for older ones"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

CARRIED = sa.text("reason = 'CarriedForward'")


def upgrade() -> None:
    op.create_table(
        "jobs",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_jobs")),
    )
    for name, columns in (("ix_ledger_carried", ["id"]), ("ix_ledger_carried_player", ["player_id", "table_id"])):
        op.create_index(name, "ledger", columns, sqlite_where=CARRIED, postgresql_where=CARRIED)
