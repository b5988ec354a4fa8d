"""A craps table drawn from events alone. It knows only that a put bet lies as a come bet, and which bets rest."""

from collections import Counter, defaultdict

from tests.rules.picture import Picture

REST_ON_A_COME_OUT = ("place", "buy", "comeOdds", "fire")


class CrapsPicture(Picture):
    def __init__(self, reader):
        super().__init__(reader)
        self.bets = defaultdict(dict)
        """By player and id, as views have them."""
        self.decided = defaultdict(list)
        self.totals = Counter()
        self.gained = Counter()
        """The change in each balance."""
        self.rolls = []
        self.point = self.shooter = None
        self.finished = self.roll_held = False

    def bet_of(self, event):
        bet = self.bets[event["PlayerId"]][event["BetId"]]
        assert (bet["On"], bet["Coins"]) == (event["On"], event["Coins"])
        assert bet["Number"] == (None if event["Type"] == "BetMoved" else event["Number"])
        assert bet.get("WorksOnComeOut") == event.get("WorksOnComeOut")
        return bet

    def is_working(self, bet):
        return self.point is not None or "WorksOnComeOut" in bet or bet["On"] not in REST_ON_A_COME_OUT

    def take_down(self, event):
        del self.bets[event["PlayerId"]][self.bet_of(event)["Id"]]
        self.gained[event["PlayerId"]] += event["Coins"]

    def on_joined(self, event):
        super().on_joined(event)
        self.totals[event["PlayerId"]], self.decided[event["PlayerId"]] = 0, []

    def on_move(self, event):
        player = event["PlayerId"]
        if event["Action"] == "bet":
            on = "come" if event["On"] == "put" else event["On"]
            empty = {"Id": event["BetId"], "On": on, "Number": event["Number"], "Coins": 0}
            bet = self.bets[player].setdefault(event["BetId"], empty)
            bet["Coins"] += event["Coins"]
            bet.pop("WorksOnComeOut", None)
            if "WorksOnComeOut" in event:
                bet["WorksOnComeOut"] = True
            assert event["Working"] == self.is_working(bet)
            self.gained[player] -= event["Coins"]
        elif event["Action"] == "remove":
            self.take_down(event)
        else:
            assert player == (None if event["By"] == "House" else self.shooter)

    def on_refund(self, event):
        self.take_down(event)

    def on_roll(self, event):
        self.rolls.append(event["Dice"])
        self.point, self.roll_held = event["Point"], False
        self.finished = event["Result"] not in ("PointSet", None)
        self.decided.clear()

    def on_payout(self, event):
        super().on_payout(event)
        player = event["PlayerId"]
        assert event["Working"] == (event["Outcome"] != "Returned")
        self.decided[player].append({key: event[key] for key in ("On", "Number", "Coins", "WinMoney")})
        self.totals[player] += event["WinMoney"]
        self.gained[player] += event["WinMoney"]
        if not event["StaysUp"]:
            self.take_down(event)

    def on_bet_moved(self, event):
        self.bet_of(event)["Number"] = event["Number"]

    def on_bet_marked(self, event):
        self.bet_of(event)["Hits"] = event["Hits"]

    def on_bet_off(self, event):
        assert self.bet_of(event) and not event["Working"]

    def on_new_shooter(self, event):
        self.shooter = event["PlayerId"]

    def on_roll_held(self, _):
        self.roll_held = True

    def on_roll_opened(self, _):
        self.roll_held = False

    def on_point_cleared(self, _):
        self.point = None

    def check(self, view):
        super().check(view)
        assert (self.point, self.shooter, self.finished) == (view["Point"], view["Shooter"], view["Finished"])
        assert (self.rolls[-20:], self.roll_held) == (view["Rolls"], view["RollOpensAt"] is not None)
        for each in view["Players"]:
            assert [bet | {"Working": self.is_working(bet)} for bet in self.bets[each["Id"]].values()] == each["Bets"]
            assert (self.decided[each["Id"]], self.totals[each["Id"]]) == (each["Results"], each["Total"])
