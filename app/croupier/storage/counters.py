"""The sums behind each player's statistics."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection, select

from croupier.storage.bulk import Insert
from croupier.storage.schema import counters

_add = Insert(
    counters,
    *("player_id", "game", "name", "amount"),
    on_conflict="(player_id, game, name) DO UPDATE SET amount = counters.amount + excluded.amount",
)


def add(connection: Connection, amounts: Mapping[tuple[int, str, str], int]) -> None:
    """By player, game and name."""
    # In one order everywhere, or two servers could deadlock: a player who folded and left is not locked.
    _add(connection, sorted([(*key, amount) for key, amount in amounts.items() if amount]))


def by_game(connection: Connection, player: int) -> dict[str, Counter[str]]:
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for row in connection.execute(select(counters).where(counters.c.player_id == player)):
        sums[row.game][row.name] = row.amount
    return sums
