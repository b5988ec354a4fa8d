"""A roulette table, drawn from events alone."""

from collections import Counter

from tests.rules.picture import Picture


def place(keys):
    return keys["PlayerId"], keys["On"], keys["Number"]


class RoulettePicture(Picture):
    def __init__(self, reader):
        super().__init__(reader)
        self.bets = Counter()
        self.pocket = None

    def on_move(self, event):
        if event["Action"] == "bet":
            self.bets[place(event)] += event["Coins"]

    def on_refund(self, event):
        assert self.bets.pop(place(event)) == event["Coins"]

    def on_spin(self, event):
        self.pocket = event["Pocket"]

    def on_payout(self, event):
        super().on_payout(event)
        assert self.bets.pop(place(event)) == event["Coins"]

    def check(self, view):
        super().check(view)
        assert self.pocket == view["Pocket"]
        assert self.bets == {place(bet): bet["Coins"] for bet in view["Bets"]}
        wins = self.results.get(self.round_id, {})
        assert all(player["WinMoney"] == wins.get(player["Id"]) for player in view["Players"])
