"""What a table holds back while it is paused, closed or waiting for its tournament. A round in play is never held."""

from msgspec.structs import replace

from croupier.rules import idleness
from croupier.rules.frozen import Millis
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.refusal import Refusal

LONGEST_PAUSE: Millis = 24 * 60 * 60 * 1000


def is_halted(game: AnyGame, table: AnyTable) -> bool:
    return not table.may_deal and not game.mid_round(table.state)


def holds_back(game: AnyGame, table: AnyTable, action: str) -> bool:
    return is_halted(game, table) and (game.opening_moves is None or action in game.opening_moves)


def stops_clocks(game: AnyGame, table: AnyTable) -> bool:
    """Once every person has gone, the house plays out the stakes that they left behind."""
    return is_halted(game, table) and bool(table.people or table.tournament)


def ends_at(table: AnyTable) -> Millis | None:
    return table.hosting.paused_at + LONGEST_PAUSE if table.hosting.status == "Paused" else None


def resumed(game: AnyGame, table: AnyTable, now: Millis) -> AnyTable:
    # A turn starts afresh, unless pausing again and again would then keep other players' coins waiting.
    is_fresh = is_halted(game, table) and not table.departed
    return replace(
        table,
        hosting=replace(table.hosting, status="Open", paused_at=0),
        company_since=now if is_fresh else table.company_since,
        idleness=idleness.resumed(table.idleness, table.hosting.paused_at, now),
    )


def refusal(table: AnyTable) -> Refusal:
    if table.hosting.status == "Closed":
        closer = f"tournament {table.tournament.id}; see its TableIds" if table.tournament else "its host"
        return Refusal("table_closed", f"Table {table.id} has been closed by {closer}")
    if table.is_open:
        return Refusal("table_paused", f"Table {table.id} is waiting for the other tables of its tournament")
    return Refusal("table_paused", f"Table {table.id} is paused; nothing is dealt or rolled until its host resumes it")
