from itertools import groupby

import pytest
from msgspec.structs import replace

from croupier.registry import installed_games
from croupier.rules.games.blackjack.shoe import Dealing
from tests.proof import second_verifier
from tests.proof.kit import BLACKJACK_MOVES, Rehearsal, agreed_step, played


def shoes(rounds):
    return [list(shoe) for _, shoe in groupby(rounds, lambda shown: shown["Proof"]["Commitment"])]


@pytest.mark.parametrize("game", installed_games())
def test_both_verifiers_accept_a_hundred_honest_rounds(game):
    rounds = played(game)
    assert len(rounds) >= 100
    assert sum(bool(shown["Proof"]["PlayerSeeds"]) for shown in rounds) >= 60
    for shown in rounds:
        assert agreed_step(shown, shown["Proof"]["Commitment"]) is None
        assert agreed_step(shown, "0" * 64) == "commitment"


def test_the_honest_rounds_reach_the_corners_of_the_scheme():
    blackjack, craps, poker = played("blackjack"), played("craps"), played("poker")
    one_deck = [
        (shown["Proof"]["Position"], len(shown["Cards"])) for shown in blackjack if shown["Options"]["decks"] == 1
    ]
    assert any(position and position + count > 52 for position, count in one_deck), "the discards"
    assert any(count > 52 for _, count in one_deck), "a fresh deck"
    assert {move["Action"] for shown in blackjack for move in shown["Moves"]} == set(BLACKJACK_MOVES)
    assert {shown["ByHouse"] for shown in craps} == {True, False}
    assert {len(shown["Board"]) for shown in poker} == {0, 3, 4, 5}
    assert {shown["Options"]["variant"] for shown in poker} == set(second_verifier.VARIANTS)
    assert {key for shown in poker for player in shown["Players"] for key in player} > {"Low", "Mucked", "Showed"}
    assert any(player["Folded"] and player["Cards"] for shown in poker for player in shown["Players"])
    assert {len(shown["Proof"]["PlayerSeeds"]) for shown in (*blackjack, *craps, *poker)} >= {0, 1, 2, 9}


def test_each_round_of_a_shoe_starts_where_the_last_one_ended():
    dealt = shoes(played("blackjack"))
    assert max(map(len, dealt)) > 5
    for shoe in dealt:
        second_verifier.verify_shoe(shoe)


def test_a_shoe_in_use_proves_nothing_yet():
    table = Rehearsal("blackjack", 1, penetration=0.5).play(1, BLACKJACK_MOVES)
    assert agreed_step(table.shown(table.rounds[0])) == "reveal"


def test_skipped_cards_pass_each_round_and_fail_the_whole_shoe():
    table = Rehearsal("blackjack", 1, penetration=0.5).play(1, BLACKJACK_MOVES)
    state = table.table.state
    cheat = Dealing(state.shoe, "", table.table.options)
    cheat.draw()
    shoe = replace(cheat.shoe(), position=state.shoe.position + 1)
    table.table = replace(table.table, state=replace(state, shoe=shoe))
    rounds = table.play(2, BLACKJACK_MOVES).close()
    assert [agreed_step(shown) for shown in rounds] == [None, None]
    with pytest.raises(second_verifier.Failed, match="cards"):
        second_verifier.verify_shoe(rounds)
