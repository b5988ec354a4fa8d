"""A craps table on which a scenario takes a few lines."""

import msgspec
import pytest

from croupier.rules.games.craps.game import CRAPS
from croupier.rules.refusal import Refusal
from croupier.rules.simulator import Simulator


def pair(roll):
    """`(2, 2)` as it is; a total such as `4` as an easy way, where it has one."""
    return roll if isinstance(roll, tuple) else (max(1, roll - 6), min(6, roll - 1))


class Craps(Simulator):
    """Players 1 to `players` sit with 1,000 coins each. Nobody waits for bets unless `betSeconds` is given."""

    def __init__(self, players=1, seed=0, balance=1000, **options):
        super().__init__(CRAPS, seed, **{"betSeconds": 0, **options})
        for player in range(1, players + 1):
            self.sit(player, balance)

    @property
    def shooter(self):
        return self.table.state.shooter

    def bet(self, coins, on="pass", number=None, by=1, working=None):
        self.move(by, "bet", coins, on=on, number=number, working=working)

    def remove(self, on, by=1):
        self.move(by, "remove", betid=next(bet["Id"] for bet in self.player(by)["Bets"] if bet["On"] == on))

    def load(self, *rolls):
        self.script(*("{} {}".format(*pair(roll)) for roll in rolls))

    def roll(self, *rolls):
        for roll in rolls:
            self.load(roll)
            self.move(self.shooter, "roll")

    def shoot(self, *rolls):
        """Rolls, with a coin on the line whenever the shooter needs one."""
        for roll in rolls:
            if not self.offers("roll", self.shooter):
                self.bet(self.table.options.min_bet, by=self.shooter)
            self.roll(roll)

    def player(self, player=1):
        return next(each for each in self.view()["Players"] if each["Id"] == player)

    def bets(self, player=1):
        return [(bet["On"], bet["Number"], bet["Coins"]) for bet in self.player(player)["Bets"]]

    def wins(self, player=1):
        return {result["On"]: result["WinMoney"] for result in self.player(player)["Results"]}

    def offers(self, action, player=1):
        return [each for each in self.view(player)["You"]["Actions"] if each["Action"] == action]

    def ranges(self, on, player=1):
        return [(each["Min"], each["Max"], each["Numbers"]) for each in self.offers("bet", player) if each["On"] == on]

    def shown(self, index=-1):
        """A round as it comes over the wire."""
        return msgspec.json.decode(msgspec.json.encode(self.round_view(self.rounds[index])))


def refused(code, words=None):
    return pytest.raises(Refusal, match=words, check=lambda refusal: refusal.code == code)
