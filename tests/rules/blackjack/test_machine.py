import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant

from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.moves import Move
from tests.rules.blackjack.picture import BlackjackPicture
from tests.rules.machine import SETTINGS, TableMachine


class BlackjackMachine(TableMachine):
    game = BLACKJACK
    picture = BlackjackPicture
    options = st.fixed_dictionaries(
        {
            "seats": st.sampled_from([5, 3, 1]),
            "decks": st.sampled_from([1, 6]),
            "hitSoft17": st.booleans(),
            "payout": st.sampled_from(["3:2", "6:5"]),
            "surrender": st.booleans(),
            "resplitAces": st.booleans(),
            "minBet": st.sampled_from([1, 5]),
            "maxBet": st.sampled_from([25, 1_000_000]),
            "betSeconds": st.sampled_from([15, 0]),
            "turnSeconds": st.sampled_from([60, 0]),
            "penetration": st.sampled_from([0, 0.85]),
        }
    )
    any_move = st.builds(Move, st.just("bet"), st.integers(1, 200)) | st.builds(
        Move, st.sampled_from(["hit", "stand", "double", "split", "insurance", "surrender"])
    )

    @invariant()
    def round_in_play_waits_for_a_seated_player_and_shows_no_result(self):
        view = self.sim.view()
        if view["Phase"] == "Playing":
            assert len(view["Dealer"]["Cards"]) == 1
            assert any(player["ActiveHand"] is not None for player in view["Players"])
            assert all(hand["Outcome"] is None for player in view["Players"] for hand in player["Hands"])

    @invariant()
    def events_alone_draw_the_table(self):
        super().events_alone_draw_the_table()
        gained = self.pictures[None].gained
        assert {player: coins + gained[player] for player, coins in self.brought.items()} == self.sim.balances

    @invariant()
    def results_are_what_the_house_paid(self):
        assert sum(result.win for finished in self.sim.rounds for result in finished.results) == -self.sim.house


TestBlackjack = pytest.mark.slow(BlackjackMachine.TestCase)
TestBlackjack.settings = SETTINGS
