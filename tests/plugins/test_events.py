"""The events that a game makes, those that it gets for nothing, and those that it is refused."""

import pytest

from croupier.plugin import Event, Outcome, Simulator, payout, replace
from croupier.rules.invariants import BrokenGame
from croupier_roulette.game import Roulette
from tests.plugins.cards import Cards


def told(table, reader=None):
    """Each event after the first, as its type, round, player and further keys."""
    return [
        (event["Type"], event["RoundId"], event["PlayerId"], dict(list(event.items())[5:]))
        for event in table.events(reader, after=1)
    ]


def move(action, coins=None, **keys):
    return {"Action": action, "Coins": coins, "By": "Player", **keys}


def roulette_with(change):
    """A table with 10 on red and black to come, whose moves' events go through `change`."""

    class Changed(Roulette):
        def apply(self, table, seat, move, context):
            outcome = super().apply(table, seat, move, context)
            return replace(outcome, events=change(outcome.events, outcome.finished))

    table = Simulator(Changed())
    table.sit(1)
    table.script("17")
    table.move(1, "bet", 10, on="red")
    return table


def test_roulette_tells_of_each_bet():
    table = roulette_with(lambda events, _: events)
    table.move(1, "bet", 2, on="straight", number=17)
    table.move(1, "spin")
    table.move(1, "bet", 3, on="dozen", number=2)
    table.leave(1)
    assert told(table) == [
        ("Move", 1, 1, move("bet", 10, On="red", Number=None)),
        ("Move", 1, 1, move("bet", 2, On="straight", Number=17)),
        ("Move", 1, 1, move("spin", On=None, Number=None)),
        ("RoundStarted", 1, None, {}),
        ("Spin", 1, None, {"Pocket": 17}),
        ("Payout", 1, 1, {"WinMoney": -10, "Coins": 10, "On": "red", "Number": None}),
        ("Payout", 1, 1, {"WinMoney": 70, "Coins": 2, "On": "straight", "Number": 17}),
        ("RoundEnded", 1, None, {}),
        ("Move", 2, 1, move("bet", 3, On="dozen", Number=2)),
        ("Left", None, 1, {"Seat": 1, "Username": "player1", "Bot": False, "Reason": "Left"}),
        ("Refund", 2, 1, {"Coins": 3, "On": "dozen", "Number": 2}),
    ]


@pytest.mark.parametrize("own", [(), (Event("Spin", None, 1, {"Pocket": 17}),)], ids=["none", "one"])
def test_the_common_events_are_supplied_around_a_games_own(own):
    table = roulette_with(lambda _, finished: own if finished else ())
    table.move(1, "spin")
    assert told(table) == [
        ("Move", 1, 1, move("bet", 10)),
        ("Move", 1, 1, move("spin")),
        ("RoundStarted", 1, None, {}),
        *[("Spin", 1, None, {"Pocket": 17})] * len(own),
        ("Payout", 1, 1, {"WinMoney": -10}),
        ("RoundEnded", 1, None, {}),
    ]


@pytest.mark.parametrize(("reader", "action"), [(1, "keep"), (2, None), (None, None)])
def test_with_hidden_information_only_the_mover_is_told_the_move(reader, action):
    table = Simulator(Cards())
    table.sit(1)
    table.sit(2)
    table.move(1, "keep", places=[3])
    assert told(table, reader)[1:] == [
        ("Move", 1, 1, move(action)),
        ("RoundStarted", 1, None, {}),
        ("Payout", 1, 1, {"WinMoney": 0}),
        ("RoundEnded", 1, None, {}),
    ]


@pytest.mark.parametrize(("player", "sees"), [(1, [1]), (None, [])])
def test_own_keys_are_for_the_events_player_alone(player, sees):
    table = roulette_with(lambda *_: (Event("Hint", player, None, {"Pocket": None}, {"Pocket": 17}),))
    assert [reader for reader in (1, 2, None) if table.events(reader)[-1]["Pocket"]] == sees


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Event("Spin", None, 1, {"Pocket": object()}), "cannot be stored"),
        (Event("Spin", "ann", 1, {}), "cannot be stored"),
        ({"Type": "Spin"}, "not an Event"),
        (Event("Spin", None, 1, {"Seq": 1}), "the key Seq"),
        (Event("Spin", 1, 1, {}, {"PlayerId": 2}), "the key PlayerId"),
        (payout(1, 1, -9), "do not sum"),
        (payout(2, 1, -10), "do not sum"),
        (Event("Payout", 1, 1, {}), "not a whole number"),
    ],
)
def test_a_faulty_event_is_named_and_its_step_dropped(event, cause):
    table = roulette_with(lambda events, finished: (event,) if finished else events)
    before = table.view(1), table.events()
    with pytest.raises(BrokenGame, match=cause):
        table.move(1, "spin")
    assert (table.view(1), table.events()) == before


def test_a_move_that_changes_no_state_keeps_its_events():
    class Knocking(Roulette):
        def apply(self, table, seat, move, context):
            return Outcome(table.state, events=(Event("Knock", seat.player, None, {}),))

    table = Simulator(Knocking())
    table.sit(1)
    table.move(1, "spin")
    assert told(table) == [("Move", None, 1, move("spin")), ("Knock", None, 1, {})]


def test_a_payout_needs_a_finished_round():
    with pytest.raises(BrokenGame, match="do not sum"):
        roulette_with(lambda *_: (payout(1, 1, 5),))
