"""The big-blind ante, the button's blind, the straddle and a newcomer's post, at blinds of 5 and 10."""

import pytest

from tests.rules.poker.kit import BALANCE, Holdem

DRY = "2c 7d 9h Js 3c"
TABLE_ANTE = {"ante": 10, "anteBy": "bigBlind"}


def log(table):
    return ", ".join(f"{entry['PlayerId']} {entry['Action']} {entry['Coins']}" for entry in table.view()["Log"])


@pytest.mark.parametrize(("stack", "ante"), [(100, "3 ante 10, "), (14, "3 ante 4, "), (10, "")])
def test_the_big_blind_posts_the_tables_ante_from_what_the_blind_leaves(stack, ante):
    assert log(Holdem(100, 100, stack, **TABLE_ANTE).deal()) == f"{ante}2 smallBlind 5, 3 bigBlind 10"


def test_the_shortest_all_in_wins_the_whole_of_the_tables_ante():
    table = Holdem(3, 100, 100, **TABLE_ANTE).deal("AhAd KhKd QhQd", DRY).finish()
    assert table.pots == [(19, [1, 2, 3], [1]), (14, [2, 3], [2])]


def test_the_tables_ante_buys_no_share_of_a_side_pot():
    table = Holdem(100, 100, 20, **TABLE_ANTE).deal("QhQd KhKd AhAd", DRY).play("raise 20").finish()
    assert table.pots == [(40, [1, 2, 3], [3]), (20, [1, 2], [2])]


def test_the_tables_ante_is_never_returned_as_an_uncalled_bet():
    table = Holdem(4, 100, **TABLE_ANTE).deal("AhAd KhKd", DRY)
    assert table.each("Stack") == [18, 86]


def test_a_big_blind_who_leaves_forfeits_the_ante_to_the_main_pot():
    table = Holdem(3, 100, 100, **TABLE_ANTE).deal("AhAd KhKd QhQd", DRY).play("allIn, call")
    table.leave(3)
    assert table.pots == [(19, [1, 2], [1]), (14, [2], [2])]


def test_with_no_small_blind_a_walk_wins_nothing():
    table = Holdem(100, 100, 100, smallBlind=0, bigBlind=10).deal()
    assert (table.positions, log(table), table.to_act) == ((1, None, 3), "3 bigBlind 10", 1)
    assert table.play("fold, fold").each("WinMoney") == [0, 0, 0]


@pytest.mark.parametrize("players", [2, 3])
def test_a_button_that_posts_the_blind_acts_last_on_each_street(players):
    table = Holdem(*[100] * players, smallBlind=0, bigBlind=10, blindBy="button").deal().finish()
    assert [entry["PlayerId"] for entry in table.view()["Log"]] == [1, *[*range(2, players + 1), 1] * 4]
    assert table.deal().positions == (2, None, 2)


def test_a_straddle_is_live_and_sets_the_least_raise_before_the_flop():
    table = Holdem(100, 100, 100, 100, straddle=True).deal()
    assert (log(table), table.to_act) == ("2 smallBlind 5, 3 bigBlind 10, 4 straddle 20", 1)
    table.play("call, call, call")
    assert (table.to_act, table.actions()["raise"]) == (4, (40, 100))
    assert table.play("check").actions()["bet"] == (10, 80)


@pytest.mark.parametrize("stacks", [(100, 100), (19, 100, 100)])
def test_nobody_straddles_heads_up_or_with_too_few_chips(stacks):
    table = Holdem(*stacks, straddle=True).deal()
    assert ("straddle" in log(table), table.view()["CurrentBet"], table.to_act) == (False, 10, 1)


@pytest.mark.parametrize(
    ("stack", "posts"), [(100, "4 bigBlind 10, 5 straddle 20"), (15, "4 bigBlind 10, 5 bigBlind 10")]
)
def test_a_straddle_covers_an_owed_blind(stack, posts):
    table = Holdem(100, 100, 100, 100, straddle=True, newcomers="post").deal().finish("fold")
    table.sit(5, BALANCE, buy_in=stack)
    assert log(table.deal()) == f"3 smallBlind 5, {posts}"


def test_an_owed_blind_is_live_against_a_straddle():
    table = Holdem(100, 100, 100, 100, straddle=True, newcomers="post").deal().finish("fold")
    for player in (5, 6):
        table.sit(player, BALANCE, buy_in=100)
    assert log(table.deal()) == "3 smallBlind 5, 4 bigBlind 10, 6 bigBlind 10, 5 straddle 20"
    assert (table.to_act, table.view(6)["You"]["ToCall"]) == (6, 10)


@pytest.mark.parametrize(("newcomers", "post"), [("free", ""), ("post", ", 5 bigBlind 10")])
def test_a_newcomer_posts_only_where_the_table_asks_and_cannot_leave_it_behind(newcomers, post):
    table = Holdem(100, 100, 100, 100, newcomers=newcomers).deal()
    assert log(table) == "2 smallBlind 5, 3 bigBlind 10"
    table.finish().sit(5, BALANCE, buy_in=100)
    table.leave(5)
    table.sit(5, buy_in=100)
    assert log(table.deal()) == f"3 smallBlind 5, 4 bigBlind 10{post}"


def test_a_newcomer_in_the_big_blind_posts_it_once():
    table = Holdem(100, 100, 100, newcomers="post").deal().finish()
    table.sit(4, BALANCE, buy_in=100)
    assert log(table.deal()) == "3 smallBlind 5, 4 bigBlind 10"
