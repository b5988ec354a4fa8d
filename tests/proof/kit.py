"""Played rounds as they come over the wire, and what each verifier makes of them."""

import json
import random
from functools import cache

from croupier.registry import installed_games
from croupier.rules.refusal import Disproof
from croupier.rules.simulator import Simulator
from croupier.service.checks import verify
from tests.proof import second_verifier
from tests.rules.offers import listed

SEEDS = ["lucky", "7", " two  words ", "n\u00e9🎲", "ne\u0301", 'a"b\\c&d=e+%', "\0\n", "x" * 128]


def failing_step(shown, commitment=None):
    """Where `croupier verify` stops, or None if the round holds."""
    try:
        verify.verify(verify.read_round(json.dumps(shown).encode()), commitment)
    except Disproof as disproof:
        return disproof.step
    return None


def second_failing_step(shown, commitment=None):
    try:
        second_verifier.verify(shown, commitment)
    except second_verifier.Failed as failed:
        return failed.args[0]
    return None


def agreed_step(shown, commitment=None):
    step = failing_step(shown, commitment)
    assert second_failing_step(shown, commitment) == step
    return step


def nodes(node, path=()):
    """Every value below `node`, with its path."""
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key), child
        yield from nodes(child, (*path, key))


def changed(node, path, value):
    """A copy with `value` at `path`."""
    if not path:
        return value
    copy = node.copy()
    copy[path[0]] = changed(node[path[0]], path[1:], value) if path[1:] else value
    return copy


class Rehearsal(Simulator):
    """A table whose players make random legal moves."""

    def __init__(self, game, players, seed=0, **options):
        super().__init__(installed_games()[game], seed, **options)
        self.rng = random.Random(seed)
        for player in range(1, players + 1):
            # Ids of one and two digits, whose order as numbers is not their order as text.
            self.sit(player * 4, 10**9)

    def send_seed(self, player, text):
        self.run(lambda engine: engine.seed(player, text))

    def offers(self):
        return [(seat.player, offer) for seat in self.table.seats for offer in self.view(seat.player)["You"]["Actions"]]

    def play(self, rounds, weights, seeded=0.7):
        """`weights` says how often each move is chosen when it is open, and `seeded` how often it brings a seed."""
        while len(self.rounds) < rounds:
            offers = [(player, offer) for player, offer in self.offers() if offer["Action"] in weights]
            [(player, offer)] = self.rng.choices(offers, [weights[offer["Action"]] for _, offer in offers])
            if self.rng.random() < seeded:
                self.send_seed(player, self.rng.choice(SEEDS))
            coins = offer["Min"] and min(offer["Min"] + self.rng.randrange(20), offer["Max"])
            number = self.rng.choice(offer.get("Numbers") or [None])
            self.make(player, listed(offer, coins, number))
        return self

    def make(self, player, move):
        self.run(lambda engine: engine.move(player, move))

    def close(self):
        """All leave, which retires a shoe and has the house roll out craps bets. Gives every round."""
        viewers = [None, *(seat.player for seat in self.table.seats)]
        for player in viewers[1:]:
            self.leave(player)
        return [self.shown(finished, self.rng.choice(viewers)) for finished in self.rounds]

    def shown(self, finished, viewer=None):
        return json.loads(json.dumps(self.round_view(finished, viewer)))


BLACKJACK_MOVES = {
    "bet": 1,
    "hit": 6,
    "stand": 3,
    "double": 1,
    "split": 50,
    "insurance": 2,
    "noInsurance": 2,
    "surrender": 0.3,
}
CRAPS_MOVES = {"bet": 1, "remove": 0.3, "roll": 40, "passDice": 1}
POKER_MOVES = {"deal": 1, "check": 8, "call": 8, "bet": 1, "raise": 1, "fold": 3, "topUp": 0.2, "sitIn": 1, "show": 1}
POKER_TABLES = [
    (2, {}),
    (4, {"variant": "omahaHiLo", "limit": "fixed", "showdown": "muck"}),
    (9, {"variant": "shortDeck", "smallBlind": 0, "blindBy": "button", "ante": 1}),
    (10, {"variant": "omaha", "straddle": True, "ante": 2, "anteBy": "bigBlind"}),
]


def _past_the_last_card():
    """One deck and a seed that deals so many pairs that splitting and hitting take more than 52 cards."""
    table = Rehearsal("blackjack", 5, decks=1)
    table.send_seed(4, "422571")
    while not table.rounds:
        offers = [(player, offer["Action"]) for player, offer in table.offers()]
        player, action = next(each for liked in ("bet", "split", "hit") for each in offers if each[1] == liked)
        table.move(player, action, 10 if action == "bet" else None)
    return table.close()


@cache
def played(game):
    """Shared between tests: never change one."""
    if game == "blackjack":
        return [
            *_past_the_last_card(),
            *Rehearsal(game, 5, 1, decks=1, penetration=0.85).play(50, BLACKJACK_MOVES).close(),
            *Rehearsal(game, 3, 2, decks=8, penetration=0.3, hitSoft17=True).play(30, BLACKJACK_MOVES).close(),
            *Rehearsal(game, 1, 3).play(40, BLACKJACK_MOVES).close(),
            *Rehearsal(game, 2, 4, peek=True, doubleOn="9-11").play(30, BLACKJACK_MOVES).close(),
        ]
    if game == "craps":
        tables = [Rehearsal(game, players, players, betSeconds=0).play(50, CRAPS_MOVES) for players in (1, 3)]
    else:
        tables = [Rehearsal(game, n, n, seats=10, **options).play(26, POKER_MOVES) for n, options in POKER_TABLES]
    return [shown for table in tables for shown in table.close()]
