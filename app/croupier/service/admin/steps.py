"""How a step of one of the admin's long jobs fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from croupier.service.errors import Locked, Unavailable
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage.held_rows import RowsHeld

T = TypeVar("T")


def unless_held(run: Callable[[UnitOfWork], T]) -> Callable[[UnitOfWork], T]:
    """A command that meets a held row is set aside and tried again, like any other that needs one."""

    def attempt(work: UnitOfWork) -> T:
        try:
            return run(work)
        except RowsHeld:
            raise Locked from None

    return attempt


@contextmanager
def already_begun(what: str) -> Iterator[None]:
    """The usual sentences for a 503 say that nothing was changed."""
    try:
        yield
    except Unavailable:
        sentence = f"{what}, but the database has held up the rest. The server finishes by itself, and a retry is safe"
        raise Unavailable("outcome_unknown", sentence) from None
