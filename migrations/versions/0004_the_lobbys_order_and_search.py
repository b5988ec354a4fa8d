"""What the lobby sorts, filters and searches by"""

import json
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

from croupier.storage.tables import search_key

revision = "0004"
down_revision = "0003"

LISTED = sa.text("listed")
# Places in a stored state, and in one of its seats.
SEATS, ACTIVE_AT = 6, 11
PLAYER, BOT_STYLE = 1, 3

SOME_TABLES = sa.text(
    "SELECT id, name, options, emptied_at, state FROM tables WHERE id > :after ORDER BY id LIMIT 1000"
)
FILL = sa.text(
    "UPDATE tables SET name_key = :name_key, people = :people, playing = :playing, active_at = :active_at, "
    "free_at = :free_at WHERE id = :id"
)


def upgrade() -> None:
    op.add_column("tables", sa.Column("name_key", sa.Text(), nullable=False, server_default=""))
    op.add_column("tables", sa.Column("people", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("tables", sa.Column("playing", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("active_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("free_at", sa.BigInteger(), nullable=True))
    connection = op.get_bind()
    beat_at, paused = connection.execute(sa.text("SELECT beat_at, paused FROM house")).one()
    # With the downtime before this upgrade, so that it takes no table with players out of the lobby.
    paused += max(0, int(time.time() * 1000) - beat_at) if beat_at else 0
    after = 0
    while rows := connection.execute(SOME_TABLES, {"after": after}).all():
        filled = [{"id": row.id, "name_key": search_key(row.name), **_seating(row, paused)} for row in rows]
        connection.execute(FILL, filled)
        after = rows[-1].id
    op.create_index("ix_tables_active", "tables", ["active_at", "id"], sqlite_where=LISTED, postgresql_where=LISTED)


def _seating(row: Any, paused: int) -> dict[str, Any]:
    """When an idle player's seat falls free takes the game's rules, so it is left for the table's next change."""
    try:
        state = json.loads(row.state)
        people = [seat[PLAYER] for seat in state[SEATS] if not any(seat[BOT_STYLE:])]
        return {
            "people": json.dumps(people),
            "playing": len(people),
            "active_at": state[ACTIVE_AT] + paused if people else row.emptied_at or 0,
            "free_at": 0 if len(state[SEATS]) < json.loads(row.options)["seats"] else None,
        }
    except (ValueError, LookupError, TypeError):
        # A damaged row is left for the audit to name.
        return {"people": "[]", "playing": 0, "active_at": row.emptied_at or 0, "free_at": None}
