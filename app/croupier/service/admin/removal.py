"""Takes a banned or erased player out of play."""

from croupier.registry import installed_games
from croupier.rules.engine import TableEngine
from croupier.service.live.watchers import EVERY_TABLE
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import notices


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


def revoke_tokens(work: UnitOfWork, player: int) -> None:
    """The player may be waiting at any table of any server, so all who wait there are checked again."""
    work.amend(player, tokens={})
    if work.connection.dialect.name == "postgresql":
        notices.announce(work.connection, "admin", [EVERY_TABLE])
