"""Renews the tables' secrets. After a restore, rounds that the database has lost may have shown them."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from croupier.errors import SetupError
from croupier.registry import installed_games
from croupier.rules import fairness, invariants
from croupier.rules.engine import due_at
from croupier.rules.fairness import Chance
from croupier.rules.game import AnyTable
from croupier.service.transactions.unit_of_work import due_with_report
from croupier.storage import formats, history, migrate, notices, raw_tables, reseeding, sqlite_files, tables
from croupier.storage.bulk import Row
from croupier.storage.database import Database

# Clients and caches may hold versions from the lost play, and take notice only of a higher one.
_VERSION_STEP = 1_000_000


@dataclass
class Reseeded:
    tables: int = 0
    shoes: int = 0
    in_play: int = 0
    postponed: Counter[str] = field(default_factory=Counter)
    """By game, the tables that could not be read."""

    def sentences(self) -> Iterator[str]:
        yield f"Renewed the secrets of {_counted(self.tables, 'table')}, and retired {_counted(self.shoes, 'shoe')}."
        if self.in_play:
            yield f"The cards of {_counted(self.in_play, 'round')} in play cannot be renewed, and may be known."
        for game, count in sorted(self.postponed.items()):
            some = _counted(count, f"{game} table")
            if game in installed_games():
                yield f"{some} cannot be read, and will be renewed at the first start that can."
            else:
                yield f"The game {game} is not installed, so {some} will be renewed at the first start that has it."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def reseed(database: Database) -> Reseeded:
    """Migrates the database and renews every table. Servers may be running on PostgreSQL, but not on SQLite."""
    migrate.require_known(database)
    with sqlite_files.unserved(database.file) if database.file else nullcontext():
        migrate.upgrade(database)
        with migrate.explained(database), database.writing() as connection:
            # If this is interrupted, the next start does the work.
            reseeding.set_mark(connection, True)
        return _renew_all(database, only_postponed=False)


def finish_reseeding(database: Database) -> Reseeded | None:
    """For a start: renews a backup's tables, or those that an earlier run could not read. Else it writes nothing."""
    with migrate.explained(database), database.reading() as connection:
        marked = reseeding.is_marked(connection)
        if not (marked or reseeding.next_tables(connection, 0, only_postponed=True)):
            return None
    return _renew_all(database, only_postponed=not marked)


def _renew_all(database: Database, *, only_postponed: bool) -> Reseeded:
    """A transaction for each batch, so that neither memory nor a running server's wait grows with the casino."""
    done, after = Reseeded(), 0
    with migrate.explained(database):
        while True:
            with database.writing() as connection:
                ids = reseeding.next_tables(connection, after, only_postponed=only_postponed)
                if not ids:
                    reseeding.set_mark(connection, False)
                    return done
                rows = tables.load(connection, ids, lock=True)
                # A server that starts at the same moment may have been first.
                rows = [row for row in rows if not only_postponed or row.due_at == reseeding.POSTPONED]
                tables.save_states(connection, [_renew(connection, row, done) for row in rows])
                if database.shared:
                    notices.announce(connection, "reseed", ids)
            after = ids[-1]


def _read(row: Any) -> AnyTable | None:
    try:
        return formats.read_table(row).table if row.game in installed_games() else None
    except (msgspec.DecodeError, ValueError):
        return None


def _renew(connection: Connection, row: Any, done: Reseeded) -> Row:
    """Players' seeds go with the old secret: a seed proves nothing if the server knew it when it committed."""
    secret, revision = secrets.token_hex(32), row.revision + _VERSION_STEP
    table = _read(row)
    if table is None:
        done.postponed[row.game] += 1
        if row.due_at == reseeding.POSTPONED and row.game in installed_games():
            return row.id, row.revision, row.due_at, row.state
        # Only the game can finish this, but a running server that has it must not deal from the old secret meanwhile.
        state = raw_tables.with_chance(row.state, Chance(secret, fairness.commit(secret)), _VERSION_STEP)
        return row.id, revision, reseeding.POSTPONED, state
    game = installed_games()[table.game]
    try:
        outcome = game.drop_secrets(table.state)
        if not game.is_built_in:
            invariants.check_types(game, outcome)
        invariants.check_coins(game, table, outcome, {})
        chance = Chance(secret, game.commit(table.options, secret))
        table = replace(table, state=outcome.state, chance=chance, version=table.version + _VERSION_STEP)
        due = due_with_report(table, due_at(game, table))
        done.in_play += game.mid_round(table.state)
    except Exception as error:
        raise SetupError(
            f"the game {game.name} cannot renew the secrets of table {table.id} ({error!r}); "
            "mend or uninstall the game, and try again"
        ) from error
    if shoe := outcome.retired:
        history.add_shoes(connection, [(shoe.commitment, formats.to_text(shoe))])
        done.shoes += 1
    done.tables += 1
    return row.id, revision, due, formats.write_table(table)
