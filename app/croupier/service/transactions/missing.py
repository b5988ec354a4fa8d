"""Why a table was not loaded."""

from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.service.errors import NotFound, game_not_installed, unknown
from croupier.storage import tables


def missing_table(connection: Connection, table_id: int) -> NotFound:
    game = tables.game_of(connection, table_id)
    return unknown("table", table_id) if game is None or game in installed_games() else game_not_installed(game)
