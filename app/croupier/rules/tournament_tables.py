"""What a table owes to its tournament: it stops when it is told to, and reports."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal


def after_round(game: AnyGame, table: AnyTable, now: Millis) -> AnyTable:
    """Most hands concern nobody but the table, and it deals on."""
    link = table.tournament
    if link is None or not (link.stops or 0 in game.stakes(table.state).values()):
        return table
    return replace(table, tournament=replace(link, held=True, report_at=now))


def report_due(table: AnyTable) -> Millis | None:
    """Since when the tournament has had news to take in: the end of a hand, a pause, or the end of one."""
    link = table.tournament
    if link is None:
        return None
    return 0 if link.paused != (table.hosting.status == "Paused") else link.report_at


def require_none(table: AnyTable, instead: str) -> None:
    if table.tournament:
        raise Refusal("tournament_table", f"Table {table.id} is part of tournament {table.tournament.id}; {instead}")
