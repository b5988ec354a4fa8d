"""Players of all three games who retry under a key until they are answered, and remember what they were told."""

import itertools
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.faults.tools import GAMES, NO_CLOCKS, keyed
from tests.kit import ok, until

KILLS = int(os.environ.get("CROUPIER_TEST_KILLS", "4"))
SETTINGS = {"starting_coins": 10**9}
"""For a server at which nobody runs out of coins."""

_STACK = 10**6
_CRAPS_BETS = ("pass", "come", "field", "place", "hard")
_NOT_CHOSEN = ("allIn", "sitOut", "passDice")
_NOT_IN_HISTORY = ("deal", "topUp")
_BLINDS = ("smallBlind", "bigBlind")


class Gambler:
    def __init__(self, player, servers):
        self.player, self.servers = player, servers
        self.moves, self.debits, self.rounds_seen = [], [], set()
        self._luck = random.Random(player.id)
        self._keys = itertools.count()
        self._bet = 0
        self._last_round, self._since_roll = None, 0

    def ask(self, path, headers=None, **query):
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                http = self._luck.choice(self.servers).http
                answer = http.get(path, params=query, headers=self.player.headers | (headers or {}))
                if answer.status_code != 503:
                    return answer
            time.sleep(0.05)
        raise AssertionError(f"{path} was never answered")

    def step(self):
        """Makes one of the moves on offer, if there is any."""
        view = ok(self.ask(self.player.path("refresh")))
        if view["RoundId"] != self._last_round:
            self._last_round, self._since_roll = view["RoundId"], 0
            self.rounds_seen.add(view["RoundId"])
        offers = [offer for offer in view["You"]["Actions"] if self._likes(offer, view)]
        if not offers:
            time.sleep(0.01)
            return
        name = self._luck.choice(sorted({offer["Action"] for offer in offers}))
        route, query, debit = self._spell(self._luck.choice([offer for offer in offers if offer["Action"] == name]))
        path, key = self.player.path(route), keyed(f"move-{next(self._keys)}")
        answer = self.ask(path, key, **query)
        # A neighbour's move may have come first.
        if answer.status_code != 400:
            ok(answer)
            self.moves.append(name)
            self.debits += [debit] if debit else []
            self._since_roll += 1

    def _likes(self, offer, view):
        if "On" in offer or "BetId" in offer:
            # History keeps only so many moves between two rolls.
            needed = offer.get("On") == "pass" and view["Shooter"] == self.player.id and self._since_roll < 10
            return needed or (self._since_roll < 3 and offer.get("On", "pass") in _CRAPS_BETS)
        return offer["Action"] not in _NOT_CHOSEN

    def _spell(self, offer):
        """The route, its query, and what it takes from the balance."""
        name = offer["Action"]
        if name == "remove":
            return f"remove/{offer['BetId']}", {}, 0
        if offer["Min"] is None:
            return name, {}, {"double": self._bet, "split": self._bet, "insurance": self._bet // 2}.get(name, 0)
        coins = self._bet = min(offer["Min"] + self._luck.randrange(20), offer["Max"])
        query = {"on": offer["On"]} if "On" in offer else {}
        if offer.get("Numbers"):
            query["number"] = self._luck.choice(offer["Numbers"])
        return f"{name}/{coins}", query, 0 if self.player.game == "poker" and name != "topUp" else coins

    def read_all(self, path, name):
        """Every page of a list, oldest first."""
        found, query = [], {"limit": 200}
        while page := ok(self.ask(path, **query))[name]:
            found += page
            query["before"] = page[-1]["Id"]
        return found[::-1]


class Crowd:
    """In each game, two people at one table, and one with a bot at another. No clock moves for anyone."""

    def __init__(self, *servers):
        self.tables, self._first_versions = {}, {}
        for game, people in itertools.product(GAMES, (2, 1)):
            limits = {"maxBuyIn": 2 * _STACK} if game == "poker" else {}
            players = [servers[0].player() for _ in range(people)]
            table = players[0].create(game, **NO_CLOCKS[game], **limits)
            self.tables[table] = [Gambler(player, servers) for player in players]
            for gambler in self.tables[table]:
                gambler.player.join(table, **({"buyIn": _STACK} if game == "poker" else {}))
                gambler.debits += [_STACK] if game == "poker" else []
            if people == 1:
                players[0].do("addBot")
            else:
                self._first_versions[table] = table.view()["Version"]
        self.gamblers = [gambler for seated in self.tables.values() for gambler in seated]
        self._playing = []

    @property
    def answered(self):
        return sum(len(gambler.moves) for gambler in self.gamblers)

    @contextmanager
    def playing(self):
        stop = threading.Event()

        def play(gambler):
            while not stop.is_set():
                gambler.step()

        with ThreadPoolExecutor(len(self.gamblers)) as threads:
            self._playing = [threads.submit(play, gambler) for gambler in self.gamblers]
            try:
                yield self
            finally:
                stop.set()
        self._raise_failures()

    def _raise_failures(self):
        for future in self._playing:
            if future.done():
                future.result()

    def play_on(self, moves=20):
        """Returns at a random moment after so many more moves."""
        goal = self.answered + moves
        until(lambda: self._raise_failures() or self.answered >= goal, 90)
        time.sleep(random.uniform(0, 0.2))

    def check(self):
        """Each answered move is in the history, the ledger and the version once, and no other move is."""
        for table, gamblers in self.tables.items():
            told = {gambler: len(_recordable(gambler.moves)) for gambler in gamblers}
            begun = set().union(*(gambler.rounds_seen for gambler in gamblers)) - {None}
            _finish_rounds(table, gamblers)
            rounds = gamblers[0].read_all(f"/tables/{table.id}/rounds", "rounds")
            assert begun <= {each["Id"] for each in rounds}, f"a round of {table.game} never ended"
            for gambler in gamblers:
                player = gambler.player
                moves = [move for each in rounds for move in each["Moves"] if move["PlayerId"] == player.id]
                recorded = [move["Action"] for move in moves if move["Action"] not in _BLINDS]
                assert len(recorded) >= told[gambler]
                assert recorded == _recordable(gambler.moves)[: len(recorded)], table.game
                entries = gambler.read_all(f"/player/{player.id}/ledger", "entries")
                assert [-entry["Amount"] for entry in entries if entry["Amount"] < 0] == gambler.debits, table.game
            if table in self._first_versions:
                made = sum(len(gambler.moves) for gambler in gamblers)
                assert table.view()["Version"] == self._first_versions[table] + made, table.game


def _recordable(moves):
    return [move for move in moves if move not in _NOT_IN_HISTORY]


def _finish_rounds(table, gamblers):
    """Plays until the round under way, and the one that has been bet on, are in the history."""
    path = f"/tables/{table.id}/rounds"
    latest, ends, deadline = None, -1, time.monotonic() + 90
    while ends < 2:
        assert time.monotonic() < deadline, f"the {table.game} table is stuck: {table.view()}"
        newest = [each["Id"] for each in ok(gamblers[0].ask(path, limit=1))["rounds"]]
        latest, ends = newest, ends + (newest != latest)
        for gambler in gamblers:
            gambler.step()
