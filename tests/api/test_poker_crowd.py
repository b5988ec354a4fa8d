import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from croupier.rules.games.poker.game import POKER
from tests.kit import Server, ok, refused
from tests.rules.poker.kit import random_play

HANDS = 200
COINS = 100_000


def choose(view, rng):
    """Plays in turn, now and then by leaving; rebuys when broke; deals when it can."""
    me = next(player for player in view["Players"] if player["Id"] == view["You"]["Id"])
    actions = {action["Action"]: (action["Min"], action["Max"]) for action in view["You"]["Actions"]}
    if view["ToAct"] == me["Id"]:
        luck = rng.random()
        if luck < 0.3:
            return "leave" if luck < 0.02 else "fold"
        return "/".join(str(part) for part in random_play(actions, rng) if part)
    if "sitOut" not in actions:
        return f"topUp/{rng.randint(40, 400)}"
    return "deal" if "deal" in actions else None


def sit_through(player, finished, rng):
    """Follows the table's stream until the player wants to leave, or enough hands have been played."""
    acted_at = 0
    with player.stream() as views:
        for view in views:
            if last := view["You"]["LastResult"]:
                finished.add(last["RoundId"])
            action = choose(view, rng) if view["Version"] >= acted_at else None
            if action == "leave" or len(finished) >= HANDS:
                return
            if action:
                response = player.send(action)
                if action == "deal" and not response.is_success:
                    # Another client dealt first.
                    assert refused(response).code in ("hand_in_play", "not_enough_players")
                else:
                    acted_at = ok(response)["Version"]


def client(player, finished):
    rng = random.Random(player.id)
    try:
        while True:
            sit_through(player, finished, rng)
            if len(finished) >= HANDS:
                return
            player.do("leave")
            player.join(player.table, buyIn=rng.randint(40, 400))
    finally:
        # Wakes and ends the other clients, after a failure too.
        finished.update(range(-HANDS, 0))
        player.do("leave")


@pytest.mark.slow
def test_six_clients_play_200_hands_and_the_audit_passes(tmp_path, database):
    with Server(tmp_path, database, starting_coins=COINS) as server:
        table = server.table("poker", players=6, autoDealSeconds=0)
        players, finished = list(table.players), set()
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(client, players, [finished] * 6))
        rounds = table.rounds(limit=HANDS)
        assert len(rounds) == HANDS and any(len(hand["Pots"]) > 1 for hand in rounds)
        assert all(POKER.verify(hand) for hand in rounds)
        assert sum(player.balance() for player in players) == 6 * COINS
        server.audit()
        assert "Traceback" not in server.log.read_text()
