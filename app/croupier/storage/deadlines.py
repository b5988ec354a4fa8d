"""How long a running server waits for PostgreSQL. Migrations and commands wait as long as their work takes."""

from typing import Any

import psycopg

from croupier.storage.errors import NoAnswer

_ANSWER_SECONDS = 4

SETUP = (
    # The writer then goes on without the rows that it could not lock.
    "SET lock_timeout = '250ms'",
    # Or the database would work on at a query that nobody waits for.
    f"SET statement_timeout = '{_ANSWER_SECONDS}s'",
)


class Connection(psycopg.Connection[Any]):
    """A database that is frozen applies no time-out of its own, and its host keeps the socket alive."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or _ANSWER_SECONDS)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise NoAnswer(f"the database gave no answer in {_ANSWER_SECONDS} seconds") from None
