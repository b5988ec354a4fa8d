"""Poker scenarios in a few lines. Players 1, 2, ... sit in seats 1, 2, ..., and player 1 has the first button."""

import pytest

from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.variants import VARIANTS
from croupier.rules.refusal import Refusal
from croupier.rules.simulator import Simulator

OPTIONS = {"seats": 9, "smallBlind": 5, "minBuyIn": 1, "maxBuyIn": 10_000, "autoDealSeconds": 0}
BALANCE = 10_000


def script_for(holes, board=""):
    """The cards in the order of a first deal, given the hole cards in seat order: "AhAd KhKd"."""
    button, *others = holes.split()
    return [hole[lap : lap + 2] for lap in range(0, len(button), 2) for hole in (*others, button)] + board.split()


class Holdem(Simulator):
    def __init__(self, *stacks, seed=0, **options):
        super().__init__(POKER, seed, **(OPTIONS | options))
        for player, stack in enumerate(stacks, 1):
            self.sit(player, BALANCE, buy_in=stack)

    def deal(self, holes=None, board=""):
        if holes:
            self.script(" ".join(script_for(holes, board)))
        self.move(self.table.seats[0].player, "deal")
        return self

    def play(self, plays):
        """Each by whoever is to act: "raise 30, call, fold"."""
        for play in plays.split(","):
            action, *coins = play.split()
            self.move(self.to_act, action, *map(int, coins))
        return self

    def finish(self, action="call"):
        while self.to_act:
            self.play(action)
        return self

    @property
    def to_act(self):
        return self.view()["ToAct"]

    @property
    def positions(self):
        view = self.view()
        return view["Button"], view["SmallBlindSeat"], view["BigBlindSeat"]

    @property
    def pots(self):
        return [(pot["Coins"], sorted(pot["Contenders"]), sorted(pot["Winners"])) for pot in self.view()["Pots"]]

    def each(self, key):
        return [player[key] for player in self.view()["Players"]]

    def actions(self, player=None):
        listed = self.view(player or self.to_act)["You"]["Actions"]
        return {action["Action"]: (action["Min"], action["Max"]) for action in listed}

    def refused(self, player, action, coins=None):
        with pytest.raises(Refusal) as caught:
            self.move(player, action, coins)
        return caught.value


def codes(cards):
    return " ".join(card["Code"] for card in cards)


def random_play(actions, rng):
    """Mostly calls and small raises, so that hands run deep, with all-ins enough for side pots."""
    weights = {"check": 6, "call": 6, "bet": 3, "raise": 2, "allIn": 0.7, "fold": 0 if "check" in actions else 2}
    names = [name for name in actions if name in weights]
    name = rng.choices(names, [weights[name] for name in names])[0]
    least, most = actions[name]
    return name, least and rng.choice([least, min(most, least * 2), rng.randint(least, most)])


def random_options(rng):
    """Any rules that agree with each other, for a table of three seats or more."""
    options = {
        "variant": rng.choice(list(VARIANTS)),
        "limit": rng.choice(["no", "pot", "fixed"]),
        "bigBlind": 10,
        "smallBlind": rng.choice([5, 5, 5, 0]),
        "ante": rng.choice([0, 0, 1, 10]),
        "anteBy": rng.choice(["all", "bigBlind"]),
        "straddle": rng.random() < 0.3,
        "showdown": rng.choice(["all", "muck"]),
        "newcomers": rng.choice(["free", "post"]),
        "timeBankSeconds": rng.choice([0, 30]),
    }
    if options["limit"] == "fixed":
        options["raiseCap"] = rng.randint(2, 5)
    if not options["smallBlind"]:
        options["blindBy"] = rng.choice(["bigBlind", "button"])
    return options


def random_table(rng):
    """Two to nine unequal stacks, some shorter than the blinds, and often an ante."""
    stacks = [rng.randint(1, rng.choice([25, 150, 150, 600, 600])) for _ in range(rng.randint(2, 9))]
    return Holdem(*stacks, seed=rng.random(), ante=rng.choice([0, 0, 1, 3]))


def varied_table(rng):
    """Any rules. At half of the tables the stacks are deep, since hands are mucked only when nobody is all-in."""
    depths = rng.choice([[(1, 25), (1, 150), (1, 600)], [(2000, 3000)]])
    stacks = [rng.randint(*rng.choice(depths)) for _ in range(rng.randint(2, 9))]
    return Holdem(*stacks, seed=rng.random(), seats=10, **random_options(rng))


def features(shown):
    """What a round has of the things that a test over random options must meet."""
    options, players = shown["Options"], shown["Players"]
    found = {
        "straddle": any(move["Action"] == "straddle" for move in shown["Moves"]),
        "table ante": options["anteBy"] == "bigBlind" and options["ante"],
        "button blind": options["blindBy"] == "button",
        "side pot": len(shown["Pots"]) > 1,
        "low": any("LowWinners" in pot for pot in shown["Pots"]),
        "mucked": any("Mucked" in player for player in players),
        "showed": any("Showed" in player for player in players),
    }
    return [options["variant"], options["limit"], *(name for name, is_there in found.items() if is_there)]


FEATURES = {
    *VARIANTS,
    "no",
    "pot",
    "fixed",
    "straddle",
    "table ante",
    "button blind",
    "side pot",
    "low",
    "mucked",
    "showed",
}


def show_some(table, rng):
    for seat in table.table.seats:
        if "show" in table.actions(seat.player) and rng.random() < 0.3:
            table.move(seat.player, "show")


def come_and_go(table, rng):
    """Between hands: players sit out and in, top up, leave, and come back, often with less than a blind."""
    for player in list(table.balances):
        coins = rng.randint(1, rng.choice([12, 150, 150]))
        if not table.table.seat_of(player):
            if rng.random() < 0.6:
                table.sit(player, buy_in=coins)
        elif "topUp" in (actions := table.actions(player)) and actions.keys().isdisjoint({"sitIn", "sitOut"}):
            table.move(player, "topUp", coins)
        elif rng.random() < 0.1:
            table.leave(player)
        else:
            table.move(player, "sitOut" if rng.random() < 0.2 else "sitIn")


def eventful_hands(rng, count, new_table=random_table):
    """Gives the table after each hand, which may have had missed blinds, leavers and time-outs."""
    while count:
        table = new_table(rng)
        for _ in range(8):
            come_and_go(table, rng)
            if count and table.table.seats and "deal" in table.actions(table.table.seats[0].player):
                table.deal()
                while table.to_act:
                    luck = rng.random()
                    if luck < 0.08:
                        table.leave(rng.choice(table.table.seats).player)
                    elif luck < 0.11:
                        table.wait(60)
                    else:
                        table.move(table.to_act, *random_play(table.actions(), rng))
                show_some(table, rng)
                count -= 1
                yield table


def missed_blinds(shown):
    """The ids of those who posted a big blind from another seat."""
    seats = {player["Id"]: player["Seat"] for player in shown["Players"]}
    posters = [move["PlayerId"] for move in shown["Moves"] if move["Action"] == "bigBlind"]
    return [player for player in posters if seats[player] != shown["BigBlindSeat"]]


def play_out(table, rng):
    while table.to_act:
        table.move(table.to_act, *random_play(table.actions(), rng))
    return table.rounds[-1]
