"""Tournaments, their entries, and their prize pools in the ledger"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _partial(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("host_id", Id, nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("access", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("starts_by", sa.BigInteger(), nullable=True),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["host_id"], ["players.id"], name=op.f("fk_tournaments_host_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
    )
    _partial("ix_tournaments_public", "tournaments", ["access", "id"], "access = 'public'")
    _partial("ix_tournaments_status", "tournaments", ["access", "status", "id"], "access = 'public'")
    _partial("ix_tournaments_starts", "tournaments", ["starts_by"], "starts_by IS NOT NULL")
    _partial("ix_tournaments_due", "tournaments", ["due_at"], "due_at IS NOT NULL")
    _partial("ix_tournaments_host", "tournaments", ["host_id"], "status IN ('Open', 'Running')")
    op.create_table(
        "entries",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("tournament_id", Id, nullable=False),
        sa.Column("at_stake", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_entries_player_id")),
        sa.ForeignKeyConstraint(["tournament_id"], ["tournaments.id"], name=op.f("fk_entries_tournament_id")),
        sa.PrimaryKeyConstraint("player_id", "tournament_id", name=op.f("pk_entries")),
        sqlite_with_rowid=False,
    )
    _partial("ix_entries_at_stake", "entries", ["player_id"], "at_stake")
    op.add_column("ledger", sa.Column("tournament_id", sa.BigInteger(), nullable=True))
