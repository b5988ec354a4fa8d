"""Who may know of a table or a tournament. The reader and the unit of work give out none without asking here."""

import hmac

from msgspec import Struct
from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.rules.game import AnyTable
from croupier.rules.tournaments.state import Tournament
from croupier.service.errors import NotFound, game_not_installed, unknown
from croupier.storage import tables


class Caller(Struct, frozen=True, gc=False):
    player: int | None = None
    code: str | None = None
    is_admin: bool = False

    def is_member(self, of: AnyTable | Tournament) -> bool:
        return self.is_admin or of.has_member(self.player)

    def knows(self, code: str) -> bool:
        return hmac.compare_digest((self.code or "").encode(), code.encode())


ADMIN = Caller(is_admin=True)
"""The admin key, or the server itself."""


def authorize(table: AnyTable, caller: Caller) -> AnyTable:
    """To an outsider, a private table is one that does not exist."""
    code = table.hosting.code
    # Whoever has been kicked keeps their seat while they hold cards.
    if code is None or caller.is_member(table) or table.seat_of(caller.player or 0):
        return table
    if caller.knows(code) and caller.player not in table.hosting.banned:
        return table
    raise unknown("table", table.id)


def authorize_tournament(tournament: Tournament, caller: Caller) -> Tournament:
    code = tournament.state.code
    if code is None or caller.is_member(tournament) or caller.knows(code):
        return tournament
    raise unknown("tournament", tournament.id)


def missing_table(connection: Connection, table_id: int) -> NotFound:
    """Why a table was not loaded. Without its game, a private table cannot tell its members from outsiders."""
    game = tables.game_of(connection, table_id)
    if game is None or game in installed_games() or tables.is_private(connection, table_id):
        return unknown("table", table_id)
    return game_not_installed(game)
