"""Locks and loads the rows that a batch needs: tournaments, tables, and then everyone involved, each in id order."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

from croupier.rules.tournaments.state import Tournament
from croupier.service.transactions.blockers import Blockers
from croupier.service.transactions.cache import Cache
from croupier.service.transactions.command import Command
from croupier.storage import accounts, tables, tournaments
from croupier.storage.accounts import Account
from croupier.storage.errors import TransactionConflict
from croupier.storage.formats import StoredTable


class BatchRows:
    def __init__(self, cache: Cache, blockers: Blockers, commands: Sequence[Command[Any]], *, shared: bool) -> None:
        self.accounts: dict[int, Account] = {}
        self.tables: dict[int, StoredTable] = {}
        self.tournaments: dict[int, Tournament] = {}
        self._cache = cache
        self._blockers = blockers
        self._commands = commands
        self._shared = shared
        self._movers = {player for command in commands for player in command.players}
        # Where the movers sit is only a guess until their rows are locked.
        self._guesses = {player: account for player in self._movers if (account := cache.accounts.get(player))}
        self._held_players: set[int] = set()
        self._held_tables: set[int] = set()
        self._held_tournaments: set[int] = set()

    def lock(self, connection: Connection, *, wait: bool) -> None:
        """Rows that a blocker holds are left out, with the tables that need them. Without `wait`, any holder is one."""
        cache, trust = self._cache, not self._shared
        if unseen := self._movers - self._guesses.keys():
            self._guesses.update(cache.load_accounts(connection, unseen, trust=trust))
        self._lock_tournaments(connection, wait=wait)
        wanted = _tables_needed(self._commands, self._guesses)
        wanted.update(*(tournament.state.tables for tournament in self.tournaments.values()))
        self._held_tables = self._blockers.held(connection, tables.revisions, wanted, wait=wait)
        self.tables = cache.load_tables(connection, wanted - self._held_tables, trust=trust, lock=True)
        involved = self._movers.union(*(stored.table.involved for stored in self.tables.values()))
        involved.update(*(self._entrants_needed(command) for command in self._commands if command.tournaments))
        self._held_players = self._blockers.held(connection, accounts.revisions, involved, wait=wait)
        self.accounts = cache.load_accounts(connection, involved - self._held_players, trust=trust, lock=True)
        if self._held_players:
            self._held_tables.update(
                key for key, stored in self.tables.items() if not self._held_players.isdisjoint(stored.table.involved)
            )
        if self._shared and not _tables_needed(self._commands, self.accounts) <= wanted:
            self._guesses.update(self.accounts)
            raise TransactionConflict("a player has changed tables")

    def blocks(self, command: Command[Any]) -> bool:
        if not (self._held_players or self._held_tables or self._held_tournaments) or command.if_locked == "run":
            return False
        if not self._held_tournaments.isdisjoint(command.tournaments):
            return True
        players, needed = {*command.players, *self._entrants_needed(command)}, _tables_needed([command], self.accounts)
        for tournament in filter(None, map(self.tournaments.get, command.tournaments)):
            needed.update(tournament.state.tables)
        return not (self._held_players.isdisjoint(players) and self._held_tables.isdisjoint(needed))

    def _lock_tournaments(self, connection: Connection, *, wait: bool) -> None:
        if wanted := {key for command in self._commands for key in command.tournaments}:
            self._held_tournaments = self._blockers.held(connection, tournaments.ids, wanted, wait=wait)
            self.tournaments = tournaments.load(connection, wanted - self._held_tournaments, lock=True)

    def _entrants_needed(self, command: Command[Any]) -> set[int]:
        needed: set[int] = set()
        for tournament in filter(None, map(self.tournaments.get, command.tournaments)):
            entries = tournament.state.entries
            needed.update(tournament.remaining if command.remaining_only else (entry.player for entry in entries))
            if tournament.state.status == "Open":
                # A start creates tables in the host's name, which would wait for that row out of turn.
                needed.add(tournament.host)
        return needed


def _tables_needed(commands: Sequence[Command[Any]], known: Mapping[int, Account]) -> set[int]:
    needed: set[int] = set()
    for command in commands:
        needed.update(command.tables)
        for game in command.games:
            for player in command.players:
                if player in known:
                    needed.update(known[player].seats.get(game, ()))
    return needed
