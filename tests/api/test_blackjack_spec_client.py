"""A client that knows only the eight basic routes and their keys, with no token, on a server with no sandbox."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit import Server, ok, profile, until

ROUNDS = 100
BET = 2


class SpecClient:
    def __init__(self, http, player_id):
        self.http, self.id = http, player_id
        assert http.post("/register", json=profile(f"client{player_id}")).json() == {"status": "ok"}

    def get(self, action):
        return ok(self.http.get(f"/player/{self.id}/{action}"))

    def refresh(self):
        data = self.get("refresh")
        return data["Finished"], next(player for player in data["Players"] if player["Id"] == self.id)

    def play_round(self):
        self.get(f"bet/{BET}")
        until(lambda: self.refresh()[1]["Cards"])
        _, me = self.refresh()
        cards, staked = me["Cards"], BET
        if me["CardValue"] in (10, 11):
            cards, staked = [*cards, self.get("double")["card"]], 2 * BET
        else:
            while self.refresh()[1]["CardValue"] < 17:
                cards = [*cards, self.get("hit")["card"]]
        # It cannot tell whether its hand has ended by itself, so it always stands.
        self.get("stand")
        until(lambda: self.refresh()[0])
        _, me = self.refresh()
        assert (me["Cards"], me["Bet"], me["Busted"]) == (cards, staked, me["CardValue"] > 21)
        assert me["WinMoney"] in ([-BET, -staked] if me["Busted"] else [-staked, -BET, 0, staked, BET * 3 // 2])
        return me["WinMoney"]

    def play(self):
        return sum(self.play_round() for _ in range(ROUNDS))


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 5])
def test_spec_client_plays_100_rounds(tmp_path, count):
    with Server(tmp_path) as server:
        clients = [SpecClient(server.http, player_id) for player_id in range(1, count + 1)]
        table_id = clients[0].get("createTable/Tisch 1")["table"]["Id"]
        for client in clients:
            client.get(f"join/{table_id}")
        with ThreadPoolExecutor(count) as pool:
            wins = list(pool.map(SpecClient.play, clients))

        balances = [ok(server.http.get(f"/player/{client.id}"))["player"]["Balance"] for client in clients]
        assert balances == [1000 + win for win in wins]
        rounds = ok(server.http.get(f"/tables/{table_id}/rounds", params={"limit": 200}))["rounds"]
        assert [len(finished["Results"]) for finished in rounds] == [count] * ROUNDS
        server.audit()
