"""A piece of work for the writer."""

from collections.abc import Callable, Collection
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from croupier.service.transactions.unit_of_work import UnitOfWork

T = TypeVar("T")


class Command(Struct, Generic[T], frozen=True):
    """The work, and the rows that it needs. `run` may be run again if its transaction fails."""

    run: Callable[[UnitOfWork], T]
    players: Collection[int] = ()
    games: Collection[str] = ()
    """Also needs all the players' tables in these games."""
    tables: Collection[int] = ()
    reply_key: str | None = None
    if_locked: Literal["wait", "fail", "run"] = "wait"
    """When something else holds one of its rows: it waits a while, fails at once, or runs without that row."""
    tournaments: Collection[int] = ()
    """Also needs all their tables and entrants."""
    remaining_only: bool = False
    """It does without the entrants who are out, and may well be playing elsewhere."""
