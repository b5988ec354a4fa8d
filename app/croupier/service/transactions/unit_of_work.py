"""One transaction's work: the rows that it has locked, and all that it will write."""

import secrets
from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.rules import statistics
from croupier.rules.engine import TableEngine, due_at
from croupier.rules.frozen import Millis, RoundId
from croupier.rules.game import AnyTable, Result, Round
from croupier.rules.idleness import longest_idle
from croupier.rules.money import Transfer
from croupier.rules.options import TableOptions
from croupier.rules.table import PATIENCE
from croupier.rules.tournament_tables import report_due
from croupier.rules.tournaments.state import Tournament
from croupier.service.errors import unknown
from croupier.service.telemetry import log
from croupier.service.transactions.access import Caller, authorize, missing_table
from croupier.service.transactions.clock import Clock
from croupier.storage import (
    accounts,
    counters,
    events,
    formats,
    history,
    leaderboard,
    ledger,
    replies,
    results,
    tables,
    tournaments,
)
from croupier.storage.accounts import Account
from croupier.storage.bulk import Row
from croupier.storage.events import EventRow
from croupier.storage.formats import StoredTable
from croupier.storage.replies import Reply
from croupier.wire.accounts import Reason

_MINUTE: Millis = 60_000


def due_with_report(table: AnyTable, due: Millis | None) -> Millis | None:
    """A table stays due until its tournament has taken in its report, so no kill can lose one."""
    return min([at for at in (due, report_due(table)) if at is not None], default=None)


class UnitOfWork:
    """A command decides first and posts last, so that a refusal changes nothing."""

    def __init__(
        self,
        connection: Connection,
        clock: Clock,
        bot_delay: Millis,
        seed: int | str | None,
        round_id: Callable[[], RoundId],
    ) -> None:
        self.connection = connection
        self.time_of_day = clock.time_of_day()
        self.paused = clock.paused
        self.now: Millis = self.time_of_day - self.paused
        self.bot_delay = bot_delay
        self.seed = seed
        self._round_id = round_id
        self.accounts: dict[int, Account] = {}
        self.tables: dict[int, StoredTable] = {}
        self.tournaments: dict[int, Tournament] = {}
        self.replies: dict[str, Reply] = {}
        self.changed_tables: set[int] = set()
        self.changed_tournaments: set[int] = set()
        self.rounds: list[Row] = []
        self.events: list[tuple[int, EventRow]] = []
        """Each row with the number before its first event."""
        self._relisted: set[int] = set()
        self._visits: set[tuple[int, int]] = set()
        self._changed_accounts: set[int] = set()
        self._amended: set[int] = set()
        self._entries: list[Row] = []
        self._amended_rounds: dict[RoundId, str] = {}
        self._shoes: list[Row] = []
        self._results: list[results.NewResult] = []
        self._counts: Counter[tuple[int, str, str]] = Counter()
        self._standings: dict[tuple[int, str], tuple[int, int]] = {}
        self._new_replies: dict[str, Reply] = {}

    def secret(self) -> str:
        return secrets.token_hex(32)

    def round_id(self) -> RoundId:
        return self._round_id()

    def table_id(self, game: str, name: str, creator: int, options: TableOptions) -> int:
        """Of a new table, which must then be posted."""
        stored = formats.to_text(options.shown)
        return tables.create(self.connection, game, name, creator, stored, options.access, self.time_of_day)

    def username(self, player: int) -> str:
        return self.accounts[player].username

    def account(self, player: int) -> Account:
        if player not in self.accounts:
            raise unknown("player", player)
        return self.accounts[player]

    def table(self, table_id: int, caller: Caller) -> AnyTable:
        """The table as it stands now: clocks that have fallen due run first."""
        stored = self.tables.get(table_id)
        if stored is None:
            raise missing_table(self.connection, table_id)
        if stored.due_at is not None and stored.due_at <= self.now:
            return authorize(self.post(self._engine(stored.table)), caller)
        return authorize(stored.table, caller)

    def engine(self, table: AnyTable) -> TableEngine:
        """For a command. With a seed, bots move first: who gets the next card must not depend on who is quicker."""
        engine = self._engine(table)
        if self.seed is not None:
            engine.hurry_bots()
        return engine

    def _engine(self, table: AnyTable) -> TableEngine:
        balances = {player: self.accounts[player].balance for player in table.involved}
        return TableEngine(installed_games()[table.game], table, self.now, balances, self)

    def amend(self, player: int, **changes: Any) -> Account:
        """Changes anything but the balance, which moves only through the ledger."""
        account = self.accounts[player]
        account = self.accounts[player] = replace(account, revision=account.revision + 1, **changes)
        self._changed_accounts.add(player)
        self._amended.add(player)
        return account

    def grant(self, player: int, coins: int, reason: Reason) -> None:
        """From the house to a balance."""
        self.enter(Transfer(player, coins, coins, reason), None)

    def remember(self, key: str, reply: Reply) -> None:
        self.replies[key] = self._new_replies[key] = reply

    def post(self, engine: TableEngine) -> AnyTable:
        """Keeps all that the engine did."""
        due = due_at(engine.game, engine.table)
        if due is not None and due <= self.now:
            engine.run_clocks()
            due = due_at(engine.game, engine.table)
        table = engine.table
        if table.tournament:
            due = due_with_report(table, due)
        for fault in engine.bot_faults:
            log.error("bot_failed", table=table.id, exc_info=fault)
        before = self.tables.get(table.id)
        if before is not None and table is before.table and due == before.due_at:
            return table
        self.tables[table.id] = StoredTable(table, before.revision + 1 if before else 1, due)
        self.changed_tables.add(table.id)
        if engine.events:
            row = EventRow(table.id, table.seq, formats.write_events(self.time_of_day, engine.events))
            self.events.append((table.seq - len(engine.events), row))
        # A tournament's chips are not coins.
        for transfer in () if table.tournament else engine.transfers:
            self.enter(transfer, table.id)
        for finished in engine.rounds:
            self._record(table, finished)
        for amended in engine.amended:
            self._amended_rounds[amended.id] = formats.write_round(amended)
        for result in engine.ranked:
            self._rank(table.game, result)
        for shoe in engine.retired:
            self._shoes.append((shoe.commitment, formats.to_text(shoe)))
        if before is None:
            self._visits.add((table.creator, table.id))
            if table.seats:
                self._reseat(replace(table, seats=()), table)
        elif table.seats is not before.table.seats or table.departed != before.table.departed:
            self._reseat(before.table, table)
        elif table.active_at // _MINUTE != before.table.active_at // _MINUTE or table.hosting != before.table.hosting:
            self._relisted.add(table.id)
        return table

    def write(self) -> None:
        connection = self.connection
        # One update a row: at a second, PostgreSQL would check the creator's key, and wait for any lock on that player.
        tables.save_play(connection, [self._state(key) for key in self.changed_tables - self._relisted])
        tables.save_with_seating(connection, [self._state(key) + self._seating(key) for key in self._relisted])
        tournaments.save(connection, [self.tournaments[key] for key in self.changed_tournaments])
        accounts.save(
            connection,
            [self.accounts[player] for player in self._changed_accounts],
            [self.accounts[player] for player in self._amended],
        )
        # Presence is saved only now and then, and until then another server would give the new seat away.
        accounts.mark_seen(connection, {player: self.now for player, _ in self._visits})
        tables.add_visits(connection, sorted(self._visits))
        ledger.append(connection, self._entries)
        events.append(connection, [row for _, row in self.events], self.now)
        history.add_rounds(connection, self.rounds)
        history.amend_rounds(connection, list(self._amended_rounds.items()))
        history.add_shoes(connection, self._shoes)
        leaderboard.add(connection, [(*key, *sums) for key, sums in sorted(self._standings.items())])
        results.add(connection, self._results, self.time_of_day)
        counters.add(connection, self._counts)
        replies.save(connection, self._new_replies, self.now)

    def _state(self, table_id: int) -> Row:
        stored = self.tables[table_id]
        return table_id, stored.revision, stored.due_at, formats.write_table(stored.table), self._free_at(stored.table)

    def _seating(self, table_id: int) -> Row:
        table = self.tables[table_id].table
        people = table.people
        game = installed_games()[table.game]
        playing = sum(
            self.now - since < PATIENCE or game.in_play(table.state, player) for player, since in table.idleness.since
        )
        # Bots alone do not keep a table in the lobby.
        emptied_at = None if people else self.time_of_day
        listed = table.hosting.status != "Closed" and table.tournament is None
        return len(table.seats), formats.to_text(people), playing, table.active_at + self.paused, emptied_at, listed

    def _free_at(self, table: AnyTable) -> Millis | None:
        """From when a joiner gets an empty seat or an idle player's, if nothing else happens."""
        game = installed_games()[table.game]
        if len(table.seats) < table.options.seats or longest_idle(game, table, self.now):
            return 0
        next_idle = longest_idle(game, table, self.now + PATIENCE)
        return next_idle and dict(table.idleness.since)[next_idle] + PATIENCE

    def enter(self, transfer: Transfer, table_id: int | None, tournament_id: int | None = None) -> None:
        """Moves a balance, with its row in the ledger."""
        player, coins, from_house = transfer.player, transfer.to_player, transfer.from_house
        if coins:
            account = self.accounts[player]
            self.accounts[player] = replace(account, revision=account.revision + 1, balance=account.balance + coins)
            self._changed_accounts.add(player)
        if coins or from_house:
            legs = (coins, from_house - coins, -from_house)
            row = (player, table_id, transfer.round_id, transfer.reason, *legs, self.time_of_day, tournament_id)
            self._entries.append(row)

    def _record(self, table: AnyTable, finished: Round[Any]) -> None:
        self.rounds.append((finished.id, table.id, self.time_of_day, finished.sealed_by, formats.write_round(finished)))
        game = installed_games()[table.game]
        for player, win in statistics.wins(finished.results).items():
            self._results.append(results.NewResult(table.id, player, finished.id, win))
            if table.tournament is None:
                counted = game.counters(table.options, finished.record, player)
                for name, amount in statistics.with_common(counted, win).items():
                    self._counts[player, table.game, name] += amount

    def _rank(self, game: str, result: Result) -> None:
        key = (result.seat.player, game)
        winnings, rounds = self._standings.get(key, (0, 0))
        self._standings[key] = (winnings + result.win, rounds + 1)

    def _reseat(self, before: AnyTable, table: AnyTable) -> None:
        """Keeps each account's list of its seats and of its stakes left behind in step with the table."""
        self._relisted.add(table.id)
        for player in {*before.involved, *table.involved}:
            account = self.accounts[player]
            seats = account.seats
            if not table.seat_of(player):
                seats = account.seats_without(table.game, table.id)
            elif not before.seat_of(player):
                seats = (account.seats_given if table.tournament else account.seats_with)(table.game, table.id)
                self._visits.add((player, table.id))
            left = {*account.left_tables, table.id} - ({table.id} if player not in table.departed else set())
            if seats != account.seats or left != set(account.left_tables):
                self.amend(player, seats=seats, left_tables=tuple(sorted(left)))
