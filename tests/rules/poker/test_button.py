import random

from tests.rules.poker.kit import BALANCE, Holdem


def next_hand(table):
    return table.finish("fold").deal().positions


def test_the_first_button_is_the_lowest_occupied_seat():
    table = Holdem(100, 100, 100, 100)
    table.leave(1)
    assert table.deal().positions == (2, 3, 4)
    assert [next_hand(table) for _ in range(3)] == [(3, 4, 2), (4, 2, 3), (2, 3, 4)]


def test_heads_up_the_first_button_skips_a_player_who_sits_out():
    table = Holdem(100, 100, 100)
    table.move(1, "sitOut")
    assert table.deal().positions == (2, 2, 3)


def test_when_the_big_blind_leaves_the_small_blind_is_dead_and_then_the_button():
    table = Holdem(100, 100, 100, 100).deal()
    table.leave(3)
    assert next_hand(table) == (2, None, 4)
    assert (table.each("Bet"), table.to_act) == ([0, 0, 10], 1)
    assert next_hand(table) == (3, 4, 1)


def test_nobody_posts_the_big_blind_twice_on_going_heads_up():
    for leaver, expected in [(1, (3, 3, 2)), (2, (3, 3, 1)), (3, (2, 2, 1))]:
        table = Holdem(100, 100, 100).deal()
        table.leave(leaver)
        assert next_hand(table) == expected


def test_a_button_that_would_land_on_the_big_blind_goes_before_the_small_blind():
    table = Holdem(100, 100, 100)
    table.move(2, "sitOut")
    assert table.deal().positions == (1, 1, 3)
    table.move(2, "sitIn")
    assert next_hand(table) == (2, 3, 1)


def test_a_dead_button_never_lies_between_the_blinds():
    table = Holdem(100, 100, 100, 100)
    for player in (2, 3):
        table.move(player, "sitOut")
    assert table.deal().positions == (1, 1, 4)
    for player in (2, 3):
        table.move(player, "sitIn")
    table.leave(1)
    assert next_hand(table) == (3, 4, 2)


def test_a_newcomer_waits_for_the_next_deal_and_posts_nothing_extra():
    table = Holdem(100, 100, 100, 100).deal()
    table.sit(5, BALANCE, buy_in=100)
    assert table.each("State")[4] == "Waiting"
    assert next_hand(table) == (2, 3, 4)
    assert (table.each("Bet")[4], table.each("State")[4]) == (0, "Active")


def test_the_big_blind_always_moves_to_the_next_ready_seat():
    rng = random.Random(1)
    table = Holdem(*[5000] * 9).deal()
    for _ in range(300):
        last = table.positions[2]
        ready = sorted(rng.sample(range(1, 10), rng.randint(2, 6)))
        for player in range(1, 10):
            table.move(player, "sitIn" if player in ready else "sitOut")
        button, small, big = next_hand(table)
        assert big == next((seat for seat in ready if seat > last), ready[0])
        assert button != big and (small == button) == (len(ready) == 2)
        if len(ready) > 2:
            assert small == (last if last in ready else None)
            assert (last - button) % 9 < (big - button) % 9
