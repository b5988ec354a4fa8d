"""Twenty clients at one table of a real server, with real dice."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from croupier.rules.games.craps.game import CRAPS
from tests.kit import Server, refused

ROLLS = 200
# A roll may come between a client's view and its move.
STALE = {"bet_closed", "bet_locked", "bad_amount", "no_line_bet", "no_such_bet"}


class Crowd:
    def __init__(self, table):
        self.table, self.shooters, self.comebacks = table, [], []
        self.give_up_at = time.monotonic() + 240

    def play(self, player):
        luck = random.Random(player.id)
        try:
            while len(self.shooters) < ROLLS and time.monotonic() < self.give_up_at:
                view = player.view()
                if luck.random() < 0.04:
                    player.do("leave")
                    # Away for a roll or two.
                    time.sleep(0.05)
                    player.do(f"join/{self.table.id}")
                    self.comebacks.append(player.id)
                elif view["Shooter"] == player.id:
                    self.shoot(player, view, luck)
                else:
                    self.wager(player, view, luck)
                    # Nineteen who bet without a pause would crowd out the shooter.
                    time.sleep(0.4)
        finally:
            # One client's failure must not leave the others waiting for it.
            self.give_up_at = 0

    def shoot(self, player, view, luck):
        if luck.random() < 0.05:
            player.do("passDice")
            return
        if view["Phase"] == "ComeOut":
            player.do("bet/2", on=luck.choice(["pass", "dontPass"]))
        player.do("roll", seed=str(luck.random()))
        self.shooters.append(player.id)

    def wager(self, player, view, luck):
        action = luck.choice(view["You"]["Actions"])
        if action["Action"] == "remove":
            response = player.send(f"remove/{action['BetId']}")
        else:
            number = {"number": luck.choice(action["Numbers"])} if action["Numbers"] else {}
            response = player.send(f"bet/{action['Min']}", on=action["On"], **number)
        assert response.is_success or refused(response).code in STALE


def history(table):
    rounds = []
    while page := table.rounds(limit=200, **({"before": rounds[-1]["Id"]} if rounds else {})):
        rounds += page
    return rounds


@pytest.mark.slow
def test_twenty_clients_play_two_hundred_rolls_and_every_coin_is_accounted_for(tmp_path, database):
    with Server(tmp_path, database, starting_coins=10_000) as server:
        table = server.table("craps", players=20, seats=20, betSeconds=0, turnSeconds=0)
        crowd = Crowd(table)
        with ThreadPoolExecutor(20) as pool:
            list(pool.map(crowd.play, table.players))
        assert len(crowd.shooters) >= ROLLS
        assert len(set(crowd.shooters)) >= 10
        assert len(crowd.comebacks) >= 5
        server.audit()

        for player in table.players:
            player.do("leave")
        rounds, won = history(table), Counter()
        assert sum(not shown["ByHouse"] for shown in rounds) == len(crowd.shooters)
        for shown in rounds:
            assert CRAPS.verify(shown)
            won.update({result["Id"]: result["WinMoney"] for result in shown["Results"]})
        assert [player.balance() - 10_000 for player in table.players] == [won[player.id] for player in table.players]
        server.audit()
