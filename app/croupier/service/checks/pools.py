"""Holds each tournament against its prize pool in the ledger, and against its tables."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from sqlalchemy import Connection

from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.tournaments.state import Tournament
from croupier.storage import ledger, tournaments


class Pools:
    """It is shown every tournament table, and then checks the tournaments."""

    def __init__(self, connection: Connection) -> None:
        self.coins = 0
        """In all pools."""
        self._connection = connection
        self._seated: defaultdict[int, list[int]] = defaultdict(list)
        self._chips: defaultdict[int, int] = defaultdict(int)
        self._in_play: defaultdict[int, set[int]] = defaultdict(set)

    def add_table(self, game: AnyGame, table: AnyTable, tournament_id: int) -> None:
        self._seated[tournament_id] += [seat.player for seat in table.seats]
        self._chips[tournament_id] += game.coins(table.state)
        if table.hosting.status != "Closed":
            self._in_play[tournament_id].add(table.id)

    def faults(self) -> Iterator[str]:
        paid_in: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for tournament_id, player, coins in ledger.sums_by_tournament_and_player(self._connection):
            paid_in[tournament_id][player] = int(coins)
        for row in tournaments.all_rows(self._connection):
            try:
                tournament = tournaments.read(row)
            except (msgspec.DecodeError, ValueError):
                yield f"tournament {row.id} cannot be read"
                continue
            yield from self._of_pool(tournament, paid_in.pop(row.id, {}))
            yield from self._of_tables(tournament)
        for unknown in sorted({*paid_in, *self._seated}):
            yield f"the ledger or a table names tournament {unknown}, which does not exist or cannot be read"

    def _of_pool(self, tournament: Tournament, paid_in: dict[int, int]) -> Iterator[str]:
        buy_in = tournament.options.buy_in
        held = {entry.player: buy_in - entry.prize - entry.refund for entry in tournament.state.entries}
        coins = sum(held.values())
        self.coins += coins
        if coins < 0 or (coins and tournament.is_over):
            yield f"tournament {tournament.id} is {tournament.state.status.lower()}, and its pool holds {coins} coins"
        for player in sorted({*held, *paid_in}):
            if held.get(player, 0) != paid_in.get(player, 0):
                yield (
                    f"tournament {tournament.id} has taken {held.get(player, 0)} coins from player {player}, "
                    f"but their ledger entries there sum to {paid_in.get(player, 0)}"
                )

    def _of_tables(self, tournament: Tournament) -> Iterator[str]:
        is_running = tournament.state.status == "Running"
        if sorted(self._seated.pop(tournament.id, [])) != sorted(tournament.remaining if is_running else []):
            yield f"tournament {tournament.id} does not have each remaining player at exactly one table"
        if self._in_play.pop(tournament.id, set()) != set(tournament.state.tables):
            yield f"tournament {tournament.id} and the tables disagree about which of them are in play"
        if (chips := self._chips.pop(tournament.id, 0)) != (due := tournament.all_chips if is_running else 0):
            yield f"tournament {tournament.id} has {chips} chips on its tables, and should have {due}"
