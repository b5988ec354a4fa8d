"""Holds each player's share of a table against the ledger and the rounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
from sqlalchemy import Connection

from croupier.rules.game import AnyGame, AnyTable
from croupier.storage import formats, ledger


class Shares:
    """Reads the ledger once, and keeps one table's sums at a time. Tables must be checked in the order of their ids."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._tables = groupby(ledger.sums_by_table_and_player(connection), attrgetter("table_id"))
        self._next = next(self._tables, None)

    def faults(self, game: AnyGame, table: AnyTable) -> list[str]:
        sums = self._sums(table.id)
        held = game.table_shares(table.state)
        exact = sum(held.values()) == game.coins(table.state)
        # Against the house every win has its entry, and the rounds, which are slow to read, add nothing.
        staked = {row.player_id: int(row.to_table) for row in sums}
        if any(row.with_house for row in sums) and not _wrong(held, staked, exact=exact):
            return []
        # A pot changes hands with no entry. A player still has what they brought and won, less what they took away.
        owed = Counter({row.player_id: -int(row.to_player) for row in sums})
        for player, win in ledger.deleted_wins(self._connection, table.id) if table.round_id else ():
            owed[player] += win
        for row in ledger.table_rounds(self._connection, table.id) if table.round_id else ():
            try:
                for result in formats.read_results(row.record):
                    owed[result.seat.player] += result.win
            except msgspec.DecodeError:
                return [f"round {row.id} of table {table.id} cannot be read"]
        return [
            f"table {table.id} holds {held.get(player, 0)} coins for player {player}, "
            f"but their ledger entries and rounds there come to {owed[player]}"
            for player in _wrong(held, owed, exact=exact)
        ]

    def _sums(self, table_id: int) -> Sequence[Any]:
        while self._next and self._next[0] < table_id:
            self._next = next(self._tables, None)
        return list(self._next[1]) if self._next and self._next[0] == table_id else []


def _wrong(held: Mapping[int, int], owed: Mapping[int, int], *, exact: bool) -> list[int]:
    """Where a game does not say whose some coins are, a player may have less than they put in, but never more."""
    excess = {player: held.get(player, 0) - owed.get(player, 0) for player in {*held, *owed}}
    return sorted(player for player, coins in excess.items() if coins > 0 or (coins and exact))
