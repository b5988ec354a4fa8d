"""Tells a row that stays locked from one that is only busy, by the transaction that holds it."""

import time

from sqlalchemy import Connection

from croupier.storage.bulk import Fetch

_REMEMBERED_SECONDS = 10


class Blockers:
    """The transactions that have outlasted a batch's wait. Later batches pass over their rows, and wait for the rest.

    Passing over every locked row would not do: a busy table goes straight from one waiting server to the next.
    """

    def __init__(self) -> None:
        self._met_at: dict[int, float] = {}

    def held(self, connection: Connection, rows: Fetch, ids: set[int], *, wait: bool) -> set[int]:
        """Those of `ids` to pass over. Without `wait` that is all that are locked, whose holders are remembered."""
        now = time.monotonic()
        self._met_at = {holder: at for holder, at in self._met_at.items() if now - at < _REMEMBERED_SECONDS}
        if wait:
            if not self._met_at:
                return set()
            ids = {key for key, holder in rows.last_holders(connection, ids).items() if holder in self._met_at}
        held = rows.lock_those_free(connection, ids)
        self._met_at.update(dict.fromkeys(rows.last_holders(connection, held).values(), now))
        return held
