"""The commands that open a database themselves, with no server."""

import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.output import fail, say
from croupier.errors import SetupError

if TYPE_CHECKING:
    from croupier.service.checks.audit import Audit
    from croupier.service.tables.reseed import Reseeded
    from croupier.storage.database import Database

DatabaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="sqlite:///croupier.db by default, or postgresql://...")
]

_MAX_FAULTS = 20


def _database(flag: str | None) -> "closing[Database]":
    from croupier.settings import DatabaseSettings, unknown_variables
    from croupier.storage.database import Database

    for warning in unknown_variables():
        say(f"croupier: warning: {warning}", err=True)
    return closing(Database(DatabaseSettings().database if flag is None else flag))


def audit(database: DatabaseUrl = None) -> None:
    """Exit 0 only if every coin is accounted for. Safe beside a running server."""
    from croupier.service.checks.audit import audit

    with _database(database) as opened:
        _report(audit(opened))


def _report(found: "Audit", consequence: str = "") -> None:
    """Ends the command if there is a fault."""
    for game, coins in sorted(found.unread.items()):
        say(f"The game {game} is not installed, so the {coins} coins on its tables are counted from the ledger alone.")
    for fault in found.faults[:_MAX_FAULTS]:
        say(fault)
    if found.faults:
        fail(f"the audit failed, with {len(found.faults)} fault{'s' * (len(found.faults) > 1)}{consequence}")
    say(
        f"Every coin is accounted for: {found.in_balances} in balances and {found.on_tables} on tables, "
        f"{f'and {found.in_pools} in prize pools, ' if found.in_pools else ''}"
        f"over {found.entries} ledger entries."
    )


def backup(file: Path, database: DatabaseUrl = None) -> None:
    """Copy a SQLite database to a new FILE. Safe beside a running server."""
    from croupier.storage.backup import back_up

    with _database(database) as opened:
        kept = back_up(opened, file)
    say(f"Backed up to {file}.")
    if kept:
        say(kept.sentence)


def restore(file: Path, database: DatabaseUrl = None) -> None:
    """Restore a SQLite backup, with new secrets. Stop the server first; the database that was there is kept."""
    from croupier.service.tables.reseed import reseed
    from croupier.storage.backup import restore

    with _database(database) as opened:
        reseeded, kept = restore(opened, file, prepare=reseed)
    say(f"Restored {file} to {opened}.")
    if kept:
        say(kept.sentence)
    for sentence in reseeded.sentences():
        say(sentence)


def reseed(database: DatabaseUrl = None) -> None:
    """Renew every secret that is not in a round in play. Run it after any restore but `croupier restore`."""
    from croupier.service.tables.reseed import reseed

    with _database(database) as opened:
        try:
            reseeded = reseed(opened)
        except KeyboardInterrupt:
            fail("interrupted, so some tables may still have their old secrets; run croupier reseed again", 130)
    for sentence in reseeded.sentences():
        say(sentence)


def _allow_stray_arguments(context: typer.Context, value: str) -> str:
    """Typer's own refusal would print such an argument, which is likely to be a URL with a password."""
    context.allow_extra_args = True
    return value


def copy(
    context: typer.Context,
    to: Annotated[
        str, typer.Option(metavar="URL", help="The empty database, of either kind.", callback=_allow_stray_arguments)
    ],
    database: DatabaseUrl = None,
) -> None:
    """Move a stopped server's data into an empty database, and audit it. Safe to interrupt."""
    from croupier.cli.progress import showing_progress
    from croupier.service.checks.audit import audit
    from croupier.service.tables.reseed import reseed
    from croupier.storage.copying import copying
    from croupier.storage.database import Database

    if context.args:
        fail("copy takes no arguments; name the old database with --database, and the new one with --to", 2)
    try:
        new = Database(to)
    except SetupError as error:
        fail(f"--to: {error}")
    reseeded: Reseeded | None = None
    # After Ctrl-C in a query, SQLAlchemy closes the connection and then logs that it cannot close the cursor.
    logging.getLogger("sqlalchemy.pool").addHandler(logging.NullHandler())
    try:
        with (
            _database(database) as old,
            closing(new),
            showing_progress() as progress,
            copying(old, new, progress) as copied,
        ):
            if copied.needs_new_secrets:
                progress("Renewing the secrets of a backup")
                reseeded = reseed(new)
            progress("Auditing")
            found = audit(new)
            if found.faults:
                progress.end()
                _report(found, f", so nothing was written to {new}")
            progress("Saving")
    except KeyboardInterrupt:
        fail("interrupted; a copy is kept only when it is whole, so run the same command again", 130)
    if copied.was_there:
        say(f"{new} already holds this copy of {old}, so nothing was changed.")
    else:
        say(f"Copied {copied.rows:,} rows from {old} to {new}.")
    if copied.kept:
        say(copied.kept.sentence)
    for sentence in reseeded.sentences() if reseeded else ():
        say(sentence)
    _report(found)
    say("Serve only the new database from now on: the old one holds the same secrets.")


COMMANDS: tuple[Callable[..., None], ...] = (audit, backup, restore, reseed, copy)
