import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from croupier.rules.games.poker.game import POKER
from croupier.rules.moves import Move
from tests.rules.machine import SETTINGS, TableMachine
from tests.rules.poker.kit import random_play
from tests.rules.poker.picture import PokerPicture

PLAIN = ["deal", "check", "call", "allIn", "fold", "sitOut", "sitIn", "hit"]
SAME_MOVE = {"bet": ("bet", "raise"), "raise": ("bet", "raise"), "call": ("call", "check")}


class PokerMachine(TableMachine):
    game = POKER
    picture = PokerPicture
    options = st.fixed_dictionaries(
        {
            "seats": st.sampled_from([4, 9, 2]),
            "smallBlind": st.sampled_from([5, 1]),
            "ante": st.sampled_from([0, 2]),
            "minBuyIn": st.sampled_from([1, 20]),
            "autoDealSeconds": st.sampled_from([0, 5]),
            "turnSeconds": st.sampled_from([60, 0]),
        }
    )
    join_arguments = st.fixed_dictionaries({"buy_in": st.none() | st.integers(1, 160)})
    any_move = st.builds(Move, st.sampled_from(PLAIN)) | st.builds(
        Move, st.sampled_from(["bet", "raise", "topUp"]), st.integers(1, 220)
    )

    def is_listed(self, move, actions):
        listed = super().is_listed
        return any(listed(Move(name, move.coins), actions) for name in SAME_MOVE.get(move.action, [move.action]))

    @rule(rng=st.randoms(use_true_random=True), count=st.integers(1, 8))
    def play_on(self, rng, count):
        for _ in range(count):
            if player := self.sim.view()["ToAct"]:
                limits = {action["Action"]: (action["Min"], action["Max"]) for action in self.actions(player)}
                self.sim.move(player, *random_play(limits, rng))
            elif dealers := [player for player in range(1, 6) if self.is_listed(Move("deal"), self.actions(player))]:
                self.sim.move(dealers[0], "deal")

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
        posters = [entry["PlayerId"] for entry in self.sim.view()["Log"] if entry["Action"].endswith("Blind")]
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


TestPokerMachine = pytest.mark.slow(PokerMachine.TestCase)
TestPokerMachine.settings = SETTINGS
