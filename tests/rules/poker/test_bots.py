import random

import pytest

from croupier.rules.engine import due_at
from croupier.rules.fairness import Stream
from croupier.rules.games.poker.game import POKER
from tests.rules.poker.kit import BALANCE, Holdem, random_play, random_table

DRY = "2c 7d 9h Js 3c"


def decision(table, style="default"):
    return POKER.bots[style](table.view(table.to_act), Stream("luck", "bots"))


def busted_bot(bankroll):
    table = Holdem(1000, minBuyIn=200)
    table.sit(2, bankroll, buy_in=200, bot_style="caller")
    table.deal("AhAd KhKd", DRY).play("allIn").wait(1)
    return table


@pytest.mark.parametrize("style", POKER.bots)
def test_a_bot_makes_a_listed_play_on_its_turn_and_nothing_otherwise(style):
    rng, luck = random.Random(5), Stream("luck", "bots")
    for _ in range(60):
        table = random_table(rng).deal()
        while table.to_act:
            moves = {seat.player: POKER.bots[style](table.view(seat.player), luck) for seat in table.table.seats}
            move = moves.pop(table.to_act)
            assert not any(moves.values())
            least, most = table.actions()[move.action]
            assert move.coins is None if least is None else least <= move.coins <= most
            assert style == "default" or move.action in ("check", "call")
            table.move(table.to_act, *random_play(table.actions(), rng))
        assert POKER.bots[style](table.view(1), luck) is None


def test_the_default_bot_weighs_its_hand():
    assert decision(Holdem(1000, 1000, 1000).deal("AhAd KhKd QhQd")).action == "raise"
    assert decision(Holdem(1000, 1000, 1000).deal("7h2d KhKd QhQd")).action == "fold"


def test_the_default_bot_weighs_the_pot_odds():
    for bet, action in [(10, "call"), (900, "fold")]:
        table = Holdem(1000, 1000).deal("2h4d KhKd", DRY).play(f"raise 50, call, bet {bet}")
        assert decision(table).action == action


def test_the_default_bot_weighs_its_position():
    early = Holdem(*[1000] * 4).deal("5c5d Kh5h 4c4d 3c3d").play("call, call")
    late = Holdem(*[1000] * 4).deal("Kh5h 5c5d 4c4d 3c3d").play("call")
    assert (decision(early).action, decision(late).action) == ("call", "raise")


def test_a_bot_rebuys_only_as_the_next_hand_starts():
    table = busted_bot(5000)
    assert (table.each("Stack"), table.each("State")[1], table.balances[2]) == ([1200, 0], "AllIn", 4800)
    table.deal()
    assert (table.each("Stack")[1] + table.each("Bet")[1], table.balances[2]) == (1000, 3800)


def test_a_bot_that_cannot_rebuy_leaves_as_the_next_hand_starts():
    table = busted_bot(399)
    assert table.refused(1, "deal").code == "not_enough_players"
    table.sit(3, BALANCE, buy_in=200)
    assert table.each("Id") == [1, 2, 3]
    assert table.deal().each("Id") == [1, 3]


def test_a_bot_whose_balance_was_taken_away_is_not_dealt_in():
    table = busted_bot(5000)
    table.balances[2] = 0
    assert (table.deal().to_act, table.balances[2]) == (None, 0)
    assert "deal" not in table.actions(1)


def test_bots_play_their_hand_out_and_start_no_other_once_no_person_is_seated():
    table = Holdem(1000, autoDealSeconds=5)
    for bot, style in enumerate(("caller", "caller", "default"), 2):
        table.sit(bot, BALANCE, bot_style=style)
    table.deal().leave(1)
    for _ in range(60):
        table.wait(1)
    assert (len(table.rounds), due_at(POKER, table.table)) == (1, None)
    table.sit(1, buy_in=1000)
    assert table.to_act is None
    table.wait(5)
    assert table.view()["RoundId"] == 2
