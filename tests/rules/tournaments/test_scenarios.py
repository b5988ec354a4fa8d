from itertools import pairwise

import pytest

from croupier.rules import hosts
from croupier.rules.engine import TableEngine
from croupier.rules.games.poker.button import steps
from croupier.rules.refusal import Refusal
from croupier.rules.tournaments import prizes
from croupier.rules.tournaments.director import Director
from croupier.rules.tournaments.options import MAX_ENTRANTS, MAX_LEVELS, TournamentOptions
from tests.rules.tournaments.kit import Field, players


def in_seat(table, number):
    return next(seat.player for seat in table.seats if seat.number == number)


def test_the_next_big_blind_moves_to_the_seat_that_the_big_blind_reaches_first():
    field = Field(10, seats=5, prizes="100")
    full, short = field.tables
    field.fold_out(full)
    field.showdown(in_seat(short, 5), in_seat(short, 2), in_seat(short, 4))
    field.catch_up()
    # At both tables seat 3 has just had the big blind.
    mover = in_seat(full, 4)
    assert (field.sizes, field.table_of(mover).id) == ([4, 4], short.id)
    assert field.deal(short).state.hand.positions.big_blind == field.table_of(mover).seat_of(mover).number == 4


@pytest.mark.parametrize("seed", range(30))
def test_nobody_is_seated_between_the_button_and_the_small_blind_while_another_seat_is_free(seed):
    field = Field(12, seed=seed, seats=10, prizes="100")
    kept, broken = field.tables
    field.fold_out(kept)
    field.showdown(*players(broken)[:5])
    field.catch_up()
    at = field.deal(kept).state.hand.positions
    arrivals = [seat.number for seat in field.tables[0].seats if seat.player in players(broken)]
    between = {seat for seat in range(1, 11) if steps(at.button, seat) < steps(at.button, at.small_blind)}
    free = set(range(1, 11)) - {seat.number for seat in field.tables[0].seats}
    assert len(arrivals) == 2 and (between.isdisjoint(arrivals) or free <= between)


def test_a_table_that_is_three_short_waits_for_a_hand_to_end_elsewhere():
    field = Field(12, seats=6, prizes="100")
    full, short = field.tables
    field.deal(full)
    field.showdown(*players(short)[:4])
    field.catch_up()
    with pytest.raises(Refusal, match="waiting for the other tables"):
        field.deal(short)
    field.fold_out(full)
    field.catch_up()
    assert field.sizes == [4, 5] and all(table.may_deal for table in field.tables)


def test_two_tables_that_break_at_once_move_each_player_once():
    field = Field(12, seats=4, prizes="100")
    for table, busts in zip(field.tables, (2, 3, 3), strict=True):
        field.showdown(*players(table)[: busts + 1])
    moves = [event.keys["TableId"] for event in field.catch_up() if event.type == "TableChanged"]
    assert (field.sizes, moves) == ([4], [field.tables[0].id] * 2)


def test_hand_for_hand_no_table_deals_again_until_all_have_finished():
    field = Field(4, seats=2, prizes="50,30,20")
    quick, slow = field.tables
    field.fold_out(quick)
    assert [event.type for event in field.catch_up() + field.catch_up()] == ["Held"]
    assert field.state.hand_for_hand and [table.may_deal for table in field.tables] == [False, True]
    field.fold_out(slow)
    assert [event.type for event in field.catch_up()] == ["Released", "Released"]
    assert all(table.may_deal for table in field.tables)


def test_hand_for_hand_busts_rank_by_chips_and_not_by_which_table_was_quicker():
    field = Field(6, seats=3, prizes="30,25,20,15,10")
    quick, slow = field.tables
    for table in field.tables:
        field.fold_out(table)
    field.catch_up()
    # Seat 2 has lost its small blind to seat 3.
    field.showdown(in_seat(quick, 3), in_seat(quick, 1))
    field.catch_up()
    field.showdown(in_seat(slow, 3), in_seat(slow, 2))
    field.catch_up()
    assert [field.result(in_seat(quick, 1)), field.result(in_seat(slow, 2))] == [(5, 60), (6, 0)]
    assert not field.state.hand_for_hand


def test_equals_across_the_bubble_share_the_last_prize():
    field = Field(4, seats=2, buyIn=101, prizes="50,30,20")
    pairs = [players(table) for table in field.tables]
    for pair in pairs:
        field.showdown(*pair)
        field.catch_up()
    assert (field.tournament.prizes, field.sizes) == ([203, 121, 80], [2])
    assert [field.result(loser) for _, loser in pairs] == [(3, 40), (3, 40)]


def test_with_fewer_entrants_than_prizes_the_places_that_exist_share_the_pool():
    field = Field(2, entrants=9, prizes="50,30,20")
    field.direct(Director.start)
    field.showdown(1, 2)
    field.catch_up()
    assert [field.result(1), field.result(2)] == [(1, 125), (2, 75)]


def test_cancelling_after_a_prize_gives_back_the_rest_of_each_buy_in():
    field = Field(3, prizes="50,30,20")
    field.showdown(1, 3)
    field.catch_up()
    field.deal(field.tables[0])
    field.direct(Director.cancel)
    assert [(entry.prize, entry.refund) for entry in field.state.entries] == [(0, 100), (0, 100), (60, 40)]


def test_a_prize_above_the_buy_in_is_kept_and_the_others_share_the_shortfall():
    field = Field(5, prizes="40,35,25")
    field.showdown(1, 4, 5)
    field.catch_up()
    field.showdown(1, 3)
    field.catch_up()
    field.direct(Director.cancel)
    assert [field.paid[player] for player in range(1, 6)] == [-6, -6, 25, -6, -7]


@pytest.mark.parametrize("options", [{}, {"blindBy": "button"}, {"blindBy": "button", "ante": 1}])
@pytest.mark.parametrize("people", [2, 3])
def test_a_tournament_ends_when_everyone_is_absent(people, options):
    field = Field(people, levelSeconds=2, **options)
    for player in field.tournament.remaining:
        field.at(field.tables[0], TableEngine.leave, player)
    while field.state.status == "Running" and field.now < 100_000:
        field.run_next_clock()
        field.catch_up()
    assert field.state.status == "Finished"


def test_a_pause_ends_by_itself_and_takes_no_time_from_the_level():
    field = Field(4, seats=2, prizes="100")
    field.at(field.tables[1], hosts.pause)
    field.catch_up()
    assert [table.is_open for table in field.tables] == [False, False]
    field.run_next_clock()
    field.catch_up()
    assert (field.now, field.state.level, field.tournament.next_level_at) == (86_400_000, 1, 90_000_000)


def test_a_pause_stops_the_level_from_when_it_began_however_late_it_is_reported():
    field = Field(4, seats=2, prizes="100")
    field.at(field.tables[1], hosts.pause)
    field.now = 5000
    field.catch_up()
    field.at(field.tables[0], hosts.resume)
    field.catch_up()
    assert field.tournament.next_level_at == 3_605_000


def test_the_usual_prizes_suit_any_field():
    for entrants in range(2, MAX_ENTRANTS + 1):
        per_cents = prizes.usual_per_cents(entrants)
        paid = prizes.by_place(100 * entrants, per_cents, entrants)
        assert TournamentOptions.model_validate({"entrants": entrants, "prizes": per_cents}).prizes == per_cents
        assert len(paid) < entrants and sum(paid) == 100 * entrants
        assert paid == sorted(paid, reverse=True) and paid[-1] >= 100


@pytest.mark.parametrize("entrants", [2, 9, 180, MAX_ENTRANTS])
def test_the_usual_blinds_suit_any_stack(entrants):
    for chips in (1, 2, 19, 150, 1500, 10_000, 123_456, 10**9):
        options = TournamentOptions.model_validate({"entrants": entrants, "chips": chips})
        blinds = options.blinds
        assert len(blinds) <= MAX_LEVELS and all(before < after <= 2 * before for before, after in pairwise(blinds))
        assert blinds[0] <= max(2, chips / 75) and blinds[-1] * 10 >= chips * entrants
        assert TournamentOptions.model_validate(options.shown) == options
