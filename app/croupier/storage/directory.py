"""Players' rows as the admin finds and changes them."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, or_, select, update

from croupier.rules.values import MAX_ID
from croupier.storage.held_rows import lock_all
from croupier.storage.schema import players
from croupier.storage.usernames import username_key

_DETAILS = select(*players.c["id", "firstname", "lastname", "mail", "external_id", "created_at"])


def details(connection: Connection, player: int) -> Any:
    """What an `Account` leaves out."""
    return connection.execute(_DETAILS.where(players.c.id == player)).one()


def page(connection: Connection, text: str, username: str | None, before: int | None, limit: int) -> Sequence[Any]:
    """The details of people, newest first."""
    query = _DETAILS.where(players.c.password_hash.is_not(None))
    if text:
        query = query.where(_matches(text))
    if username is not None:
        query = query.where(players.c.username_key == username_key(username))
    if before is not None:
        query = query.where(players.c.id < before)
    return connection.execute(query.order_by(players.c.id.desc()).limit(limit)).all()


def _matches(text: str) -> ColumnElement[bool]:
    columns = (players.c.firstname + " " + players.c.lastname, players.c.mail, players.c.external_id)
    # A pasted name may have its accents apart from their letters, or other spaces between its words.
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    # SQLite changes the case of ASCII letters only.
    spellings = {text, tidy} if tidy.isascii() else {text, tidy, tidy.lower(), tidy.title(), tidy.upper()}
    ways = [column.icontains(each, autoescape=True) for column in columns for each in sorted(spellings)]
    if key := username_key(text):
        ways.append(players.c.username_key.contains(key, autoescape=True))
    if text.isdecimal() and int(text) <= MAX_ID:
        ways.append(players.c.id == int(text))
    return or_(*ways)


def with_external_id(connection: Connection, external_id: str) -> int | None:
    """The row is locked, so that what is read of it holds until the commit."""
    rows = lock_all(connection, select(players.c.id).where(players.c.external_id == external_id))
    return int(rows[0].id) if rows else None


def change(connection: Connection, player: int, **columns: object) -> None:
    """For the columns that `accounts.save` leaves out. A unique one needs a stronger lock than a batch takes."""
    lock_all(connection, select(players.c.id).where(players.c.id == player))
    connection.execute(update(players).where(players.c.id == player).values(**columns))
