"""A leaderboard in index order, look-alike names, idle bots, and idempotency keys in casino time"""

import sqlalchemy as sa
from alembic import op

from croupier.storage.usernames import skeleton

revision = "0002"
down_revision = "0001"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
IDLE_BOT = sa.text("password_hash IS NULL AND seats = '{}' AND left_tables = '[]'")


def upgrade() -> None:
    _make_leaderboard()
    _add_skeletons()
    op.create_index("ix_players_idle_bots", "players", ["username"], sqlite_where=IDLE_BOT, postgresql_where=IDLE_BOT)
    op.execute("UPDATE replies SET at = at - (SELECT paused FROM house)")


def _make_leaderboard() -> None:
    op.create_table(
        "leaderboard",
        sa.Column("player_id", ID, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("losses", sa.BigInteger(), nullable=False),
        sa.Column("rounds", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_leaderboard_player_id")),
        sa.PrimaryKeyConstraint("player_id", "board", name=op.f("pk_leaderboard")),
    )
    op.execute(
        "INSERT INTO leaderboard (player_id, board, losses, rounds) "
        "SELECT player_id, game, -winnings, rounds FROM standings UNION ALL "
        "SELECT player_id, '', -sum(winnings), sum(rounds) FROM standings GROUP BY player_id"
    )
    op.create_index("ix_leaderboard_order", "leaderboard", ["board", "losses", "player_id"])
    op.drop_table("standings")
    if op.get_bind().dialect.name == "postgresql":
        # Until it has statistics, the planner sorts the whole board.
        op.execute("ANALYZE leaderboard")


def _add_skeletons() -> None:
    op.add_column("players", sa.Column("username_skeleton", sa.Text(), nullable=True))
    connection = op.get_bind()
    # Accounts that already look alike all stay. The oldest holds the skeleton against newcomers.
    holders: dict[str, int] = {}
    people = sa.text("SELECT id, username FROM players WHERE username_key IS NOT NULL ORDER BY id")
    for player, username in connection.execute(people):
        holders.setdefault(skeleton(username), player)
    if holders:
        update = sa.text("UPDATE players SET username_skeleton = :skeleton WHERE id = :id")
        connection.execute(update, [{"skeleton": looks, "id": player} for looks, player in holders.items()])
    op.create_index("ix_players_skeleton", "players", ["username_skeleton"], unique=True)
