"""Brings a database up to this release's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, func, select

from croupier.errors import SetupError
from croupier.storage import requirements, sqlite_files
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway, cause

_MIGRATION_LOCK = int.from_bytes(b"croupier")


def _config() -> Config:
    here = Path(__file__).parent
    folder = here / "alembic" if (here / "alembic").is_dir() else here.parents[2] / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@contextmanager
def explained(database: Database) -> Iterator[None]:
    try:
        yield
    except (StorageAway, exc.SQLAlchemyError) as error:
        raise SetupError(f"cannot use {database}: {cause(error)}") from None


def _revision(connection: Connection, name: object) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if revision is not None and revision not in known:
        raise SetupError(f"{name} was written by a newer release of Croupier (schema {revision!r}); upgrade first")
    return revision


def upgrade(database: Database) -> None:
    """All or nothing, and safe while other servers do the same."""
    if not database.shared:
        requirements.check_sqlite()
    with explained(database):
        database.use_write_ahead_log()
        with database.writing() as connection:
            lock_schema(connection, database)
            upgrade_to(connection, "head")


def lock_schema(connection: Connection, database: Database) -> str | None:
    """Gives the schema, if there is one. Any server that starts now waits for the end of this transaction."""
    if database.shared:
        requirements.check_encoding(connection, database)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    return _revision(connection, database)


def upgrade_to(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def is_current(revision: str | None) -> bool:
    return revision == ScriptDirectory.from_config(_config()).get_current_head()


def require_known(database: Database, name: object = None) -> str:
    """Gives the schema, which is this release's or an older one. A copy is called by the `name` of its original."""
    if database.file is not None:
        sqlite_files.require_readable(database.file)
    with explained(database), database.reading() as connection:
        revision = _revision(connection, name or database)
    if revision is None:
        raise SetupError(f"{name or database} is not a Croupier database")
    return revision


def require_current(database: Database) -> None:
    """For commands that only read: they neither create nor migrate."""
    if not is_current(require_known(database)):
        raise SetupError(f"{database} is from an older release; run croupier serve once to migrate it")
