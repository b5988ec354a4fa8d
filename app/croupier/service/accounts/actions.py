"""A request to change something: checked under the lock, and done at most once for its key."""

import hashlib
from collections.abc import Awaitable, Callable, Collection

from msgspec import Struct

from croupier.rules.engine import TableEngine
from croupier.rules.game import AnyTable
from croupier.service.accounts.credentials import Credential
from croupier.service.errors import Conflict
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage.accounts import Account
from croupier.storage.replies import Reply


class Action(Struct, gc=False):
    player: int
    credential: Credential
    seed: str | None = None
    version: int | None = None
    table: int | None = None
    """Which of the player's seats it is for."""
    key: str | None = None
    request: str = ""
    """What was asked, in one spelling, to tell a retry from a reused key."""

    def open(self, work: UnitOfWork, table: AnyTable) -> TableEngine:
        """An engine for the table, with this action's version checked and its seed set."""
        if self.version is not None and self.version != table.version:
            raise Conflict(
                "stale_version", f"The table is at version {table.version}, not {self.version}; refresh first"
            )
        engine = work.engine(table)
        if self.seed is not None:
            engine.seed(self.player, self.seed)
        return engine

    def submit_at_seat(
        self, writer: Writer, perform: Callable[[UnitOfWork, Account], bytes], game: str, *others: int
    ) -> Awaitable[bytes]:
        """`others` are tables that it needs besides the one at which the player sits."""
        if self.table is None:
            return self.submit(writer, perform, (game,), others)
        return self.submit(writer, perform, (), (self.table, *others))

    def submit(
        self,
        writer: Writer,
        perform: Callable[[UnitOfWork, Account], bytes],
        games: Collection[str] = (),
        tables: Collection[int] = (),
        others: Collection[int] = (),
        tournaments: Collection[int] = (),
    ) -> Awaitable[bytes]:
        """`others` are players that it needs besides its own."""
        reply_key = None if self.key is None else f"{self.player}:{self.key}"

        def run(work: UnitOfWork) -> bytes:
            account = self.credential.admit(self.player, work.accounts.get(self.player), work.time_of_day)
            if reply_key is None:
                return perform(work, account)
            return _once(work, reply_key, self.request, lambda: perform(work, account))

        return writer.submit(Command(run, (self.player, *others), games, tables, reply_key, tournaments=tournaments))


class AdminAction(Struct, gc=False):
    """A request that came with the admin key."""

    key: str | None = None
    request: str = ""

    def submit(
        self,
        writer: Writer,
        perform: Callable[[UnitOfWork], bytes],
        players: Collection[int] = (),
        games: Collection[str] = (),
        tables: Collection[int] = (),
        tournaments: Collection[int] = (),
    ) -> Awaitable[bytes]:
        reply_key = None if self.key is None else f"admin:{self.key}"

        def run(work: UnitOfWork) -> bytes:
            return perform(work) if reply_key is None else _once(work, reply_key, self.request, lambda: perform(work))

        return writer.submit(Command(run, players, games, tables, reply_key, tournaments=tournaments))


def _once(work: UnitOfWork, reply_key: str, request: str, perform: Callable[[], bytes]) -> bytes:
    digest = hashlib.sha256(request.encode()).hexdigest()[:32]
    if reply_key not in work.replies:
        work.remember(reply_key, Reply(digest, perform()))
    elif work.replies[reply_key].request != digest:
        raise Conflict("key_reused", "This Idempotency-Key was already used for a different request")
    return work.replies[reply_key].body
