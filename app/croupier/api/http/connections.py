"""The limits on one process's connections, and which connection goes when one of them is passed."""

from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

MAX_CONNECTIONS = 50_000


class Connection(Protocol):
    def evict(self) -> None:
        """Closes it at once. It calls `Connections.remove`."""


@dataclass
class Connections:
    most: int = MAX_CONNECTIONS
    most_unsent_bytes: int = 64 * 1024 * 1024
    head_seconds: float = 10
    send_seconds: float = 30
    socket_send_seconds: float = 10
    # Longer than the usual proxy's, so that it is never this side that closes a connection just as it is reused.
    idle_seconds: float = 75
    # Less than a stopping server's grace, after which uvicorn answers 500 and logs an error.
    stop_seconds: float = 4

    # Each of these three is in the order of how long its connections have waited for their clients.
    unfinished: OrderedDict[Connection, None] = field(default_factory=OrderedDict, init=False)
    """Those that are silent, or have sent a part of a request."""
    idle: OrderedDict[Connection, None] = field(default_factory=OrderedDict, init=False)
    _unread: OrderedDict[Connection, int] = field(default_factory=OrderedDict, init=False)
    _unsent_bytes: int = field(default=0, init=False)
    _open: set[Connection] = field(default_factory=set, init=False)

    def add(self, connection: Connection) -> None:
        """If all the others are being answered, it is the new one that goes."""
        self._open.add(connection)
        self.unfinished[connection] = None
        groups: list[Collection[Connection]] = [self.idle, self._unread, self.unfinished]
        # One that has stopped reading counts twice, since it may be holding a file open.
        while len(self._open) + len(self._unread) > self.most:
            # From the largest group, so that a flood of one kind pushes out its own kind.
            largest = max(groups, key=len)
            next(iter(largest)).evict()

    def remove(self, connection: Connection) -> None:
        self._open.discard(connection)
        self.unfinished.pop(connection, None)
        self.idle.pop(connection, None)
        self.caught_up(connection)

    def fell_behind(self, connection: Connection, unsent_bytes: int) -> None:
        self._unread[connection] = unsent_bytes
        self._unsent_bytes += unsent_bytes
        while self._unsent_bytes > self.most_unsent_bytes and len(self._unread) > 1:
            next(iter(self._unread)).evict()

    def caught_up(self, connection: Connection) -> None:
        self._unsent_bytes -= self._unread.pop(connection, 0)
