"""Whole tournaments of seeded random steps, with the rules that must hold checked after each."""

from collections import Counter
from itertools import groupby, product
from random import Random

import pytest

from croupier.rules import hosts
from croupier.rules.engine import TableEngine
from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.variants import VARIANTS
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal
from croupier.rules.tournament_tables import report_due
from croupier.rules.tournaments.director import Director
from tests.rules.tournaments.kit import Field, open_moves, players

SIZES = (2, 3, 4, 5, 7, 10, 13, 19, 27, 41, 60)
MOST_STEPS = 20_000
MUST_HAPPEN = (
    *("Finished", "Cancelled", "cancelled while open", "cancelled in a hand", "cancelled after a prize"),
    *("withdrawal", "refusal", "absence", "return", "everyone absent", "Paused", "Resumed", "Level", "Held"),
    *("break", "two breaks at once", "balancing", "balancing put off", "lone player"),
    *("hand for hand", "hand for hand in a pause", "hand for hand with a lone player"),
    *("tie", "tie for a prize", "fewer entrants than prizes"),
)


def structure(rng, variant, size):
    blind_by = rng.choice(["bigBlind"] * 3 + ["button"])
    prizes = rng.choice(["", "", "100", "70,30", "50,30,20", "33.34,33.33,33.33", "40,25,15,10,6,4"])
    return {
        "variant": variant,
        "limit": rng.choice(["no", "no", "pot", "fixed"]),
        "entrants": max(size + rng.choice([0, 0, 3]), prizes.count(",") + 1),
        "seats": rng.choice([2, 3, 4, 6, 9, 10]),
        "buyIn": rng.choice([0, 1, 7, 100, 101]),
        "chips": rng.choice([9, 40, 150]),
        "blinds": rng.choice(["", "4,6,10", "5,5,25"]),
        "prizes": prizes,
        "blindBy": blind_by,
        "ante": rng.choice([0, 0, 1, 3]),
        "anteBy": rng.choice(["all", blind_by.replace("button", "all")]),
        "levelSeconds": rng.choice([5, 20]),
        "autoDealSeconds": rng.choice([0, 1, 1, 3]),
        "turnSeconds": rng.choice([0, 5, 5]),
    }


class Machine:
    def __init__(self, variant, size, seed):
        self.rng, self.size, self.seen = Random(f"{variant}/{size}/{seed}"), size, Counter()
        self.field = Field(seed=self.rng.random(), **structure(self.rng, variant, size))
        self.cancels_at = self.rng.choice([None] * 5 + [2, self.rng.randint(2, size)])
        self.empties_at = self.rng.choice([None] * 4 + [self.rng.randint(2, 4)])

    def play(self):
        field = self.field
        self.fill()
        steps = {self.move: 60, self.wait: 15, self.catch_up: 8, self.come_or_go: 4, self.pause: 1, self.resume: 4}
        for _ in range(MOST_STEPS):
            self.check_step()
            if field.tournament.is_over:
                return self.check_end()
            remaining = len(field.tournament.remaining)
            if remaining <= (self.cancels_at or 0) and self.rng.random() < 0.2:
                self.cancel()
            elif remaining <= (self.empties_at or 0):
                self.play_without_people()
            else:
                self.rng.choices(list(steps), steps.values())[0]()
        raise AssertionError("it never ends")

    def fill(self):
        field, rng = self.field, self.rng
        while field.state.status == "Open" and len(field.state.entries) < self.size:
            player, buy_in = rng.randint(1, 2 * self.size), field.tournament.options.buy_in
            try:
                if rng.random() < 0.2:
                    field.direct(Director.withdraw, player)
                    self.seen["withdrawal"] += 1
                else:
                    field.direct(
                        Director.enter, player, buy_in - (rng.random() < 0.1), None if player % 7 else "caller"
                    )
            except Refusal:
                self.seen["refusal"] += 1
            assert {player: -coins for player, coins in field.paid.items() if coins} == {
                player: buy_in for player in field.tournament.remaining if buy_in
            }
        if field.state.status == "Open" and rng.random() < 0.1:
            field.run_next_clock()
            field.catch_up()
            self.seen["cancelled while open"] += field.state.status == "Cancelled"
        elif field.state.status == "Open":
            field.direct(Director.start)

    def move(self):
        field, table = self.field, self.rng.choice(self.field.tables)
        field.now += 100
        if turn := POKER.turn(table):
            action = self.rng.choice(["allIn", "allIn", "call", "call", "fold"])
            field.at(table, TableEngine.move, turn[0], Move(action if action in open_moves(table, turn[0]) else "call"))
        elif table.may_deal and len(table.seats) > 1:
            field.deal(table)

    def wait(self):
        if self.field.run_next_clock():
            self.catch_up()

    def come_or_go(self):
        table, away = self.rng.choice(self.field.tables), self.rng.random() < 0.5
        if table.people:
            after = self.field.at(table, TableEngine.set_away, self.rng.choice(table.people), away)
            self.seen["absence" if away else "return"] += after.state != table.state

    def play_without_people(self):
        """From here on only the clocks can end it."""
        for table in self.field.tables:
            for player in table.people:
                self.field.at(table, TableEngine.leave, player)
        self.seen["everyone absent"] += all(table.people == players(table) for table in self.field.tables)
        self.wait()

    def pause(self):
        self.field.at(self.rng.choice(self.field.tables), hosts.pause)

    def resume(self):
        self.field.at(self.rng.choice(self.field.tables), hosts.resume)

    def cancel(self):
        self.catch_up()
        if not self.field.tournament.is_over:
            self.seen["cancelled in a hand"] += any(table.state.live_hand for table in self.field.tables)
            self.seen["cancelled after a prize"] += any(entry.prize for entry in self.field.state.entries)
            self.field.direct(Director.cancel)

    def catch_up(self):
        field, seen = self.field, self.seen
        before = field.tables
        events = field.catch_up()
        if field.tournament.is_over:
            return
        moved = [event.player for event in events if event.type == "TableChanged"]
        assert len(moved) == len(set(moved))
        assert not any(set(moved) & set(players(table)) for table in before if table.state.live_hand)
        breaks, hand_for_hand = len(before) - len(field.tables), field.state.hand_for_hand
        seen.update({"break": breaks, "two breaks at once": breaks > 1, "balancing": bool(moved and not breaks)})
        seen.update({"lone player": field.sizes[0] == 1, "hand for hand": hand_for_hand})
        seen["hand for hand with a lone player"] += hand_for_hand and field.sizes[0] == 1
        seen["hand for hand in a pause"] += hand_for_hand and field.state.paused_at is not None
        assert all(report_due(table) is None for table in field.tables)
        assert {table.is_open for table in field.tables} == {field.state.paused_at is None}
        assert any(len(table.seats) > 1 and not table.tournament.held for table in field.tables)
        for table in field.tables:
            assert table.state.live_hand or table.options.big_blind == field.tournament.blinds.big

    def check_step(self):
        field, tournament = self.field, self.field.tournament
        seated = [player for table in field.all_tables.values() for player in players(table)]
        assert sorted(seated) == sorted(tournament.remaining)
        if tournament.is_over:
            return
        assert sum(POKER.coins(table.state) for table in field.tables) == tournament.all_chips
        assert field.sizes[0] > 0
        is_spare = (len(field.tables) - 1) * tournament.options.seats >= len(seated)
        for table in field.tables:
            if is_spare or len(table.seats) > field.sizes[0] + 1:
                # Only a hand may put a move off, and the table then deals no other.
                link = table.tournament
                assert link.stops and (table.state.live_hand or link.report_at is not None or self.is_waiting(table))
                self.seen["balancing put off"] += 1

    def is_waiting(self, table):
        return self.field.state.hand_for_hand and table.tournament.held

    def check_end(self):
        field, tournament, entries = self.field, self.field.tournament, self.field.state.entries
        assert all(table.hosting.status == "Closed" for table in field.all_tables.values())
        assert sum(entry.prize + entry.refund for entry in entries) == tournament.pool
        for entry in entries:
            assert entry.prize >= 0 and entry.refund >= 0
            assert field.paid[entry.player] == entry.prize + entry.refund - tournament.options.buy_in
        assert field.paid.total() == 0
        if field.state.status == "Finished":
            self.check_places(sorted(entries, key=lambda entry: entry.place))
        return self.seen + Counter([field.state.status, *{event.type for event in field.events}])

    def check_places(self, entries):
        tournament, above = self.field.tournament, 0
        assert entries[1].place == 2
        self.seen["fewer entrants than prizes"] += len(entries) < len(tournament.per_cents)
        for place, group in groupby(entries, lambda entry: entry.place):
            shares = [entry.prize for entry in group]
            assert place == above + 1
            assert sum(shares) == sum(tournament.prizes[above : above + len(shares)])
            assert max(shares) - min(shares) <= 1
            self.seen.update({"tie": len(shares) > 1, "tie for a prize": len(shares) > 1 and any(shares)})
            above += len(shares)


@pytest.mark.slow
def test_every_tournament_keeps_its_chips_and_its_balance_and_pays_out_its_pool():
    seen = Counter()
    for variant, size in product(VARIANTS, SIZES):
        for seed in range(max(2, min(60 // size, 8))):
            seen += Machine(variant, size, seed).play()
    assert [each for each in MUST_HAPPEN if not seen[each]] == []
