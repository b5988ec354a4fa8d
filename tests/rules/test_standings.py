"""While people and bots come and go at random, the leaderboard takes the stakes that were begun with no bot seated."""

import random
from collections import Counter

import pytest

from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.poker.game import POKER
from croupier.rules.simulator import Simulator
from croupier_roulette.game import Roulette
from tests.rules.test_bots_at_tables import PEOPLE, listed_move


def bots(sim):
    return [seat.player for seat in sim.table.seats if seat.bot_style]


def step(sim, rng):
    player, luck = rng.choice(PEOPLE), rng.random()
    if luck < 0.15 and not bots(sim):
        sim.sit(max(sim.balances) + 1, bot_style=next(iter(sim.game.bots)))
    elif luck < 0.15:
        sim.run(lambda engine: engine.dismiss(bots(sim)[0]))
    elif luck < 0.35:
        sim.wait(rng.choice([0.001, 0.001, 6, 16]))
    elif not sim.table.seat_of(player):
        sim.sit(player)
    elif luck > 0.95:
        sim.leave(player)
    elif move := listed_move(sim, player, rng):
        sim.run(lambda engine: engine.move(player, move))


@pytest.mark.parametrize("game", [BLACKJACK, CRAPS, Roulette()], ids=lambda game: game.name)
def test_a_result_against_the_house_counts_as_its_first_bet_did(game):
    sim, rng = Simulator(game), random.Random(1)
    sim.balances = dict.fromkeys(PEOPLE, 10**9)
    counts, cases = {}, Counter()
    for _ in range(1500):
        before, had_bots = game.stakes(sim.table.state), bool(bots(sim))
        counts |= {player: not had_bots for player in PEOPLE if player not in before}
        sim.rounds, sim.ranked = [], []
        step(sim, rng)
        results = [each for finished in sim.rounds for each in finished.results if not each.seat.bot_style]
        assert sim.ranked == [each for each in results if counts[each.seat.player]]
        cases.update((counts[each.seat.player], had_bots) for each in results)
    assert len(cases) == 4


def test_a_poker_hand_counts_for_all_or_if_a_bot_was_in_it_for_none():
    sim, rng = Simulator(POKER), random.Random(1)
    sim.balances = dict.fromkeys(PEOPLE, 10**9)
    for _ in range(1500):
        step(sim, rng)
    hands = [[each.seat for each in finished.results] for finished in sim.rounds]
    of_people = [seats for seats in hands if not any(seat.bot_style for seat in seats)]
    assert [each.seat for each in sim.ranked] == [seat for seats in of_people for seat in seats]
    assert 5 < len(of_people) < len(hands) - 5
