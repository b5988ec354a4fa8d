"""A private table's code, and who needs none."""

from msgspec.structs import replace

from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyTable
from croupier.rules.table import Hosting

MAX_MEMBERS = 200
_CODE_DIGITS = 24


def code_from(secret: str) -> str:
    return secret[:_CODE_DIGITS]


def admitted(table: AnyTable, player: PlayerId) -> Hosting:
    """Past the limit, whoever has not sat down for longest needs the code again."""
    if table.hosting.code is None:
        return table.hosting
    members = [other for other in table.hosting.members if other != player]
    if len(members) >= MAX_MEMBERS:
        members.remove(next(other for other in members if not table.seat_of(other)))
    return replace(table.hosting, members=(*members, player))
