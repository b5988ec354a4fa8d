"""What a job of many transactions must remember, so that any server can finish it."""

from typing import TypeVar

import msgspec
from sqlalchemy import Connection, delete, select

from croupier.storage import formats
from croupier.storage.bulk import Insert
from croupier.storage.held_rows import lock_all
from croupier.storage.schema import jobs

T = TypeVar("T")

_save = Insert(jobs, "name", "note", on_conflict="(name) DO UPDATE SET note = excluded.note")


def load(connection: Connection, job: str, kind: type[T]) -> T | None:
    note = connection.scalar(select(jobs.c.note).where(jobs.c.name == job))
    return None if note is None else msgspec.json.decode(note, type=kind)


def lock(connection: Connection, job: str) -> None:
    lock_all(connection, select(jobs.c.name).where(jobs.c.name == job))


def save(connection: Connection, job: str, note: object) -> None:
    _save(connection, [(job, formats.to_text(note))])


def forget(connection: Connection, job: str) -> None:
    connection.execute(delete(jobs).where(jobs.c.name == job))
