"""Players' rows."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, insert, or_, select, text

from croupier.storage.bulk import Fetch, Update
from croupier.storage.schema import IDLE_BOT, entries, players

NO_PASSWORD = ""
"""The hash of a person who cannot log in. A bot has null."""


class Account(msgspec.Struct, frozen=True, gc=False):
    """All that a request needs to know of a player. Its dicts are replaced, never changed."""

    id: int
    revision: int
    balance: int
    username: str
    password_hash: str | None
    logged_in: bool
    refilled_at: int | None
    tokens: dict[str, int]
    """The expiry of each token, by its hash."""
    seats: dict[str, tuple[int, ...]]
    """The tables of each game, in the order taken."""
    left_tables: tuple[int, ...]
    """Tables that the player has left with stakes still live."""
    banned: bool
    erased: bool

    @property
    def is_bot(self) -> bool:
        return self.password_hash is None

    def table_in(self, game: str, wanted: int | None = None) -> int | None:
        """The table that is wanted, or else the one last taken, if the player has that seat."""
        tables = self.seats.get(game)
        if not tables or wanted is None:
            return tables[-1] if tables else None
        return wanted if wanted in tables else None

    def seats_with(self, game: str, table: int) -> dict[str, tuple[int, ...]]:
        """With that table as the one last taken."""
        return self.seats | {game: (*(other for other in self.seats.get(game, ()) if other != table), table)}

    def seats_given(self, game: str, table: int) -> dict[str, tuple[int, ...]]:
        """With a seat that a tournament gives. It comes first, so that it takes no move meant for a chosen seat."""
        return self.seats | {game: (table, *self.seats.get(game, ()))}

    def seats_without(self, game: str, table: int) -> dict[str, tuple[int, ...]]:
        seats = self.seats | {game: tuple(other for other in self.seats.get(game, ()) if other != table)}
        return {name: tables for name, tables in seats.items() if tables}


revisions = Fetch(players, "id", "revision")
usernames = Fetch(players, "id", "username")
_fetch = Fetch(players, *Account.__struct_fields__)
_fetch_seen = Fetch(players, "id", "seen_at")
_update_balances = Update(players, "revision", "balance")
_update_details = Update(players, "password_hash", "logged_in", "refilled_at", "tokens", "seats", "left_tables")
_update_seen = Update(players, "seen_at")
read_seats = msgspec.json.Decoder(dict[str, tuple[int, ...]]).decode


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(connection: Connection, ids: Iterable[int]) -> list[Account]:
    return [
        Account(
            row.id,
            row.revision,
            row.balance,
            row.username,
            row.password_hash,
            bool(row.logged_in),
            row.refilled_at,
            msgspec.json.decode(row.tokens),
            read_seats(row.seats),
            tuple(msgspec.json.decode(row.left_tables)),
            bool(row.banned),
            bool(row.erased),
        )
        for row in _fetch(connection, ids)
    ]


def create(connection: Connection, at: int, **profile: str | None) -> Account:
    """The account starts with no coins: they come through the ledger."""
    blank = {"logged_in": False, "balance": 0, "tokens": "{}", "seats": "{}", "left_tables": "[]", "seen_at": 0}
    statement = insert(players).values(**blank, **profile, created_at=at, revision=0).returning(players.c.id)
    return load(connection, [connection.execute(statement).scalar_one()])[0]


def save(connection: Connection, changed: Sequence[Account], amended: Sequence[Account]) -> None:
    """`amended` are those of `changed` that differ in more than the balance."""
    _update_balances(connection, [(each.id, each.revision, each.balance) for each in changed])
    _update_details(
        connection,
        [
            (
                each.id,
                each.password_hash,
                each.logged_in,
                each.refilled_at,
                *map(_json, (each.tokens, each.seats, each.left_tables)),
            )
            for each in amended
        ],
    )


def find(connection: Connection, username_key: str) -> Any:
    wanted = select(players.c.id, players.c.username, players.c.password_hash)
    return connection.execute(wanted.where(players.c.username_key == username_key)).first()


def is_taken(connection: Connection, username_key: str, skeletons: Collection[str], but_by: int) -> bool:
    alike = or_(players.c.username_key == username_key, players.c.username_skeleton.in_(skeletons))
    return connection.execute(select(players.c.id).where(alike, players.c.id != but_by)).first() is not None


def lock_idle_bot(connection: Connection, username: str, but_not: Collection[int]) -> Account | None:
    """One with no seat and no stake anywhere."""
    # Spelt as in the partial index, or it goes unused.
    idle = select(players.c.id).where(text(IDLE_BOT), players.c.username == username, players.c.id.not_in(but_not))
    # A bot that waits for a tournament's start has no seat yet.
    idle = idle.where(
        ~select(entries.c.player_id).where(text("at_stake"), entries.c.player_id == players.c.id).exists()
    )
    bot = connection.scalar(idle.limit(1).with_for_update(skip_locked=True, key_share=True))
    return None if bot is None else load(connection, [bot])[0]


def profile(connection: Connection, player: int) -> Any:
    wanted = select(players.c.firstname, players.c.lastname, players.c.mail)
    return connection.execute(wanted.where(players.c.id == player)).one()


def last_seen(connection: Connection, ids: Iterable[int]) -> dict[int, int]:
    return {row.id: row.seen_at for row in _fetch_seen(connection, ids)}


def mark_seen(connection: Connection, seen: Mapping[int, int]) -> None:
    """The rows must be locked. A later time, saved by another server, stands."""
    before = last_seen(connection, seen)
    _update_seen(connection, [(player, seen[player]) for player in before if seen[player] > before[player]])
