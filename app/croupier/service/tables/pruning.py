"""Deletes what has expired, a little at a time, so that moves never queue long behind it."""

from croupier.service.tables.lobby import LISTED_EMPTY_FOR, LISTED_INACTIVE_FOR
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import events, replies, tables


async def prune(writer: Writer) -> None:
    while await writer.submit(Command(_prune_some)):
        pass


def _prune_some(work: UnitOfWork) -> bool:
    """Whether there may be more."""
    tables.unlist(work.connection, work.time_of_day - LISTED_EMPTY_FOR, work.time_of_day - LISTED_INACTIVE_FOR)
    more_replies = replies.prune(work.connection, work.now) == replies.PRUNED_AT_ONCE
    return events.prune(work.connection, work.now) == events.PRUNED_AT_ONCE or more_replies
