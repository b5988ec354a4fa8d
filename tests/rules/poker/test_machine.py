import random
from collections import Counter

import hypothesis
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from croupier.rules.games.poker.game import POKER
from croupier.rules.moves import Move
from tests.rules.machine import SETTINGS, TableMachine
from tests.rules.poker.kit import FEATURES, features, random_options, random_play
from tests.rules.poker.picture import PokerPicture

TABLES = 10
# The tables that follow from it have each rule at least twice.
FIRST_SEED = 288
PLAIN = ["deal", "check", "call", "allIn", "fold", "sitOut", "sitIn", "show", "hit"]
SAME_MOVE = {"bet": ("bet", "raise"), "raise": ("bet", "raise"), "call": ("call", "check")}


def any_options(number):
    """The first two tables have the released rules."""
    rng = random.Random(FIRST_SEED + number)
    rules = random_options(rng) | {"rejoinSeconds": rng.choice([0, 100])}
    if number < 2:
        rules = {"smallBlind": [5, 1][number], "ante": [0, 2][number]}
    return rules | {
        "seats": rng.choice([4, 10] if rules.get("straddle") else [4, 10, 2]),
        "minBuyIn": rng.choice([1, 20]),
        "autoDealSeconds": rng.choice([0, 5]),
        "turnSeconds": 60 if rules.get("timeBankSeconds") else rng.choice([60, 0]),
    }


class PokerMachine(TableMachine):
    game = POKER
    picture = PokerPicture
    join_arguments = st.fixed_dictionaries({"buy_in": st.none() | st.integers(1, 160)})
    any_move = st.builds(Move, st.sampled_from(PLAIN)) | st.builds(
        Move, st.sampled_from(["bet", "raise", "topUp"]), st.integers(1, 220)
    )

    def is_listed(self, move, actions):
        listed = super().is_listed
        return any(listed(Move(name, move.coins), actions) for name in SAME_MOVE.get(move.action, [move.action]))

    @initialize(data=st.data(), seed=st.integers(0, 10**6))
    def open(self, data, seed):
        """Half of the runs start a few hands in, since many would otherwise end before their first showdown."""
        super().open(data=data, seed=seed)
        self.play_on(rng=random.Random(seed), count=0 if seed % 2 else 40)

    @rule(rng=st.randoms(use_true_random=True), count=st.integers(1, 8))
    def play_on(self, rng, count):
        for _ in range(count):
            if player := self.sim.view()["ToAct"]:
                limits = {action["Action"]: (action["Min"], action["Max"]) for action in self.actions(player)}
                self.sim.move(player, *random_play(limits, rng))
            elif dealers := [player for player in range(1, 6) if self.is_listed(Move("deal"), self.actions(player))]:
                self.sim.move(dealers[0], "deal")

    @rule(shows=st.booleans())
    def call_down(self, shows):
        while player := self.sim.view()["ToAct"]:
            self.sim.move(player, "call")
        for player in range(1, 6):
            if shows and self.is_listed(Move("show"), self.actions(player)):
                self.sim.move(player, "show")
                return

    @invariant()
    def the_view_accounts_for_every_chip(self):
        view = self.sim.view()
        stacks = [player["Stack"] for player in view["Players"]]
        assert min(stacks, default=0) >= 0
        assert sum(stacks) + (0 if view["Finished"] else view["Pot"]) == self.sim.on_table

    @invariant()
    def a_hand_in_play_waits_on_a_seated_player_with_a_choice_and_a_clock(self):
        view = self.sim.view()
        if view["Phase"] != "Waiting":
            assert view["Deadline"]
            assert {action["Action"] for action in self.actions(view["ToAct"])} & {"check", "call"}

    @invariant()
    def nobody_posts_two_blinds_in_a_hand(self):
        blinds = ("smallBlind", "bigBlind", "straddle")
        posters = [entry["PlayerId"] for entry in self.sim.view()["Log"] if entry["Action"] in blinds]
        assert len(posters) == len(set(posters))

    @invariant()
    def each_hand_sums_to_nothing(self):
        assert all(sum(result.win for result in finished.results) == 0 for finished in self.sim.rounds)
        assert self.sim.house == 0

    def teardown(self):
        """Every hand ends by its clocks alone."""
        if hasattr(self, "sim") and self.sim.view()["ToAct"]:
            ended = len(self.sim.rounds)
            for _ in range(4 * 5):
                if len(self.sim.rounds) == ended:
                    self.sim.wait(900)
            assert len(self.sim.rounds) > ended
        super().teardown()


@pytest.mark.slow
def test_the_invariants_hold_under_any_rules():
    """Hypothesis would draw few different options, so each table's are drawn here."""
    seen = Counter()

    class Counted(PokerMachine):
        def teardown(self):
            super().teardown()
            for finished in self.sim.rounds if hasattr(self, "sim") else ():
                seen.update(features(self.sim.round_view(finished)))

    few = hypothesis.settings(SETTINGS, max_examples=5)
    for number in range(TABLES):
        Counted.options = st.just(any_options(number))
        run_state_machine_as_test(hypothesis.seed(number)(Counted), settings=few)
    assert seen.keys() == FEATURES
