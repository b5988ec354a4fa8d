"""A tournament's entrants, who follow their seats from table to table and retry under a key until they are answered."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.faults.crowd import Gambler
from tests.faults.tools import keyed
from tests.kit import ok, until

BUY_IN = 100
_OPTIONS = {"chips": 400, "blinds": "20,30,40,60", "levelSeconds": 3, "autoDealSeconds": 0, "turnSeconds": 0}
_WEIGHTS = {"deal": 1, "check": 4, "call": 4, "fold": 3, "allIn": 1}


class Entrant(Gambler):
    has_entered = False

    def play(self, tournament, stop):
        """Enters, and plays until they have a place."""
        ok(self._send(f"enter/{tournament}"))
        self.has_entered = True
        while not stop.is_set():
            answer = self.ask(self.player.path("refresh"))
            if answer.status_code == 200:
                self._move(ok(answer))
                continue
            entrants = ok(self.ask(f"/tournaments/{tournament}"))["tournament"]["Entrants"]
            if any(each["Id"] == self.player.id and each["Place"] for each in entrants):
                return
            stop.wait(0.5)

    def _move(self, view):
        table = view["Table"]["Id"]
        offered = [offer["Action"] for offer in view["You"]["Actions"] if offer["Action"] in _WEIGHTS]
        if not offered:
            self.ask(self.player.path("refresh"), table=table, since=view["Version"], wait=5)
            return
        (move,) = self._luck.choices(offered, [_WEIGHTS[each] for each in offered])
        answer = self._send(move, table=table)
        if move == "deal":
            # A neighbour may have dealt first.
            assert answer.status_code in (200, 400), answer.text
        else:
            ok(answer)
            self.moves.append(move)

    def _send(self, route, **query):
        return self.ask(self.player.path(route), keyed(f"move-{next(self._keys)}"), **query)


class Field:
    """The tournament starts when all have entered. No clock moves for anyone."""

    def __init__(self, players, servers):
        for player in players:
            player.game = "poker"
        self.entrants = [Entrant(player, servers) for player in players]
        options = _OPTIONS | {"entrants": len(players), "buyIn": BUY_IN}
        self.id = players[0].do("createTournament/Friday", **options)["tournament"]["Id"]
        self._playing = []

    @property
    def answered(self):
        return sum(entrant.has_entered + len(entrant.moves) for entrant in self.entrants)

    @property
    def is_over(self):
        done = [future.result() for future in self._playing if future.done()]
        return len(done) == len(self.entrants)

    @contextmanager
    def playing(self):
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.entrants)) as threads:
            self._playing = [threads.submit(each.play, self.id, stop) for each in self.entrants]
            try:
                yield self
            finally:
                stop.set()

    def play_on(self):
        """Whether the tournament is still on after a few more entries or moves."""
        goal = self.answered + random.randrange(5, 40)
        until(lambda: self.is_over or self.answered >= goal, 90)
        return not self.is_over

    def check(self):
        """Each buy-in, prize and answered move is there once."""
        first = self.entrants[0]
        shown = ok(first.ask(f"/tournaments/{self.id}"))["tournament"]
        prizes = {each["Id"]: each["Prize"] for each in shown["Entrants"]}
        places = sorted(each["Place"] for each in shown["Entrants"])
        assert (shown["Status"], sum(prizes.values())) == ("Finished", BUY_IN * len(self.entrants))
        # Equals share the best of their places.
        assert places == [places.index(place) + 1 for place in places] and places[1] == 2
        hands = {}
        for entrant in self.entrants:
            player = entrant.player.id
            paid = [each["Amount"] for each in entrant.read_all(f"/player/{player}/ledger", "entries")]
            assert paid[1:] == [-BUY_IN, *filter(None, [prizes[player]])]
            hands |= {each["Id"]: each for each in entrant.read_all(f"/player/{player}/rounds", "rounds")}
        moves = [move for hand in hands.values() for move in hand["Moves"] if not move["Action"].endswith("Blind")]
        assert Counter(move["PlayerId"] for move in moves) == Counter(
            {entrant.player.id: len(entrant.moves) for entrant in self.entrants}
        )
