import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.craps.kinds import KINDS
from croupier.rules.moves import Move
from tests.rules.craps.picture import CrapsPicture
from tests.rules.machine import PLAYERS, SETTINGS, TableMachine
from tests.rules.offers import listed

ANY_BET = st.builds(
    Move,
    st.just("bet"),
    st.sampled_from([1, 2, 3, 5, 10, 30, 41, 151, 1001]),
    on=st.sampled_from(list(KINDS)),
    number=st.sampled_from([None, None, None, 4, 5, 6, 10, 7, 0, 25, 52, 66, 17]),
    working=st.sampled_from([None, True, False]),
)


class CrapsMachine(TableMachine):
    game = CRAPS
    picture = CrapsPicture
    options = st.fixed_dictionaries(
        {
            "seats": st.sampled_from([4, 2, 1, 20]),
            "minBet": st.sampled_from([1, 1, 5]),
            "maxBet": st.sampled_from([20, 5, 1_000_000]),
            "odds": st.sampled_from(["3-4-5", 1, 100]),
            "fieldTwelve": st.sampled_from([2, 3]),
            "betSeconds": st.sampled_from([0, 5]),
            "turnSeconds": st.sampled_from([60, 0, 2]),
        }
    )
    any_move = st.one_of(
        ANY_BET,
        st.builds(Move, st.just("remove"), betid=st.integers(0, 12)),
        st.builds(Move, st.just("passDice"), to=st.none() | PLAYERS),
        st.just(Move("roll")),
    )

    def moves_of(self, action):
        if action["Action"] != "bet":
            return [listed(action, None, None)]
        numbers = action["Numbers"] or [None]
        return [listed(action, coins, n) for coins in {action["Min"], action["Max"]} for n in numbers]

    def is_listed(self, move, actions):
        actions = [action for action in actions if action["Action"] == move.action]
        if move.action == "bet":
            return any(
                action["On"] == move.arguments["on"]
                and self.listed_number(move) in (action["Numbers"] or [None])
                and action["Min"] <= move.coins <= action["Max"]
                for action in actions
            )
        if (to := move.arguments.get("to")) is not None:
            table = self.sim.table
            return bool(actions and table.seat_of(to)) and to != table.state.shooter
        return any(action.get("BetId") == move.arguments.get("betid") for action in actions)

    def listed_number(self, move):
        """Some bets can be asked for in two ways, and are listed in one."""
        point, on, number = self.sim.table.state.point, move.arguments["on"], move.arguments["number"]
        if on in ("put", "lay") and number is None:
            return point
        if on in ("passOdds", "dontPassOdds") and number == point:
            return None
        return int("".join(sorted(str(number)))) if on == "hop" and number else number

    def make(self, player, data, kinds):
        offers = [action for action in self.actions(player) if action.get("On", action["Action"]) in kinds]
        if offers:
            self.play(self.sim, player, data.draw(st.sampled_from(self.moves_of(data.draw(st.sampled_from(offers))))))

    @rule(data=st.data(), player=PLAYERS, rolls=st.integers(1, 4))
    def play_the_line(self, data, player, rolls):
        """Among some forty listed moves, chance alone would seldom roll or take odds."""
        for _ in range(rolls):
            self.sim.wait(5)
            shooter = self.sim.table.state.shooter
            self.make(shooter, data, ("pass", "dontPass"))
            self.make(player, data, ("come", "dontCome", "put", "fire", "small"))
            self.make(shooter, data, ("roll",))
            self.make(player, data, ("passOdds", "dontPassOdds", "comeOdds", "dontComeOdds"))

    @rule(data=st.data(), player=PLAYERS, working=st.sampled_from([True, True, False]))
    def call_a_bet_on_or_off(self, data, player, working):
        if offers := [each for each in self.actions(player) if each.get("On") in ("place", "buy", "comeOdds")]:
            offer = data.draw(st.sampled_from(offers))
            self.sim.move(player, "bet", offer["Min"], on=offer["On"], number=offer["Numbers"][0], working=working)

    @invariant()
    def events_alone_draw_the_table(self):
        super().events_alone_draw_the_table()
        gained = self.pictures[None].gained
        assert {player: coins + gained[player] for player, coins in self.brought.items()} == self.sim.balances

    @invariant()
    def a_seated_player_holds_the_dice(self):
        table = self.sim.table
        assert table.state.shooter in ([seat.player for seat in table.seats] or [None])

    @invariant()
    def no_odds_outlive_their_line_bet(self):
        for bettor in self.sim.table.state.bettors:
            held = {(bet.on, bet.number) for bet in bettor.bets}
            assert len(held) == len(bettor.bets)
            assert all((on.removesuffix("Odds"), number) in held for on, number in held)

    @invariant()
    def a_clock_runs_while_departed_bets_wait(self):
        assert not self.sim.table.departed or CRAPS.alarm(self.sim.table) is not None

    @invariant()
    def each_kind_and_range_is_listed_once(self):
        for seat in self.sim.table.seats[:2]:
            entries = [(each["On"], each["Min"], each["Max"]) for each in self.actions(seat.player) if "On" in each]
            assert len(entries) == len(set(entries))


TestCraps = pytest.mark.slow(CrapsMachine.TestCase)
TestCraps.settings = SETTINGS
