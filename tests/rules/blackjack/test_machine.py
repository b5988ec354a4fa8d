import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule
from msgspec.structs import replace

from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.moves import Move
from tests.rules.blackjack.picture import BlackjackPicture
from tests.rules.machine import PLAYERS, SETTINGS, TableMachine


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
            "peek": st.sampled_from([True, False]),
            "doubleOn": st.sampled_from(["any", "9-11", "10-11"]),
            "doubleAfterSplit": st.booleans(),
            "minBet": st.sampled_from([1, 5]),
            "maxBet": st.sampled_from([25, 1_000_000]),
            "betSeconds": st.sampled_from([15, 0]),
            "turnSeconds": st.sampled_from([60, 0]),
            "penetration": st.sampled_from([0, 0.85]),
        }
    )
    any_move = st.builds(Move, st.just("bet"), st.integers(1, 200)) | st.builds(
        Move, st.sampled_from(["hit", "stand", "double", "split", "insurance", "noInsurance", "surrender"])
    )

    @rule(data=st.data())
    def make_any_move(self, data):
        """Before a peek, moves that are not listed may decline insurance or end a hand, but none draws a card."""
        play, player = self.sim.table.state.play, data.draw(PLAYERS)
        if not (play and play.peek_due):
            return super().make_any_move(data, player)
        move = data.draw(self.any_move)
        listed = self.is_listed(move, self.actions(player))
        assert self.attempt(lambda: self.play(self.sim, player, move)) or not listed
        after = self.sim.table.state.play
        assert after is None or not after.peek_due or after.cards == play.cards
        return None

    @precondition(lambda self: self.sim.table.options.peek)
    @rule()
    def deal_to_an_ace(self):
        """Chance alone would seldom keep a table waiting for answers."""
        for _ in range(30):
            for seat in self.sim.table.seats:
                open_moves = {each["Action"]: each["Min"] for each in self.actions(seat.player)}
                if "noInsurance" in open_moves:
                    return
                if action := next((each for each in ("bet", "stand") if each in open_moves), None):
                    self.sim.move(seat.player, action, open_moves[action])

    @invariant()
    def nothing_depends_on_a_hole_card_that_the_dealer_has_not_seen(self):
        table, play = self.sim.table, self.sim.table.state.play
        if play is None or (table.options.peek and not play.peek_due):
            return
        for hole in ("Ks", "As", "5s"):
            other = self.trial()
            other.table = replace(table, state=replace(table.state, play=replace(play, dealer=play.dealer[:2] + hole)))
            for viewer in (None, *(seat.player for seat in table.seats[:2])):
                assert other.view(viewer) == self.sim.view(viewer)

    @invariant()
    def a_table_without_a_peek_shows_no_word_of_one(self):
        if not self.sim.table.options.peek:
            shown = str([self.sim.events(after=max(self.sim.table.seq - 30, 0)), self.actions(1)])
            assert not [word for word in ("noInsurance", "InsuranceOffered", "Peek") if word in shown]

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
