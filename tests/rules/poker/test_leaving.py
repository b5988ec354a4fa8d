import random
from collections import Counter

import pytest

from croupier.rules.games.poker.game import POKER
from tests.rules.poker.kit import random_play, random_table


@pytest.mark.slow
def test_however_players_leave_only_those_still_owed_are_paid_and_no_all_in_wins_beyond_its_stake():
    rng = random.Random(4)
    paid_after_folding = 0
    for _ in range(1000):
        table = random_table(rng).deal()
        while table.to_act:
            involved, before = table.table.involved, Counter(table.balances)
            if rng.random() < 0.3:
                table.leave(rng.choice(table.table.seats).player)
            else:
                table.move(table.to_act, *random_play(table.actions(), rng))
            assert set(Counter(table.balances) - before) <= set(involved)
            assert table.on_table == POKER.coins(table.table.state)
        shown = table.round_view(table.rounds[0])
        assert POKER.verify(shown)
        players = shown["Players"]
        for player in players:
            if player["Bet"] == player["StartingStack"]:
                assert player["WinMoney"] + player["Bet"] <= sum(min(player["Bet"], other["Bet"]) for other in players)
            paid_after_folding += player["Folded"] and player["WinMoney"] > -player["Bet"]
        assert table.table.departed == ()
    assert paid_after_folding
