"""What a job of many transactions must remember, so that any server can finish it.

The notes are rows of `replies` that never expire, under keys that no request can have.
"""

import zlib
from typing import TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, select

from croupier.storage import replies, schema
from croupier.storage.held_rows import lock_all
from croupier.storage.replies import Reply

T = TypeVar("T")

_FAR_FUTURE = 2**62


def _key(job: str) -> str:
    return f"job:{job}"


def _row_of(job: str) -> ColumnElement[bool]:
    return schema.replies.c.key == _key(job)


def load(connection: Connection, job: str, kind: type[T]) -> T | None:
    body = connection.scalar(select(schema.replies.c.body).where(_row_of(job)))
    return None if body is None else msgspec.json.decode(zlib.decompress(body), type=kind)


def lock(connection: Connection, job: str) -> None:
    lock_all(connection, select(schema.replies.c.key).where(_row_of(job)))


def save(connection: Connection, job: str, note: object) -> None:
    replies.save(connection, {_key(job): Reply("", msgspec.json.encode(note))}, _FAR_FUTURE)


def forget(connection: Connection, job: str) -> None:
    connection.execute(delete(schema.replies).where(_row_of(job)))
