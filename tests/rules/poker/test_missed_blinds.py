import random
from collections import Counter

import msgspec
import pytest

from croupier.rules.games.poker.leavers import MOST_REMEMBERED
from tests.rules.poker.kit import BALANCE, Holdem, come_and_go

DRY = "2c 7d 9h Js 3c"
SMALL, BIG = "smallBlind", "bigBlind"


def next_blinds(table):
    """Deals the next hand, and gives who posted what."""
    log = table.finish("fold").deal().view()["Log"]
    return [(entry["PlayerId"], entry["Action"], entry["Coins"]) for entry in log if entry["Action"] in (SMALL, BIG)]


def posters(table):
    return [player for player, action, _ in next_blinds(table) if action == BIG]


def after_first_hand(players=4, **options):
    """The next big blind is due in seat 4."""
    return Holdem(*[500] * players, **options).deal().finish("fold")


def away_for_a_hand(table, player=4):
    table.leave(player)
    return table.deal().finish("fold")


def test_sitting_out_for_each_big_blind_costs_one_on_each_return():
    table, paid = Holdem(500, 500, 500, 500), []
    for hand in range(12):
        table.move(4, "sitOut" if hand % 3 == 1 else "sitIn")
        paid.append([blind for blind in next_blinds(table) if blind[0] == 4])
    assert paid == [[], [], [(4, BIG, 10)]] * 4


def test_a_missed_blind_is_live_and_does_not_change_who_acts_first():
    table = away_for_a_hand(after_first_hand(5))
    table.sit(4, buy_in=100)
    assert next_blinds(table) == [(5, SMALL, 5), (1, BIG, 10), (4, BIG, 10)]
    assert (table.positions, table.to_act, table.view()["Pot"]) == ((3, 5, 1), 2, 25)
    table.play("call, call")
    assert (table.to_act, table.view(4)["You"]["ToCall"], table.actions()["raise"]) == (4, 0, (20, 100))
    assert table.play("check, call, check").view()["Pot"] == 50


def test_many_missed_blinds_cost_one():
    table = after_first_hand()
    table.move(4, "sitOut")
    assert [posters(table) for _ in range(7)] == [[1], [2], [3], [1], [2], [3], [1]]
    table.move(4, "sitIn")
    assert [posters(table) for _ in range(4)] == [[2, 4], [3], [4], [1]]


@pytest.mark.parametrize("hands", [0, 1])
@pytest.mark.parametrize("by_leaving", [False, True])
def test_nothing_is_owed_if_the_big_blind_did_not_pass(by_leaving, hands):
    table = after_first_hand(5)
    table.leave(1) if by_leaving else table.move(1, "sitOut")
    for _ in range(hands):
        table.deal().finish("fold")
    table.sit(1, buy_in=100) if by_leaving else table.move(1, "sitIn")
    assert posters(table) == [4 + hands]


def test_heads_up_a_break_stops_the_deal_and_costs_nothing():
    table = after_first_hand(2)
    table.leave(1)
    table.wait(600)
    table.sit(1, buy_in=100)
    assert next_blinds(table) == [(2, SMALL, 5), (1, BIG, 10)]


def test_seats_changed_before_the_first_hand_cost_nothing():
    table = Holdem(100, 100, 100, 100, 100)
    table.leave(1)
    table.leave(4)
    table.sit(4, buy_in=100)
    assert [posters(table) for _ in range(3)] == [[3], [5], [4]]


def test_an_empty_stack_misses_the_big_blind():
    table = Holdem(500, 500, 500, 50).deal("2h3d 4h5d AhAd KhKd", DRY).play("allIn, fold, fold, call")
    assert posters(table) == [1]
    table.move(4, "topUp", 100)
    assert posters(table) == [2, 4]


def test_a_return_in_the_big_blind_posts_once_and_owes_no_more():
    table = away_for_a_hand(after_first_hand())
    assert [posters(table) for _ in range(2)] == [[2], [3]]
    table.sit(4, buy_in=100)
    assert next_blinds(table) == [(3, SMALL, 5), (4, BIG, 10)]
    assert next_blinds(table) == [(4, SMALL, 5), (1, BIG, 10)]


def test_a_return_in_the_small_blind_posts_a_big_blind_in_its_place():
    table = away_for_a_hand(after_first_hand(5))
    assert posters(table) == [1]
    table.leave(1)
    table.sit(4, buy_in=100)
    assert next_blinds(table) == [(2, BIG, 10), (4, BIG, 10)]
    assert (table.positions, table.view()["Pot"]) == ((5, 1, 2), 20)


def test_heads_up_a_returning_button_posts_a_big_blind_and_acts_first():
    table = away_for_a_hand(after_first_hand())
    table.leave(3)
    table.move(1, "sitOut")
    table.sit(4, buy_in=100)
    assert next_blinds(table) == [(2, BIG, 10), (4, BIG, 10)]
    assert (table.to_act, table.play("check").to_act, table.play("check").view()["Phase"]) == (4, 2, "Flop")


@pytest.mark.parametrize(("stack", "posted"), [(8, [(4, BIG, 6)]), (2, [])])
def test_a_short_stack_posts_what_the_ante_leaves_and_owes_no_more(stack, posted):
    table = away_for_a_hand(after_first_hand(ante=2))
    table.sit(4, buy_in=stack)
    table.script("Ah 4h 6h 8h Ad 5d Qd Kd " + DRY)
    assert next_blinds(table) == [(1, SMALL, 5), (2, BIG, 10), *posted]
    assert (table.each("State")[3], table.view()["CurrentBet"]) == ("AllIn", 10)
    assert table.finish().each("Stack")[3] == 4 * stack
    assert posters(table) == [3]


@pytest.mark.parametrize(("seconds", "expected"), [(3600, [2, 4]), (3601, [2])])
def test_a_leaver_is_remembered_for_an_hour(seconds, expected):
    table = away_for_a_hand(after_first_hand())
    table.wait(seconds)
    table.sit(4, buy_in=100)
    assert posters(table) == expected


def test_a_debt_outlasts_hours_of_sitting_out_and_any_leaving_and_coming_back():
    table = after_first_hand()
    table.move(4, "sitOut")
    table.deal().finish("fold").wait(7200)
    for _ in range(2):
        table.leave(4)
        table.sit(4, buy_in=100)
    assert posters(table) == [2, 4]


def test_a_newcomer_in_a_leavers_seat_is_free_and_the_leaver_is_not():
    table = away_for_a_hand(after_first_hand())
    table.sit(5, BALANCE, buy_in=100)
    table.sit(4, buy_in=100)
    assert posters(table) == [2, 4]


def test_moving_to_a_seat_behind_the_big_blind_does_not_put_it_off():
    table = after_first_hand(6)
    table.leave(2)
    table.leave(5)
    table.sit(5, buy_in=100)
    assert table.table.seat_of(5).number == 2
    assert [posters(table) for _ in range(3)] == [[4], [6, 5], [1]]


def test_moving_to_a_seat_that_the_big_blind_reaches_sooner_costs_nothing_more():
    table = after_first_hand(6)
    table.leave(4)
    table.leave(6)
    table.sit(6, buy_in=100)
    assert [posters(table) for _ in range(3)] == [[6], [5], [1]]


def test_only_the_latest_leavers_are_remembered_and_no_bots():
    table = away_for_a_hand(after_first_hand())
    for player in range(100, 200):
        table.sit(player, BALANCE, buy_in=100, bot_style="caller")
        table.leave(player)
    assert [leaver.player for leaver in table.table.state.leavers] == [4]
    for player in range(200, 300):
        table.sit(player, BALANCE, buy_in=100)
        table.leave(player)
    assert [leaver.player for leaver in table.table.state.leavers] == list(range(300 - MOST_REMEMBERED, 300))
    table.wait(3601)
    assert table.deal().table.state.leavers == ()


def test_a_state_stored_without_missed_blinds_reads_as_owing_none():
    state = after_first_hand().table.state
    stacks, *rest = msgspec.json.decode(msgspec.json.encode(state))[:3]
    assert msgspec.convert([[stack[:5] for stack in stacks], *rest], type(state)) == state


def test_however_players_come_and_go_none_is_dealt_in_a_whole_turn_of_the_table_after_their_last_big_blind():
    rng, table = random.Random(7), Holdem(*[500] * 6)
    travelled, last, paid_at, seen = 0, None, {}, Counter()
    while seen["hands"] < 250:
        come_and_go(table, rng)
        if not table.table.seats or "deal" not in table.actions(table.table.seats[0].player):
            continue
        blinds, seat = next_blinds(table), table.positions[2]
        travelled, last = travelled + (seat - (last or seat)) % 9, seat
        assert len(blinds) == len({player for player, *_ in blinds})
        paid_at |= {player: travelled for player, action, _ in blinds if action == BIG}
        for entrant in table.table.state.hand.entrants:
            assert travelled - paid_at.setdefault(entrant.seat.player, travelled) < 9
        seen.update(hands=1, missed=sum(action == BIG for _, action, _ in blinds) - 1)
        table.finish("fold")
    assert seen["missed"] > 50
