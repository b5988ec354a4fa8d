"""The stateful property test that every game shares: moves, joins, leaves, time-outs, and the host and the admin."""

import copy
from collections import Counter
from functools import cache, partial
from typing import get_type_hints

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pydantic import TypeAdapter

from croupier.rules import hosts
from croupier.rules.engine import due_at
from croupier.rules.idleness import longest_idle
from croupier.rules.moves import Move
from croupier.rules.pauses import LONGEST_PAUSE
from croupier.rules.refusal import Refusal
from croupier.rules.simulator import Simulator
from croupier.rules.table import PATIENCE
from croupier.service.admin.removal import unseat
from croupier.storage import names
from croupier.wire.events import Event
from tests.rules.picture import Picture

PLAYERS = st.integers(1, 5)
SETTINGS = settings(
    max_examples=40, stateful_step_count=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


ON_PLAYER = [hosts.kick, partial(hosts.kick, ban=True), hosts.unban, hosts.hand_over, hosts.mute, hosts.unmute]
ON_TABLE = [
    hosts.pause,
    hosts.pause,
    hosts.resume,
    hosts.resume,
    hosts.new_code,
    partial(hosts.chat, player=1, username="player1", text="hi"),
]


@cache
def adapters(view_type):
    return TypeAdapter(view_type), TypeAdapter(get_type_hints(view_type).get("Events", list[Event]))


class TableMachine(RuleBasedStateMachine):
    """A game's subclass sets the attributes below, and overrides `moves_of` and `is_listed` if it needs to."""

    game = None
    options = st.just({})
    any_move = st.nothing()
    join_arguments = st.just({})
    picture = Picture
    """The game's reducer."""

    def moves_of(self, action):
        """The moves at the edges of one entry of `You.Actions`."""
        return [Move(action["Action"], coins) for coins in dict.fromkeys((action["Min"], action["Max"]))]

    def is_listed(self, move, actions):
        return any(
            action["Action"] == move.action and (move.coins is None or action["Min"] <= move.coins <= action["Max"])
            for action in actions
        )

    @initialize(data=st.data(), seed=st.integers(0, 10**6))
    def open(self, data, seed):
        self.sim = Simulator(self.game, seed, **data.draw(self.options), access="private" if seed % 2 else "public")
        self.ends_by_closing = seed % 3 != 0
        self.held_at = None
        self.sim.balances = {player: data.draw(st.sampled_from([1000, 1000, 150, 41, 3])) for player in range(1, 6)}
        self.total = sum(self.sim.balances.values())
        self.brought = dict(self.sim.balances)
        self.views, self.event_lists = adapters(self.game.view_type)
        self.pictures = {reader: self.picture(reader) for reader in (None, 1, 2)}
        for player in (1, 2, 3):
            self.join(data, player)

    def attempt(self, step):
        before = self.snapshot()
        try:
            step()
        except Refusal as refusal:
            assert refusal.code and refusal.sentence
            assert self.snapshot() == before
            return False
        return True

    def snapshot(self):
        return msgspec.json.encode((self.sim.table.state, self.sim.table.version, self.sim.balances))

    def trial(self):
        sim = copy.copy(self.sim)
        sim.rounds, sim.ranked, sim.retired, sim.told = sim.rounds[-1:], [], {}, []
        return sim

    def actions(self, player):
        return self.sim.view(player)["You"]["Actions"] if self.sim.table.seat_of(player) else []

    def play(self, sim, player, move):
        sim.run(lambda engine: engine.move(player, move))

    @rule(data=st.data(), player=PLAYERS)
    def join(self, data, player):
        if not self.sim.table.seat_of(player):
            arguments = data.draw(self.join_arguments)
            self.attempt(lambda: self.sim.sit(player, **arguments))

    @rule(player=PLAYERS)
    def leave(self, player):
        seated = self.sim.table.seat_of(player) is not None
        assert self.attempt(lambda: self.sim.leave(player)) == seated

    @rule(power=st.sampled_from(ON_PLAYER + ON_TABLE), player=PLAYERS)
    def host_acts(self, power, player):
        self.attempt(lambda: self.use(partial(power, player=player) if power in ON_PLAYER else power))

    @rule(player=PLAYERS, is_ban=st.sampled_from([False, False, True]))
    def admin_acts(self, player, is_ban):
        sim = self.sim
        if is_ban:
            sim.run(partial(unseat, player=player))
            assert not sim.table.seat_of(player)
            return
        old = f"player{player}"
        renamed = names.in_table(names.NewName(player, "Renamed", former=(old,)), sim.table)
        assert f'"{old}"' not in msgspec.json.encode((renamed.seats, renamed.state)).decode()
        assert names.in_table(names.NewName(player, old), renamed) == sim.table

    def use(self, power):
        """Cards in play stay as they are: in the same hands, with the same coins, and seen by the same people."""
        before, seen, rounds = self.sim.table, self.sim.view(), len(self.sim.rounds)
        self.sim.run(power)
        if self.game.mid_round(before.state):
            after, shares = self.sim.table, self.game.table_shares
            assert len(self.sim.rounds) == rounds and self.game.mid_round(after.state)
            for player in [each for each in before.involved if self.game.in_play(before.state, each)]:
                assert after.seat_of(player) == before.seat_of(player) and self.game.in_play(after.state, player)
                assert shares(after.state)[player] == shares(before.state)[player]
            cards = {each["Id"]: each.get("Cards") for each in seen["Players"]}
            assert all(each.get("Cards") == cards[each["Id"]] for each in self.sim.view()["Players"])

    @rule(seconds=st.sampled_from([1, 6, 16, 61, 901, LONGEST_PAUSE // 1000]))
    def wait(self, seconds):
        self.sim.wait(seconds)

    @rule(data=st.data(), count=st.integers(1, 6))
    def make_listed_moves(self, data, count):
        for _ in range(count):
            listed = [(seat.player, action) for seat in self.sim.table.seats for action in self.actions(seat.player)]
            if listed:
                player, action = data.draw(st.sampled_from(listed))
                self.play(self.sim, player, data.draw(st.sampled_from(self.moves_of(action))))

    @rule(data=st.data(), player=PLAYERS)
    def make_any_move(self, data, player):
        move = data.draw(self.any_move)
        listed, version = self.is_listed(move, self.actions(player)), self.sim.table.version
        self.attempt(lambda: self.play(self.sim, player, move))
        assert (self.sim.table.version > version) == listed

    @rule(player=PLAYERS)
    def every_listed_move_is_accepted_and_none_beyond(self, player):
        actions = self.actions(player)
        for move in (move for action in actions for move in self.moves_of(action)):
            nearby = [] if move.coins is None else [coins for coins in (move.coins - 1, move.coins + 1) if coins]
            for tried in (move, *(Move(move.action, **move.arguments | {"coins": coins}) for coins in nearby)):
                trial = self.trial()
                try:
                    self.play(trial, player, tried)
                except Refusal:
                    assert tried is not move and not self.is_listed(tried, actions)
                else:
                    assert trial.table.version > self.sim.table.version and self.is_listed(tried, actions)

    @invariant()
    def coins_are_conserved(self):
        sim = self.sim
        assert sim.on_table == self.game.coins(sim.table.state) >= 0
        assert sum(sim.balances.values()) + sim.on_table + sim.house == self.total
        assert min(sim.balances.values()) >= 0
        assert set(self.game.stakes(sim.table.state)) <= set(sim.table.involved)

    @invariant()
    def each_player_has_what_they_brought_and_won(self):
        held = Counter(self.sim.balances)
        held.update(self.game.table_shares(self.sim.table.state))
        for finished in self.sim.rounds:
            held.subtract({result.seat.player: result.win for result in finished.results})
        assert held == Counter(self.brought)

    @invariant()
    def every_person_has_an_idle_time_and_none_makes_room_early(self):
        table, now = self.sim.table, self.sim.now
        assert sorted(player for player, _ in table.idleness.since) == sorted(table.people)
        if idle := longest_idle(self.game, table, now):
            assert now >= PATIENCE and not self.game.in_play(table.state, idle)
            trial = self.trial()
            trial.leave(idle)
            assert trial.balances[idle] == self.sim.balances[idle] + self.game.table_shares(table.state).get(idle, 0)

    @invariant()
    def state_survives_storage(self):
        state = self.sim.table.state
        assert msgspec.json.decode(msgspec.json.encode(state), type=self.game.state_type) == state

    @invariant()
    def views_match_their_type(self):
        for viewer in (None, *(seat.player for seat in self.sim.table.seats[:2])):
            self.views.validate_json(msgspec.json.encode(self.sim.view(viewer)), strict=True, extra="forbid")

    @invariant()
    def events_alone_draw_the_table(self):
        sim = self.sim
        for reader, picture in self.pictures.items():
            if picture.seq < sim.table.seq:
                encoded = msgspec.json.encode(sim.events(reader, after=picture.seq))
                self.event_lists.validate_json(encoded, strict=True, extra="forbid")
                picture.read(msgspec.json.decode(encoded))
            picture.check(sim.view(reader if sim.table.seat_of(reader) else None))
        won = {each.id: {result.seat.player: result.win for result in each.results} for each in sim.rounds}
        assert self.pictures[None].results == won

    @invariant()
    def no_round_starts_in_a_pause(self):
        table = self.sim.table
        held_at = (table.hosting.paused_at, table.round_id) if table.people and not table.is_open else None
        if held_at and self.held_at and held_at[0] == self.held_at[0]:
            assert held_at == self.held_at
        self.held_at = held_at
        assert table.hosting.status != "Paused" or self.sim.now < table.hosting.paused_at + LONGEST_PAUSE

    @invariant()
    def no_clock_is_overdue(self):
        due = due_at(self.game, self.sim.table)
        assert due is None or due > self.sim.now

    def teardown(self):
        """Once all have left, or the table is closed and nobody moves, every coin is back and every round verifies."""
        if not hasattr(self, "sim"):
            return
        if self.ends_by_closing:
            self.use(hosts.close)
            for _ in range(50):
                self.sim.wait(PATIENCE / 1000 if self.sim.table.seats else 0)
        else:
            while self.sim.table.seats:
                self.sim.leave(self.sim.table.seats[0].player)
            self.sim.run(hosts.resume)
        assert self.sim.table.involved == []
        self.events_alone_draw_the_table()
        assert self.sim.on_table == 0
        assert due_at(self.game, self.sim.table) is None
        for finished in self.sim.rounds:
            assert (
                msgspec.json.decode(msgspec.json.encode(finished.record), type=self.game.record_type) == finished.record
            )
            assert self.game.verify(msgspec.json.decode(msgspec.json.encode(self.sim.round_view(finished))))
