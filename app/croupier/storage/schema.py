"""The tables of the database.

Times are milliseconds since 1970. `due_at`, `free_at`, `seen_at` and the `at` of events and replies are in casino time.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

# SQLite numbers rows itself only for a key that is spelt INTEGER, which is 64 bits wide there.
Id = BigInteger().with_variant(Integer(), "sqlite")

IDLE_BOT = "password_hash IS NULL AND seats = '{}' AND left_tables = '[]'"
CARRIED = "reason = 'CarriedForward'"
UNFINISHED = "status IN ('Open', 'Running')"
PUBLIC = "access = 'public'"


def _partial(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("username", Text, nullable=False),
    # Null for a bot, which nobody can log in as or look up by name.
    Column("username_key", Text, unique=True),
    Column("firstname", Text, nullable=False),
    Column("lastname", Text, nullable=False),
    Column("mail", Text, nullable=False),
    Column("password_hash", Text),
    Column("logged_in", Boolean, nullable=False),
    Column("balance", BigInteger, nullable=False),
    # The next three are JSON, so that one row lock and one revision cover all that a request checks.
    Column("tokens", Text, nullable=False),
    Column("seats", Text, nullable=False),
    Column("left_tables", Text, nullable=False),
    Column("refilled_at", BigInteger),
    Column("seen_at", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    # What the name looks like. Null for a bot, and for an older account whose name looks like one before it.
    Column("username_skeleton", Text),
    # An integrator's own name for the account.
    Column("external_id", Text),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("erased", Boolean, nullable=False, server_default=false()),
    # Whether tables, rounds or events may still hold an earlier name.
    Column("renaming", Boolean, nullable=False, server_default=false()),
    CheckConstraint("balance >= 0", name="ck_players_balance"),
    Index("ix_players_skeleton", "username_skeleton", unique=True),
    _partial("ix_players_idle_bots", "username", where=IDLE_BOT),
    Index("ix_players_external", "external_id", unique=True),
    _partial("ix_players_renaming", "id", where="renaming"),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("creator_id", ForeignKey("players.id"), nullable=False),
    Column("options", Text, nullable=False),
    Column("seated", Integer, nullable=False),
    Column("emptied_at", BigInteger),
    Column("listed", Boolean, nullable=False),
    Column("due_at", BigInteger),
    Column("revision", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("name_key", Text, nullable=False, server_default=""),
    # The ids of the seated players who are not bots, as JSON.
    Column("people", Text, nullable=False, server_default="[]"),
    # How many of them have lately played or sat down.
    Column("playing", Integer, nullable=False, server_default="0"),
    # Up to a minute behind, so that few moves change its index.
    Column("active_at", BigInteger, nullable=False, server_default="0"),
    # From when a joiner gets a seat even though nobody is absent. Null if no such time is coming.
    Column("free_at", BigInteger),
    # The option, for queries and for when the game is not installed.
    Column("access", Text, nullable=False, server_default="public"),
    _partial("ix_tables_due", "due_at", where="due_at IS NOT NULL"),
    _partial("ix_tables_lobby", "id", where="listed"),
    _partial("ix_tables_lobby_game", "game", "id", where="listed"),
    _partial("ix_tables_active", "active_at", "id", where="listed"),
    _partial("ix_tables_creator", "creator_id", where="listed"),
)

# Each table that a player has created or sat at, which is everywhere that their name can be.
visits = Table(
    "visits",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("host_id", ForeignKey("players.id"), nullable=False),
    Column("options", Text, nullable=False),
    Column("access", Text, nullable=False),
    Column("status", Text, nullable=False),
    # Null once it is no longer open.
    Column("starts_by", BigInteger),
    # The end of the level.
    Column("due_at", BigInteger),
    Column("state", Text, nullable=False),
    _partial("ix_tournaments_public", "access", "id", where=PUBLIC),
    _partial("ix_tournaments_status", "access", "status", "id", where=PUBLIC),
    _partial("ix_tournaments_starts", "starts_by", where="starts_by IS NOT NULL"),
    _partial("ix_tournaments_due", "due_at", where="due_at IS NOT NULL"),
    _partial("ix_tournaments_host", "host_id", where=UNFINISHED),
)

# Each tournament that a player has created or entered, and whether they are still in it.
entries = Table(
    "entries",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("at_stake", Boolean, nullable=False),
    _partial("ix_entries_at_stake", "player_id", where="at_stake"),
    sqlite_with_rowid=False,
)

# A journal in three columns: each row's amounts sum to zero, and the house has no balance row to fight over.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Id, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("table_id", ForeignKey("tables.id")),
    Column("round_id", BigInteger),
    Column("reason", Text, nullable=False),
    Column("player_amount", BigInteger, nullable=False),
    Column("table_amount", BigInteger, nullable=False),
    Column("house_amount", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    # With it, `table_amount` is that of this tournament's prize pool. A foreign key would cost every other row.
    Column("tournament_id", BigInteger),
    _partial("ix_ledger_player", "player_id", "id", where="player_amount <> 0"),
    _partial("ix_ledger_carried", "id", where=CARRIED),
    _partial("ix_ledger_carried_player", "player_id", "table_id", where=CARRIED),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("sealed_by", Text),
    Column("record", Text, nullable=False),
    Index("ix_rounds_table", "table_id", "id"),
    Index("ix_rounds_at", "at", "id"),
)

# The next three are derived from the rounds, and have no foreign keys, which every finished round would pay for.

# A player's totals at a table. They outlast the rounds. Within a series, the time of day never steps back:
# a result that is earlier than the last of series 0 goes to series 1, and so on.
totals = Table(
    "totals",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("player_id", BigInteger, primary_key=True),
    Column("series", Integer, primary_key=True),
    Column("last_at", BigInteger, nullable=False),
    Column("rounds", BigInteger, nullable=False),
    Column("win", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Each player's result in each round, with the totals of its series before it, so that a period is a subtraction.
results = Table(
    "results",
    metadata,
    Column("player_id", BigInteger, primary_key=True),
    Column("round_id", BigInteger, primary_key=True),
    Column("table_id", BigInteger, nullable=False),
    Column("series", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("rounds_before", BigInteger, nullable=False),
    Column("win_before", BigInteger, nullable=False),
    Index("ix_results_period", "table_id", "player_id", "series", "at", "round_id"),
    sqlite_with_rowid=False,
)

# The sums behind a player's statistics: `rounds`, `win`, and whatever the game counts. They outlast the rounds.
counters = Table(
    "counters",
    metadata,
    Column("player_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

events = Table(
    "events",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("last_seq", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    Index("ix_events_table", "table_id", "last_seq", unique=True),
)

retired_shoes = Table(
    "retired_shoes",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("chance", Text, nullable=False),
)

leaderboard = Table(
    "leaderboard",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    # A game's name, or empty for all games together.
    Column("board", Text, primary_key=True),
    # Net winnings with their sign turned, so that a page can seek to its place in one ascending index.
    Column("losses", BigInteger, nullable=False),
    Column("rounds", BigInteger, nullable=False),
    Index("ix_leaderboard_order", "board", "losses", "player_id"),
)

replies = Table(
    "replies",
    metadata,
    # The player's id, a colon and their idempotency key.
    Column("key", Text, primary_key=True),
    Column("request", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("ix_replies_at", "at"),
)

# It names players by id alone, so that a new name changes nothing here.
admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("action", Text, nullable=False),
    Column("player_id", BigInteger),
    Column("table_id", BigInteger),
    Column("amount", BigInteger),
    Column("note", Text),
    _partial("ix_admin_log_notes", "player_id", where="note IS NOT NULL"),
)

# How far a rename or a new season has got, as JSON.
jobs = Table("jobs", metadata, Column("name", Text, primary_key=True), Column("note", Text, nullable=False))

house = Table(
    "house",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger),
    Column("paused", BigInteger, nullable=False),
    # SQLite's stand-in for a sequence.
    Column("last_round_id", BigInteger, nullable=False),
)
