"""Alembic's entry point. The server passes its own connection; the `alembic` command reads CROUPIER_DATABASE."""

import os
from contextlib import closing

from alembic import context
from sqlalchemy import Connection

from croupier.storage.database import Database
from croupier.storage.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    database = Database(os.environ.get("CROUPIER_DATABASE", "sqlite:///croupier.db"))
    with closing(database), database.writing() as own:
        migrate(own)
