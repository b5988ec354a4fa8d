"""Every act of a host and of the admin, at random moments of play on a real server."""

import random
from collections import Counter

import pytest

from croupier.service.checks.verify import read_round, verify
from tests.kit import PASSWORD, InProcess, ok
from tests.operators import KEY, Operator

GAMES = ("blackjack", "craps", "poker")
ON_PLAYER = ["kick/{}", "kick/{}?ban=true", "unban/{}", "host/{}", "mute/{}", "unmute/{}"]
ON_TABLE = ["pause", "resume", "resume", "newCode", "chat", "close"]
ON_ACCOUNT = ["coins", "token", "password", "rename", "ban", "erase", "reset"]


class Evening:
    def __init__(self, server, seed):
        self.server, self.admin, self.random = server, Operator(server), random.Random(seed)
        self.key = {"Authorization": f"Bearer {KEY}"}
        self.everyone, self.tables, self.granted, self.done = [], [], 0, Counter()
        self.players = [self.new_player() for _ in range(5)]
        self.open = {game: self.new_table(game) for game in GAMES}

    def new_player(self):
        self.everyone.append(self.admin.player(f"guest{len(self.everyone)}"))
        return self.everyone[-1]

    def new_table(self, game):
        host = self.random.choice(self.players)
        self.tables.append(host.create(game, access="private", **{"betSeconds": 0} if game == "craps" else {}))
        if self.random.random() < 0.5:
            host.do("addBot", table=self.tables[-1].id)
        return self.tables[-1]

    def view(self, table):
        return ok(self.server.http.get(f"/tables/{table.id}", headers=self.key))

    def note(self, name, answer):
        assert answer.status_code in (200, 400, 401, 403, 404), answer.text
        self.done[name] += answer.is_success
        return answer.is_success

    def play(self, table):
        for player in self.random.sample(self.players, 3):
            player.game = table.game
            view = player.send("refresh", table=table.id)
            if not view.is_success:
                self.note("join", player.send(f"join/{table.id}", code=self.view(table)["Code"], also=True))
            elif actions := [each for each in ok(view)["You"]["Actions"] if each.get("On", "pass") == "pass"]:
                action = self.random.choice(actions[:2] if table.game == "poker" else actions)
                if action["Action"] != "remove":
                    route = action["Action"] + (f"/{action['Min']}" if action["Min"] else "")
                    self.note("move", player.send(route, table=table.id))

    def host(self, table, power):
        host = next(each for each in self.everyone if each.id == self.view(table)["HostId"])
        headers = host.headers if host in self.players and self.random.random() < 0.7 else self.key
        path = f"/tables/{table.id}/{power.format(self.random.choice(self.players).id)}"
        if self.note(power, self.server.http.post(path, json={"Text": "hi"}, headers=headers)) and power == "close":
            self.open[table.game] = self.new_table(table.game)

    def manage(self, action):
        player, amount = self.random.choice(self.players), self.random.choice([-900, -50, 300])
        if action == "reset":
            self.note(action, self.admin.post("leaderboard/reset"))
            return
        body = {"Amount": amount, "Password": PASSWORD, "Username": f"renamed{self.done.total()}"}
        if self.note(action, self.admin.send(player, action, **body)) and action == "coins":
            self.granted += amount
        if action == "erase":
            self.players[self.players.index(player)] = self.new_player()
        elif action in ("ban", "password"):
            self.note("unban", self.admin.send(player, "unban"))
            player.token = self.admin.do(player, "token")["Token"]


@pytest.mark.slow
def test_no_power_loses_a_coin_or_leaves_a_round_unfinished(tmp_path, database):
    with InProcess(tmp_path, database, sandbox=True, admin_key=KEY) as server:
        evening = Evening(server, seed=database.partition(":")[0])
        chance, powers = evening.random, ON_PLAYER + ON_TABLE + ON_ACCOUNT
        # The cards are not seeded, so it goes on until each power has been used with success.
        for lap in range(30):
            for power in chance.sample(powers, len(powers)):
                table = evening.open[chance.choice(GAMES)]
                for _ in range(2):
                    evening.play(table)
                evening.manage(power) if power in ON_ACCOUNT else evening.host(table, power)
                if chance.random() < 0.2:
                    server.skip(61)
            server.audit()
            if lap >= 2 and all(evening.done[power] for power in powers):
                break
        assert all(evening.done[power] for power in powers) and evening.done["move"] > 50

        for table in evening.tables:
            ok(server.http.post(f"/tables/{table.id}/close", headers=evening.key))
        for _ in range(20):
            if any(evening.view(table)["Players"] for table in evening.tables):
                server.skip(61)
        won = 0
        for table in evening.tables:
            view = evening.view(table)
            lines = server.http.get(f"/tables/{table.id}/export", headers=evening.key).content.splitlines()
            rounds = [read_round(line) for line in lines]
            assert view["Players"] == [] and view["RoundId"] == (rounds[-1]["Id"] if rounds else None)
            assert all(verify(each) for each in rounds)
            won += sum(result["WinMoney"] for each in rounds for result in each["Results"] if not result["Bot"])
        balances = [ok(evening.admin.get(f"players/{each.id}"))["player"]["Balance"] for each in evening.everyone]
        assert sum(balances) == 1000 * len(balances) + evening.granted + won
        server.audit()
