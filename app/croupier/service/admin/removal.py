"""Takes a banned or erased player out of play."""

import asyncio
from functools import partial

from croupier.registry import installed_games
from croupier.rules.engine import TableEngine
from croupier.service.errors import Unavailable
from croupier.service.live.watchers import EVERY_TABLE
from croupier.service.telemetry import log
from croupier.service.transactions import directing
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.queues import Queues
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import notices, tournaments


def unseat(engine: TableEngine, player: int) -> None:
    """As if the player had left: their coins come back, and the house plays out any stake that cannot."""
    if engine.table.seat_of(player):
        engine.leave(player, "Removed")


def unseat_everywhere(work: UnitOfWork, player: int) -> None:
    """The command must have asked for the player's tables in all games."""
    for game in installed_games():
        for table in work.accounts[player].seats.get(game, ()):
            engine = work.engine(work.table(table, ADMIN))
            unseat(engine, player)
            work.post(engine)


async def withdraw_everywhere(queues: Queues, player: int) -> None:
    """Follows a ban or an erase, which no tournament may hold up. One that fails now does it before it starts."""
    try:
        entered = await queues.pages.reads.query(partial(tournaments.at_stake, player=player))
        steps = (queues.writer.submit(directing.catching_up(each, "wait")) for each in entered)
        failures = [
            each for each in await asyncio.gather(*steps, return_exceptions=True) if isinstance(each, Exception)
        ]
    except Unavailable as error:
        failures = [error]
    for failure in failures:
        log.warning("withdrawal_postponed", player=player, cause=repr(failure))


def revoke_tokens(work: UnitOfWork, player: int) -> None:
    """The player may be waiting at any table of any server, so all who wait there are checked again."""
    work.amend(player, tokens={})
    if work.connection.dialect.name == "postgresql":
        notices.announce(work.connection, "admin", [EVERY_TABLE])
