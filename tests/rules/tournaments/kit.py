"""A tournament in memory, with seeded chance and a clock that is moved by hand."""

import hashlib
from collections import Counter
from itertools import count

from croupier.rules.engine import TableEngine, due_at
from croupier.rules.games.poker import button, moves
from croupier.rules.games.poker.game import POKER
from croupier.rules.moves import Move
from croupier.rules.tournament_tables import report_due
from croupier.rules.tournaments import entering
from croupier.rules.tournaments.director import Director
from croupier.rules.tournaments.options import TournamentOptions
from croupier.rules.tournaments.state import Tournament


class Field:
    """Players 1 to `people` enter. As on a server, tables play by themselves until `catch_up` takes their reports."""

    bot_delay = 1
    seed = None

    def __init__(self, people=0, seed=0, **options):
        self.now, self._secret, self._ids = 0, str(seed), count(1)
        self.all_tables, self.events, self.paid = {}, [], Counter()
        usual = {"entrants": people, "autoDealSeconds": 0, "turnSeconds": 0, "levelSeconds": 3600}
        options = TournamentOptions.model_validate(usual | options)
        self.tournament = Tournament(1, "Friday", 1, options, entering.first_state(options, 0, self.secret()))
        for player in range(1, people + 1):
            self.direct(Director.enter, player, options.buy_in)

    @property
    def time_of_day(self):
        return self.now

    def secret(self):
        self._secret = hashlib.sha256(self._secret.encode()).hexdigest()
        return self._secret

    def round_id(self):
        return next(self._ids)

    def table_id(self, *_):
        return next(self._ids)

    def username(self, player):
        return f"player{player}"

    @property
    def state(self):
        return self.tournament.state

    @property
    def tables(self):
        return [self.all_tables[table] for table in self.state.tables]

    @property
    def sizes(self):
        return sorted(len(table.seats) for table in self.tables)

    def table_of(self, player):
        return next(table for table in self.tables if table.seat_of(player))

    def result(self, player):
        entry = self.tournament.entry_of(player)
        return entry.place, entry.prize

    def direct(self, step, *arguments):
        """Gives the events at all tables."""
        director, told = Director(self.tournament, self.tables, self), len(self.events)
        step(director, *arguments)
        self.tournament = director.tournament
        for engine in director.engines:
            self._keep(engine)
        for transfer in director.transfers:
            self.paid[transfer.player] += transfer.to_player
        return self.events[told:]

    def catch_up(self):
        return self.direct(Director.catch_up)

    def at(self, table, step, *arguments):
        table = self.all_tables[table.id]
        engine = TableEngine(POKER, table, self.now, dict.fromkeys(table.involved, 0), self)
        step(engine, *arguments)
        self._keep(engine)
        assert not engine.bot_faults and not engine.ranked
        return engine.table

    def _keep(self, engine):
        self.all_tables[engine.table.id] = engine.table
        self.events += engine.events

    def director_due(self):
        if self.state.status == "Open":
            return self.state.starts_by
        return _soonest([self.tournament.next_level_at, *map(report_due, self.tables)])

    def run_next_clock(self):
        due = _soonest([self.director_due(), *(due_at(POKER, table) for table in self.tables)])
        assert due is not None, "nothing will ever happen again"
        self.now = max(self.now, due)
        for table in self.tables:
            if (at := due_at(POKER, table)) is not None and at <= self.now:
                self.at(table, TableEngine.run_clocks)
        return (at := self.director_due()) is not None and at <= self.now

    def deal(self, table):
        return self.at(table, TableEngine.move, table.seats[0].player, Move("deal"))

    def fold_out(self, table):
        """Ends the hand in play, or a new one, with nobody bust."""
        self._play(table, ())

    def showdown(self, winner, *losers):
        """One hand of hold'em, in which these go all-in and the rest fold."""
        table = self.table_of(winner)
        numbers, last = tuple(seat.number for seat in table.seats), table.state.hand
        at = button.positions(table.options, last and last.positions, numbers[0], numbers).button
        order = sorted(table.seats, key=lambda seat: button.steps(at, seat.number))
        spare = iter(rank + suit for rank in "23456" for suit in "cdhs")
        holes = [("As", "Ah") if seat.player == winner else (next(spare), next(spare)) for seat in order]
        cards = [*(hole[lap] for lap in (0, 1) for hole in holes), "Ad", "Ac", "Kd", "Qc", "9h"]
        self._play(self.at(table, TableEngine.script, POKER.script.key, cards), (winner, *losers))

    def _play(self, table, all_in):
        table = self.all_tables[table.id]
        table = table if table.state.live_hand else self.deal(table)
        while turn := POKER.turn(table):
            stay = "allIn" if "allIn" in open_moves(table, turn[0]) else "call"
            table = self.at(table, TableEngine.move, turn[0], Move(stay if turn[0] in all_in else "fold"))


def open_moves(table, player):
    return [action["Action"] for action in moves.listed(table, player, 0)]


def players(table):
    return [seat.player for seat in table.seats]


def _soonest(times):
    return min((at for at in times if at is not None), default=None)
