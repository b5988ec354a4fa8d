"""The first answer to each request that came with an idempotency key.

Keys age in casino time, so that neither an outage nor a jump of the system clock lets a retry act twice.
"""

import zlib
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from croupier.storage.bulk import Insert
from croupier.storage.schema import replies

KEPT_FOR = 24 * 60 * 60 * 1000
PRUNED_AT_ONCE = 5000

_LOAD = select(replies).where(replies.c.key.in_(bindparam("keys", expanding=True)))
# The row that is replaced has expired, but has not been pruned yet.
_insert = Insert(
    replies,
    *("key", "request", "body", "at"),
    on_conflict="(key) DO UPDATE SET request = excluded.request, body = excluded.body, at = excluded.at",
)


class Reply(NamedTuple):
    request: str
    body: bytes


def load(connection: Connection, keys: Collection[str], now: int) -> dict[str, Reply]:
    rows = connection.execute(_LOAD, {"keys": list(keys)}) if keys else ()
    return {row.key: Reply(row.request, zlib.decompress(row.body)) for row in rows if row.at > now - KEPT_FOR}


def save(connection: Connection, new: Mapping[str, Reply], now: int) -> None:
    _insert(connection, [(key, reply.request, zlib.compress(reply.body, 1), now) for key, reply in new.items()])


def prune(connection: Connection, now: int) -> int:
    old = select(replies.c.key).where(replies.c.at <= now - KEPT_FOR).limit(PRUNED_AT_ONCE)
    old = old.with_for_update(skip_locked=True).correlate(None)
    return connection.execute(delete(replies).where(replies.c.key.in_(old))).rowcount
