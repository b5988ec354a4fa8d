"""People and bots come, play and go at random, in every game."""

import random

import msgspec
import pytest

from croupier.rules.engine import due_at
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.poker.game import POKER
from croupier.rules.simulator import Simulator
from tests.rules.offers import listed

PEOPLE = (1, 2, 3)
OPTIONS = {
    BLACKJACK: {"betSeconds": [0, 15], "penetration": [0, 0.85], "decks": [1, 6], "minBet": [1, 20]},
    CRAPS: {"betSeconds": [0, 5, 90], "minBet": [1, 20]},
    POKER: {"autoDealSeconds": [0, 5], "ante": [0, 3], "smallBlind": [1, 10], "minBuyIn": [1, 40]},
}


def listed_move(sim, player, rng):
    actions = sim.view(player)["You"]["Actions"]
    if not actions:
        return None
    # By name first, or craps' many bets would crowd out its rolls.
    name = rng.choice(sorted({action["Action"] for action in actions}))
    action = rng.choice([action for action in actions if action["Action"] == name])
    coins = action["Min"] and rng.choice([action["Min"], rng.randint(action["Min"], action["Max"])])
    return listed(action, coins, rng.choice(action.get("Numbers") or [None]))


def step(sim, rng):
    table, player, luck = sim.table, rng.choice(PEOPLE), rng.random()
    bots = [seat.player for seat in table.seats if seat.bot_style]
    room = len(table.seats) < table.options.seats
    if luck < 0.25:
        sim.wait(rng.choice([0.001, 0.001, 0.001, 6, 61, 901]))
    elif luck < 0.29 and room and len(bots) < 2:
        sim.sit(max(sim.balances) + 1, rng.choice([40, 1000]), bot_style=rng.choice(list(sim.game.bots)))
    elif 0.29 <= luck < 0.31 and bots:
        sim.run(lambda engine: engine.dismiss(rng.choice(bots)))
    elif not table.seat_of(player):
        if room and sim.balances[player] >= 40:
            sim.sit(player)
    elif luck > 0.95:
        sim.leave(player)
    elif move := listed_move(sim, player, rng):
        sim.run(lambda engine: engine.move(player, move))


def play(game, seed):
    rng = random.Random(seed)
    choices = {"turnSeconds": [0, 1, 60], **OPTIONS[game]}
    sim = Simulator(game, seed, **{name: rng.choice(values) for name, values in choices.items()})
    sim.balances = dict.fromkeys(PEOPLE, 1000)
    for _ in range(200):
        before = sim.view()
        step(sim, rng)
        after = sim.view()
        assert after == before or after["Version"] > before["Version"]
        assert sim.on_table == game.coins(sim.table.state) and min(sim.balances.values()) >= 0
        assert set(game.stakes(sim.table.state)) <= set(sim.table.involved)
    return sim


@pytest.mark.parametrize("game", OPTIONS, ids=lambda game: game.name)
@pytest.mark.parametrize("seed", range(10))
def test_once_the_people_have_gone_they_are_paid_the_bots_rest_and_every_round_verifies(game, seed):
    sim = play(game, seed)
    for player in sim.table.people:
        sim.leave(player)
    for _ in range(200):
        sim.wait(0.001)
    assert not set(game.stakes(sim.table.state)) & set(PEOPLE)
    assert due_at(game, sim.table) is None
    for finished in sim.rounds:
        assert game.verify(msgspec.json.decode(msgspec.json.encode(sim.round_view(finished))))
