"""At a full table, a person who does not play gives up their seat to one who joins."""

import pytest

from tests.earlier_release import forget_later_fields
from tests.faults.tools import NO_CLOCKS
from tests.kit import InProcess, refused

NO_WAITS = NO_CLOCKS | {"blackjack": {"turnSeconds": 0, "betSeconds": 0}}
WIN = "Th 9d Kh Tc"


@pytest.fixture
def casino(sqlite_casino):
    return sqlite_casino


def full_table(casino, game, players):
    return casino.table(game, players, seats=players, **NO_WAITS[game])


def seated(table):
    return {player["Id"] for player in table.view()["Players"]}


def watch(table, seconds):
    """Time passes, and everyone seated polls, so that none is absent."""
    table.server.skip(seconds)
    present = seated(table)
    for player in table.players:
        if player.id in present:
            player.view()


def unseated_by_a_joiner(table):
    """The id of the player who makes room, or None if the joiner is refused."""
    joiner, before = table.server.player(), seated(table)
    joiner.game = table.game
    answer = joiner.send(f"join/{table.id}")
    if not answer.is_success:
        assert refused(answer).code == "table_full"
        return None
    table.players.append(joiner)
    (gone,) = before - seated(table)
    return gone


def act(table, move):
    to_act = table.view()["ToAct"]
    next(player for player in table.players if player.id == to_act).do(move)


def play_a_round(table):
    first = table.players[0]
    if table.game == "blackjack":
        table.script(WIN)
        first.do("bet/10")
        first.do("stand")
    elif table.game == "craps":
        table.dice((3, 4))
        first.do("bet/10")
        first.do("roll")
    else:
        first.do("deal")
        act(table, "fold")


@pytest.mark.parametrize("game", NO_WAITS)
def test_a_person_who_only_watches_makes_room_and_is_repaid(casino, game):
    table = full_table(casino, game, 3 if game == "poker" else 2)
    idle = table.players[-1]
    if game == "poker":
        idle.do("sitOut")
    with idle.stream() as views:
        next(views)
        for _ in range(3):
            play_a_round(table)
            watch(table, 270)
        assert unseated_by_a_joiner(table) is None
        watch(table, 91)
        assert unseated_by_a_joiner(table) == idle.id
    assert unseated_by_a_joiner(table) is None
    assert (idle.balance(), idle.refused("refresh").code) == (1000, "no_seat")


def test_poker_moves_that_stake_nothing_hold_no_seat(casino):
    table = full_table(casino, "poker", 3)
    idle = table.players[-1]
    for _ in range(3):
        idle.do("sitOut", seed="still here")
        idle.do("topUp/1")
        idle.do("deal")
        act(table, "fold")
        watch(table, 301)
        idle.do("sitIn")
    assert unseated_by_a_joiner(table) == idle.id
    assert idle.balance() == 1000


def test_a_bet_that_is_taken_down_before_the_roll_holds_no_seat(casino):
    table = full_table(casino, "craps", 2)
    idle = table.players[-1]
    for _ in range(3):
        play_a_round(table)
        watch(table, 301)
        (bet,) = idle.do("bet/5", on="field")["Players"][1]["Bets"]
        idle.do(f"remove/{bet['Id']}")
    assert unseated_by_a_joiner(table) == idle.id


def test_the_longest_idle_goes_first_and_a_bot_never(casino):
    table = casino.table(seats=3)
    (creator,) = table.players
    creator.do("addBot")
    watch(table, 100)
    later = casino.player()
    later.join(table)
    watch(table, 901)
    assert [unseated_by_a_joiner(table) for _ in range(3)] == [creator.id, later.id, None]


def test_a_joiner_who_is_refused_unseats_nobody(casino):
    table = full_table(casino, "poker", 2)
    watch(table, 901)
    poor, before = casino.player(balance=1), table.view()
    poor.game = "poker"
    assert poor.refused(f"join/{table.id}").code == "insufficient_balance"
    assert table.view() == before


def test_a_bet_that_waits_for_the_dice_and_a_shooter_with_none_keep_their_seats(casino):
    table = full_table(casino, "craps", 2)
    shooter, bettor = table.players
    bettor.do("bet/10")
    shooter.do("bet/10", on="dontPass")
    table.dice((2, 2), (3, 3), (3, 3))
    bet = shooter.do("roll")["Players"][0]["Bets"][0]
    shooter.do(f"remove/{bet['Id']}")
    for _ in range(2):
        watch(table, 500)
        shooter.do("roll")
    assert unseated_by_a_joiner(table) is None


def test_those_who_wait_for_a_long_blackjack_round_keep_their_seats(casino):
    table = casino.table(players=2, seats=3, **NO_WAITS["blackjack"])
    slow, missed_the_deal = table.players
    table.script(WIN)
    slow.do("bet/10")
    casino.player().join(table)
    watch(table, 2000)
    assert unseated_by_a_joiner(table) is None
    slow.do("stand")
    watch(table, 800)
    assert unseated_by_a_joiner(table) is None
    watch(table, 101)
    assert unseated_by_a_joiner(table) == missed_the_deal.id


def test_long_rounds_do_not_shelter_a_person_who_lets_them_go_by(casino):
    table = full_table(casino, "blackjack", 2)
    player, idle = table.players
    for _ in range(3):
        table.script(WIN)
        player.do("bet/10")
        watch(table, 451)
        player.do("stand")
        watch(table, 1)
    table.script(WIN)
    player.do("bet/10")
    assert unseated_by_a_joiner(table) == idle.id


def test_in_a_long_poker_hand_only_the_player_who_sits_out_makes_room(casino):
    table = full_table(casino, "poker", 5)
    *_, back, out = table.players
    back.do("sitOut")
    out.do("sitOut")
    out.do("deal")
    act(table, "fold")
    back.do("sitIn")
    for move in ("call", "check"):
        watch(table, 500)
        act(table, move)
    assert [unseated_by_a_joiner(table) for _ in range(2)] == [out.id, None]


def test_a_poker_player_with_nobody_to_play_keeps_the_seat(casino):
    table = full_table(casino, "poker", 2)
    table.players[1].do("sitOut")
    watch(table, 24 * 3600)
    assert [unseated_by_a_joiner(table) for _ in range(2)] == [table.players[1].id, None]


@pytest.mark.parametrize("earlier_release", [False, True])
def test_idle_time_outlasts_a_restart(tmp_path, earlier_release):
    with InProcess(tmp_path, sandbox=True) as casino:
        table = full_table(casino, "blackjack", 1)
        casino.stop()
        if earlier_release:
            forget_later_fields(casino)
        casino.start()
        watch(table, 800)
        assert unseated_by_a_joiner(table) is None
        watch(table, 101)
        assert unseated_by_a_joiner(table) == table.players[0].id
