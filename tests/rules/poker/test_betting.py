import pytest

from croupier.rules.games.poker.betting import LONGEST_LOG
from tests.rules.poker.kit import Holdem, codes


def test_cards_go_twice_round_from_the_buttons_left_and_none_is_burnt():
    table = Holdem(100, 100, 100)
    table.script("2c 3c 4c 5d 6d 7d 8h 9h Th Js Qs")
    table.deal().finish()
    assert [codes(cards) for cards in table.each("Cards")] == ["4c 7d", "2c 5d", "3c 6d"]
    assert codes(table.view()["Board"]) == "8h 9h Th Js Qs"


def test_each_street_turns_up_its_cards_and_starts_on_the_buttons_left():
    table = Holdem(100, 100, 100).deal()
    seen = []
    while table.to_act:
        view = table.view()
        seen.append((view["Phase"], len(view["Board"]), view["ToAct"]))
        table.play("call")
    later = [(phase, size, player) for phase, size in [("Flop", 3), ("Turn", 4), ("River", 5)] for player in (2, 3, 1)]
    assert seen == [("Preflop", 0, 1), ("Preflop", 0, 2), ("Preflop", 0, 3), *later]


def test_heads_up_the_button_posts_the_small_blind_and_is_first_only_before_the_flop():
    table = Holdem(100, 100).deal()
    assert (table.positions, table.each("Bet"), table.to_act) == ((1, 1, 2), [5, 10], 1)
    assert table.play("call, check").to_act == 2


def test_bet_and_raise_are_one_move_to_a_street_total_listed_under_the_right_name():
    table = Holdem(100, 100).deal()
    assert table.actions()["raise"] == (20, 100) and "bet" not in table.actions()
    assert table.play("bet 30").each("Bet") == [30, 10]
    table.play("call")
    assert table.actions()["bet"] == (10, 70) and "raise" not in table.actions()
    table.play("raise 10")
    assert [tuple(entry.values()) for entry in table.view()["Log"]] == [
        ("Preflop", 1, "smallBlind", 5),
        ("Preflop", 2, "bigBlind", 10),
        ("Preflop", 1, "raise", 30),
        ("Preflop", 2, "call", 20),
        ("Flop", 2, "bet", 10),
    ]


def test_a_call_of_nothing_is_a_check():
    table = Holdem(100, 100).deal().play("call")
    assert "check" in table.actions() and "call" not in table.actions()
    assert table.play("call").each("LastAction") == ["call", "check"]


def test_a_check_facing_a_bet_is_refused_with_the_amount_to_call():
    refusal = Holdem(100, 100).deal().refused(1, "check")
    assert refusal.code == "cannot_check" and "call 5" in refusal.sentence


@pytest.mark.parametrize("coins", [10, 19, 101])
def test_an_illegal_amount_is_refused_with_the_legal_range(coins):
    refusal = Holdem(100, 100).deal().refused(1, "raise", coins)
    assert refusal.code == "bad_amount" and "from 20 to 100" in refusal.sentence


def test_only_the_player_to_act_may_play():
    table = Holdem(100, 100)
    assert table.refused(1, "fold").code == "no_hand"
    assert table.deal().refused(2, "fold").code == "not_your_turn"
    assert table.refused(1, "deal").code == "hand_in_play"
    assert table.refused(1, "hit").code == "unknown_move"


def test_the_least_raise_adds_the_last_full_raise_and_not_a_short_all_in():
    table = Holdem(1000, 60, 1000).deal().play("raise 50, allIn")
    assert table.actions()["raise"] == (100, 1000)


def test_only_an_all_in_may_be_less_than_the_least_raise():
    assert Holdem(15, 100, 100).deal().actions()["raise"] == (15, 15)


def test_a_short_all_in_does_not_reopen_the_betting():
    table = Holdem(1000, 60, 1000).deal().play("raise 50, allIn, call")
    assert set(table.actions()) == {"call", "fold", "sitOut"}
    assert table.refused(1, "raise", 200).code == table.refused(1, "allIn").code == "cannot_raise"


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it_only_for_those_who_face_it_all():
    table = Holdem(90, 1000, 1000, 1000, 70, 1000).deal().play("raise 50, allIn, call, allIn, fold, fold")
    assert (table.to_act, table.actions()["raise"]) == (4, (130, 1000))
    assert table.play("call").to_act == 6 and "raise" not in table.actions()


def test_an_all_in_bet_below_the_big_blind_does_not_reopen_a_check():
    table = Holdem(1000, 1000, 14).deal().play("call, call, check, check, allIn")
    assert table.actions()["raise"] == (14, 990)
    assert "raise" not in table.play("call").actions()


def test_nobody_may_raise_when_no_opponent_could_answer():
    table = Holdem(1000, 40, 50).deal().play("call, allIn, allIn")
    assert set(table.actions()) == {"call", "fold", "sitOut"}


def test_a_raise_is_capped_by_the_players_own_chips_only():
    assert Holdem(1000, 12).deal().actions()["raise"] == (20, 1000)


def test_to_call_is_capped_by_the_stack_and_all_in_then_calls():
    table = Holdem(1000, 40).deal().play("raise 500")
    assert table.view(2)["You"]["ToCall"] == 30
    assert set(table.actions()) == {"call", "allIn", "fold", "sitOut"}
    assert table.play("allIn").view()["Pot"] == 80


def test_a_short_big_blind_is_called_in_full():
    table = Holdem(100, 100, 6).deal()
    assert (table.view(1)["You"]["ToCall"], table.view()["CurrentBet"], table.actions()["raise"]) == (10, 10, (20, 100))


def test_the_last_player_with_chips_is_not_asked_once_every_all_in_is_covered():
    assert Holdem(8, 100, 100).deal().play("allIn, fold").view()["Finished"]
    assert Holdem(100, 4).deal().view()["Finished"]
    assert Holdem(100, 6).deal().to_act == 1


def test_antes_are_in_the_pot_but_are_no_part_of_a_bet():
    table = Holdem(100, 100, 100, ante=2).deal()
    assert (table.view()["Pot"], table.each("Bet"), table.each("Stack")) == (21, [0, 5, 10], [98, 93, 88])


def test_a_war_of_least_raises_ends_with_only_the_all_in_left():
    table = Holdem(10_000, 10_000, smallBlind=1).deal()
    while (limits := table.actions()["raise"]) != (10_000, 10_000):
        table.play(f"raise {limits[0]}")
    assert len(table.view()["Log"]) == LONGEST_LOG
