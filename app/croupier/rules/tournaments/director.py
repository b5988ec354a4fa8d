"""Runs a tournament and all its tables, as `TableEngine` runs one table."""

from collections.abc import Iterable
from typing import Any, Protocol

from msgspec.structs import replace

from croupier.rules import members
from croupier.rules.engine import Environment, TableEngine, open_table
from croupier.rules.fairness import Stream, shuffled
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import PokerTable, Stack
from croupier.rules.money import Transfer, release
from croupier.rules.table import Hosting, Seat, TournamentLink
from croupier.rules.tournaments import balancing, entering, places, prizes
from croupier.rules.tournaments.state import Entry, Tournament, TournamentState
from croupier.rules.tournaments.tables import TournamentTable

# The Poker TDA halts play at a table that is so many players short.
_TOO_SHORT = 3


class TournamentEnvironment(Environment, Protocol):
    now: Millis
    time_of_day: int

    def username(self, player: PlayerId) -> str: ...

    def table_id(self, game: str, name: str, creator: PlayerId, options: PokerOptions) -> int: ...


class Director:
    """Gathers the steps of one command. Each public method refuses before it changes anything."""

    def __init__(
        self, tournament: Tournament, tables: Iterable[PokerTable], environment: TournamentEnvironment
    ) -> None:
        self.tournament = tournament
        self.transfers: list[Transfer] = []
        """Between balances and the prize pool."""
        self.engines: list[TableEngine] = []
        """One for each table, changed or not. Their transfers are of chips, and stay out of the ledger."""
        self._environment = environment
        self._now = environment.now
        self._tables = [self._run(table) for table in tables]

    @property
    def _state(self) -> TournamentState:
        return self.tournament.state

    def enter(self, player: PlayerId, balance: int, bot_style: str | None = None) -> None:
        self.tournament, transfers = entering.enter(self.tournament, Entry(player, bot_style), balance)
        self.transfers += transfers
        if self._state.status == "Open" and len(self._state.entries) == self.tournament.options.entrants:
            self.start()

    def withdraw(self, player: PlayerId) -> None:
        self.tournament, transfers = entering.withdraw(self.tournament, player)
        self.transfers += transfers

    def start(self) -> None:
        entering.require_startable(self.tournament)
        options, rng = self.tournament.options, self._chance()
        drawn = shuffled(self._state.entries, rng)
        count = balancing.tables_needed(len(drawn), options.seats)
        self._change(status="Running", level_ends_at=self._level_end(1, self._now))
        for index in range(count):
            table = self._open(index + 1)
            for entry, number in zip(drawn[index::count], shuffled(table.table.free_seats, rng), strict=False):
                seat = Seat(number, entry.player, self._environment.username(entry.player), entry.bot_style)
                table.sit(seat, Stack(entry.player, options.chips))
            self._tables.append(table)
        self._go_on()

    def cancel(self) -> None:
        if self._state.status == "Cancelled":
            return
        entering.require_unfinished(self.tournament)
        entries = self._state.entries
        refunds = prizes.refunds(self.tournament.pool, [entry.prize for entry in entries])
        self._change(entries=tuple(replace(each, refund=back) for each, back in zip(entries, refunds, strict=True)))
        self.transfers += [release(entry.player, entry.refund, None) for entry in self._state.entries]
        self._end("Cancelled")

    def catch_up(self) -> None:
        """Runs the clocks that are due, and takes in what the tables have to report."""
        if self._state.status == "Open" and self._environment.time_of_day >= self._state.starts_by:
            is_on = self.tournament.options.start_at is not None and len(self._state.entries) > 1
            (self.start if is_on else self.cancel)()
        if self._state.status != "Running":
            return
        self._follow_pause()
        while (ends_at := self.tournament.next_level_at) is not None and ends_at <= self._now:
            self._change(level=self._state.level + 1, level_ends_at=self._level_end(self._state.level + 1, ends_at))
        if self._state.hand_for_hand and not all(table.has_stopped for table in self._tables):
            for table in self._tables:
                table.set_level(self._state.level, self.tournament.blinds)
                table.instruct(may_deal=not table.link.held, stops=True)
            return
        self._place_busted()
        if len(remaining := self.tournament.remaining) == 1:
            self._place([table for table in self._tables if len(table)], {remaining[0]: 0})
            self._end("Finished")
            return
        self._tables = balancing.balance(self._tables, self._chance())
        self._go_on()

    def _go_on(self) -> None:
        """Tells each table its level, whether it may deal, and whether to stop after its next hand."""
        tournament, tables = self.tournament, self._tables
        level, blinds = self._state.level, tournament.blinds
        hand_for_hand = len(tables) > 1 and len(tournament.remaining) == len(tournament.prizes) + 1
        self._change(tables=tuple(table.table.id for table in tables), hand_for_hand=hand_for_hand)
        all_stop = hand_for_hand or balancing.spare_tables(tables) > 0
        fewest, most = min(map(len, tables)), max(map(len, tables))
        for table in tables:
            table.set_level(level, blinds)
            stops = all_stop or len(table) > fewest + 1 or table.link.level != level
            table.instruct(may_deal=most - len(table) < _TOO_SHORT, stops=stops)

    def _follow_pause(self) -> None:
        """A pause at one table is a pause of all and of the level, or a host could stall their own into the prizes."""
        paused_at, ends_at = self._state.paused_at, self._state.level_ends_at
        if all(table.table.is_open == (paused_at is None) for table in self._tables):
            return
        if paused_at is None:
            self._change(paused_at=min(each.table.hosting.paused_at for each in self._tables if not each.table.is_open))
        else:
            self._change(paused_at=None, level_ends_at=ends_at and ends_at + self._now - paused_at)
        for table in self._tables:
            table.set_paused(paused_at is None)

    def _place_busted(self) -> None:
        """Hand for hand, the hands of all tables count as one. Otherwise the one that ended first is placed first."""
        held = sorted([table for table in self._tables if table.link.held], key=lambda table: table.link.report_at or 0)
        for tables in [held] if self._state.hand_for_hand else [[table] for table in held]:
            if busted := {player: chips for table in tables for player, chips in table.busted().items()}:
                self._place(tables, busted)

    def _place(self, tables: list[TournamentTable], brought: dict[PlayerId, int]) -> None:
        entries = {entry.player: entry for entry in self._state.entries}
        for player, place, prize in places.of_one_hand(brought, len(self.tournament.remaining), self.tournament.prizes):
            entries[player] = replace(entries[player], place=place, prize=prize)
            self.transfers.append(release(player, prize, None, "Prize"))
            table = next(table for table in tables if table.table.seat_of(player))
            table.send_off(player, "Broke" if place > 1 else "Closed", "Placed", Place=place, Prize=prize)
        self._change(entries=tuple(entries.values()))

    def _end(self, status: str) -> None:
        for table in self._tables:
            table.close()
        self._tables = []
        self._change(status=status, tables=(), paused_at=None, hand_for_hand=False)

    def _open(self, number: int) -> TournamentTable:
        tournament, code = self.tournament, self._state.code
        name, host, options = f"{tournament.name}, table {number}", tournament.host, tournament.options.at_tables
        table_id = self._environment.table_id(POKER.name, name, host, options)
        people = [entry.player for entry in self._state.entries if code and entry.bot_style is None]
        hosting = Hosting(code=code, members=tuple(people[: members.MAX_MEMBERS]))
        table = open_table(POKER, table_id, name, host, options, self._environment)
        return self._run(replace(table, hosting=hosting, tournament=TournamentLink(tournament.id)))

    def _run(self, table: PokerTable) -> TournamentTable:
        self.engines.append(TableEngine(POKER, table, self._now, dict.fromkeys(table.involved, 0), self._environment))
        return TournamentTable(self.engines[-1])

    def _level_end(self, level: int, began: Millis) -> Millis | None:
        return began + self.tournament.options.level_seconds * 1000 if level < len(self.tournament.big_blinds) else None

    def _chance(self) -> Stream:
        seed, tournament = self._environment.seed, self.tournament
        key = self._environment.secret() if seed is None else f"{seed}/{tournament.id}/{len(tournament.remaining)}"
        return Stream(key, "seats")

    def _change(self, **changes: Any) -> None:
        self.tournament = replace(self.tournament, state=replace(self._state, **changes))
