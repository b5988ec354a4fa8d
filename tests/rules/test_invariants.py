"""A mistake in a game's own code costs no coin and shows no secret."""

import pytest
from msgspec.structs import replace

from croupier.plugin import Outcome, Simulator, move, release, stake
from croupier.rules.invariants import BrokenGame
from croupier_roulette.game import Roulette
from croupier_roulette.state import Bet, State


def table_whose_slip_is(step):
    class Faulty(Roulette):
        @move("slip")
        def slip(self, table, seat, context):
            return step(table, self.spin(table, seat, context))

    table = Simulator(Faulty())
    table.sit(1)
    table.move(1, "bet", 10, on="red")
    return table


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda table, spin: Outcome(State()), "by -10, but transferred 0"),
        (lambda table, spin: Outcome(table.state, (release(1, 10, None),)), "by 0, but transferred -10"),
        (lambda table, spin: Outcome(State((Bet(1, "red", None, 1001),)), (stake(1, 991, None),)), "more than"),
        (lambda table, spin: Outcome(State(), (release(2, 10, None),)), "not for a player at the table"),
        (lambda table, spin: Outcome(State(), (release(1, 10.0, None),)), "whole coins"),
        (lambda table, spin: Outcome(State((Bet(1, "red", None, 5),)), (stake(1, -5, None),)), "negative"),
        (lambda table, spin: Outcome(State((Bet(1, "blue", None, 10),))), "does not fit its type"),
        (lambda table, spin: replace(spin, finished=replace(spin.finished, record=7)), "does not fit its type"),
        (lambda table, spin: replace(spin, started=False), "set `started`"),
        (lambda table, spin: replace(spin, drew=False), "set `drew`"),
    ],
)
def test_a_faulty_step_is_named_and_dropped(step, cause):
    table = table_whose_slip_is(step)
    before = table.view(1)
    with pytest.raises(BrokenGame, match=cause):
        table.move(1, "slip")
    assert table.view(1) == before


@pytest.mark.parametrize(
    ("amend", "cause"),
    [
        (lambda last: replace(last, id=last.id + 1), "other than"),
        (lambda last: replace(last, results=()), "results"),
        (lambda last: replace(last, results=(replace(last.results[0], win=1000),)), "results"),
    ],
)
def test_only_the_record_of_the_last_round_may_be_amended(amend, cause):
    class Amending(Roulette):
        @move("amend")
        def amend(self, table, seat, context, amended):
            return Outcome(replace(table.state), amended=amended)

    table = Simulator(Amending())
    table.sit(1)
    table.move(1, "bet", 10, on="red")
    (last,) = table.move(1, "spin").rounds
    assert table.move(1, "amend", amended=last).amended == [last]
    with pytest.raises(BrokenGame, match=cause):
        table.move(1, "amend", amended=amend(last))


def test_an_alarm_that_would_never_stop_is_a_fault():
    class Stuck(Roulette):
        def alarm(self, table):
            return 5

        def tick(self, table, context):
            return Outcome(table.state)

    with pytest.raises(BrokenGame, match="never stop"):
        Simulator(Stuck()).wait(1)
