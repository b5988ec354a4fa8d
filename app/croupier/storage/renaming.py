"""The rows that may hold a player's old name, a small page at a time.

A write locks all of its rows or raises `RowsHeld`, so none is passed over.
"""

import secrets
import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, text, update

from croupier.storage import directory, jobs, names
from croupier.storage.bulk import Update
from croupier.storage.held_rows import lock_all
from croupier.storage.names import NewName
from croupier.storage.schema import admin_log, entries, events, players, replies, rounds, tables, tournaments, visits
from croupier.storage.tables import search_key

_TABLES_AT_ONCE = 20
_ROWS_AT_ONCE = 500
_KEYS_AT_ONCE = 5000

_save_rounds = Update(rounds, "record")
_save_tournaments = Update(tournaments, "name")
_save_events = Update(events, "record")


class _Note(NamedTuple):
    mark: str = ""
    former: tuple[str, ...] = ()


class Pending(NamedTuple):
    name: NewName
    mark: str
    """Tells one rename from the next, even to the same name."""


def _note(connection: Connection, player: int) -> _Note:
    return jobs.load(connection, f"rename {player}", _Note) or _Note()


def begin(connection: Connection, player: int, old_name: str, **columns: object) -> None:
    """Changes the player's row, which the batch must have locked."""
    directory.change(connection, player, renaming=True, **columns)
    former = dict.fromkeys((*_note(connection, player).former, old_name))
    jobs.save(connection, f"rename {player}", _Note(secrets.token_hex(8), tuple(former)))


def pending(connection: Connection, player: int) -> Pending | None:
    wanted = select(players.c.username, players.c.erased).where(players.c.id == player, players.c.renaming)
    if (row := connection.execute(wanted).first()) is None:
        return None
    note = _note(connection, player)
    return Pending(NewName(player, row.username, row.erased, note.former), note.mark)


def end(connection: Connection, player: int) -> None:
    jobs.lock(connection, f"rename {player}")
    directory.change(connection, player, renaming=False)
    jobs.forget(connection, f"rename {player}")


def unfinished(connection: Connection) -> Sequence[int]:
    # Spelt as in the partial index, or SQLite will not use it.
    return connection.scalars(select(players.c.id).where(text("renaming")).order_by(players.c.id)).all()


def tables_visited(connection: Connection, player: int, after: int) -> Sequence[int]:
    query = select(visits.c.table_id).where(visits.c.player_id == player, visits.c.table_id > after)
    return connection.scalars(query.order_by(visits.c.table_id).limit(_TABLES_AT_ONCE)).all()


def name_table(connection: Connection, table: int, name: str) -> None:
    connection.execute(update(tables).where(tables.c.id == table).values(name=name, name_key=search_key(name)))


def rewrite_stored_table(connection: Connection, new: NewName, table: int) -> str:
    """For a table that cannot be read with its game. Gives its name."""
    (row,) = lock_all(connection, select(*tables.c["name", "creator_id", "state"]).where(tables.c.id == table))
    name = names.table_name(new, table, row.creator_id, row.name)
    changes = {"name": name, "name_key": search_key(name), "state": names.in_stored_table(new, row.state)}
    connection.execute(update(tables).where(tables.c.id == table).values(revision=tables.c.revision + 1, **changes))
    return name


def name_tournaments(connection: Connection, new: NewName, after: int) -> int | None:
    """A page of those that the player has hosted. Gives where the next page starts, if there may be one."""
    own = (entries.c.player_id == new.player, entries.c.tournament_id > after)
    page = select(entries.c.tournament_id).where(*own).order_by(entries.c.tournament_id).limit(_TABLES_AT_ONCE)
    ids = connection.scalars(page).all()
    hosted = select(*tournaments.c["id", "name"]).where(tournaments.c.id.in_(ids), tournaments.c.host_id == new.player)
    rows = lock_all(connection, hosted)
    _save_tournaments(connection, [(key, names.tournament_name(new, key, new.player, name)) for key, name in rows])
    return ids[-1] if ids else None


def rewrite_rounds(connection: Connection, new: NewName, ids: Collection[int]) -> None:
    game = select(tables.c.game).where(tables.c.id == rounds.c.table_id).scalar_subquery()
    rows = lock_all(connection, select(rounds.c.id, game, rounds.c.record).where(rounds.c.id.in_(ids)))
    _save_rounds(connection, [(key, now) for key, game, was in rows if (now := names.in_round(new, game, was)) != was])


def events_to_rewrite(connection: Connection, new: NewName, table: int, after: int) -> tuple[list[int], int | None]:
    """Those of a page of rows that hold an old name, and where the next page starts if there is one."""
    later = (events.c.table_id == table, events.c.last_seq > after)
    last = connection.scalar(
        select(events.c.last_seq).where(*later).order_by(events.c.last_seq).offset(_ROWS_AT_ONCE).limit(1)
    )
    query = select(events.c.id, events.c.record).where(*later, events.c.record.contains('"Username":'))
    rows = connection.execute(query if last is None else query.where(events.c.last_seq <= last))
    return [key for key, record in rows if str(new.player) in record and names.in_events(new, record) != record], last


def rewrite_events(connection: Connection, new: NewName, ids: Collection[int]) -> None:
    rows = lock_all(connection, select(events.c.id, events.c.record).where(events.c.id.in_(ids)))
    _save_events(connection, [(key, names.in_events(new, record)) for key, record in rows])


def replies_to_rewrite(
    connection: Connection, new: NewName, plain_tables: Collection[int], after: str
) -> tuple[list[str], str | None]:
    """Those of a page of replies that must change, and where the next page starts if there is one."""
    later = select(replies.c.key).where(replies.c.key > after).order_by(replies.c.key)
    page = connection.scalars(later.limit(_KEYS_AT_ONCE)).all()
    owners = {key: key.partition(":")[0] for key in page}
    met = _have_met(connection, new.player, {int(owner) for owner in owners.values() if owner.isdecimal()})
    # Bodies are slow to read, and only the admin and those who have met the player were told the name.
    told = [key for key, owner in owners.items() if not owner.isdecimal() or int(owner) in met][:_ROWS_AT_ONCE]
    rows = connection.execute(select(replies.c.key, replies.c.body).where(replies.c.key.in_(told)))
    keys = [key for key, body in rows if _is_erased(new, key) or _rewritten(new, body, plain_tables)]
    if len(told) == _ROWS_AT_ONCE:
        return keys, told[-1]
    return keys, page[-1] if len(page) == _KEYS_AT_ONCE else None


def _have_met(connection: Connection, player: int, others: Collection[int]) -> set[int]:
    """The player, and those of `others` who have been at a table or in a tournament where the player has."""
    met = {player}
    for rows, place in ((visits, "table_id"), (entries, "tournament_id")):
        own = rows.alias()
        shared = select(own).where(own.c.player_id == player, own.c[place] == rows.c[place]).exists()
        met.update(connection.scalars(select(rows.c.player_id).where(rows.c.player_id.in_(others), shared)))
    return met


def rewrite_replies(connection: Connection, new: NewName, plain_tables: Collection[int], keys: Collection[str]) -> None:
    rows = lock_all(connection, select(replies.c.key, replies.c.body).where(replies.c.key.in_(keys)))
    connection.execute(delete(replies).where(replies.c.key.in_([key for key, _ in rows if _is_erased(new, key)])))
    for key, body in rows:
        if not _is_erased(new, key) and (changed := _rewritten(new, body, plain_tables)):
            connection.execute(update(replies).where(replies.c.key == key).values(body=changed))


def _is_erased(new: NewName, key: str) -> bool:
    """Nobody can ask for an erased player's own replies again, and their keys are that player's text."""
    return new.erased and key.startswith(f"{new.player}:")


def _rewritten(new: NewName, stored: bytes, plain_tables: Collection[int]) -> bytes | None:
    body = zlib.decompress(stored)
    renamed = names.in_answer(new, body, plain_tables)
    return None if renamed == body else zlib.compress(renamed, 1)


def clear_notes(connection: Connection, player: int) -> bool:
    """Whether there may be more."""
    noted = select(admin_log.c.id).where(admin_log.c.player_id == player, text("note IS NOT NULL"))
    ids = connection.scalars(noted.limit(_ROWS_AT_ONCE)).all()
    lock_all(connection, select(admin_log.c.id).where(admin_log.c.id.in_(ids)))
    connection.execute(update(admin_log).where(admin_log.c.id.in_(ids)).values(note=None))
    return len(ids) == _ROWS_AT_ONCE
