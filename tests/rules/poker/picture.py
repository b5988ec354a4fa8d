"""A poker table drawn from one reader's events."""

from dataclasses import dataclass, field

from tests.rules.picture import Picture

POSITIONS = ("Button", "SmallBlindSeat", "BigBlindSeat")
SHOWN = (
    "Id",
    "Stack",
    "Bet",
    "WinMoney",
    "State",
    "LastAction",
    "Cards",
    "Hand",
    "Low",
    "Mucked",
    "Showed",
    "TimeBank",
)


@dataclass
class Place:
    """A player in one seat. One who leaves and comes back during a hand has two."""

    player: int
    stack: int = 0
    out: bool = False
    bank: int | None = None
    state: str = "Waiting"
    bet: int = 0
    win: int | None = None
    last: str | None = None
    cards: list = field(default_factory=list)
    hand: dict | None = None
    low: list | None = None
    mucked: bool | None = None
    showed: bool | None = None
    public: bool = False

    def shown(self, viewer, state):
        cards = self.cards if self.public or self.player == viewer else []
        values = self.player, self.stack, self.bet, self.win, state, self.last, cards, self.hand
        return dict(zip(SHOWN, (*values, self.low, self.mucked, self.showed, self.bank), strict=True))


class PokerPicture(Picture):
    def __init__(self, reader):
        super().__init__(reader)
        self.seated, self.last_left = {}, {}
        self.positions = dict.fromkeys(POSITIONS)
        self.clear("Waiting")

    def clear(self, phase):
        self.phase, self.dealt_in, self.board, self.log, self.pots = phase, {}, [], [], []
        self.pot = self.current_bet = self.to_call = 0
        self.to_act, self.pots_are_current = None, False

    def on_joined(self, event):
        super().on_joined(event)
        self.seated[event["PlayerId"]] = Place(event["PlayerId"])

    def on_left(self, event):
        super().on_left(event)
        self.last_left[event["PlayerId"]] = self.seated.pop(event["PlayerId"])
        self.last_left[event["PlayerId"]].bank = None

    def on_time_bank(self, event):
        self.seated[event["PlayerId"]].bank = event["Seconds"]

    def on_buy_in(self, event):
        self.seated[event["PlayerId"]].stack += event["Coins"]

    def on_cash_out(self, event):
        place = (self.dealt_in if event["RoundId"] else self.last_left)[event["PlayerId"]]
        assert place.stack == event["Coins"] > 0
        place.stack = 0

    def on_round_started(self, event):
        super().on_round_started(event)
        self.clear("Preflop")
        self.positions = {key: event[key] for key in POSITIONS}
        self.seated = {player: Place(player, was.stack, was.out, was.bank) for player, was in self.seated.items()}

    def entrant(self, event):
        assert event["RoundId"] == self.round_id
        player = event["PlayerId"]
        if player not in self.dealt_in:
            self.dealt_in[player] = self.seated[player]
            self.seated[player].state = "Active"
        return self.dealt_in[player]

    def on_move(self, event):
        player, action = event["PlayerId"], event["Action"]
        if action in ("sitOut", "sitIn"):
            self.seated[player].out = action == "sitOut"
        elif action == "topUp":
            self.seated[player].stack += event["Coins"]
            assert self.seated[player].stack == event["Stack"]
        elif action == "show":
            assert self.phase == "Waiting"
            self.entrant(event).showed = True
        elif action != "deal":
            self.play(self.entrant(event), action, event)

    def play(self, place, action, event):
        added = event["Coins"] - place.bet if action in ("bet", "raise", "allIn") else event["Coins"]
        place.stack -= added
        place.bet += 0 if action == "ante" else added
        place.state = "Folded" if action == "fold" else "Active" if place.stack else "AllIn"
        self.pot += added
        self.pots_are_current = False
        self.log.append({"Street": self.phase, "PlayerId": place.player, "Action": action, "Coins": event["Coins"]})
        assert place.stack == event["Stack"]
        if action == "bigBlind":
            assert event["Missed"] == (self.seats[place.player][0] != self.positions["BigBlindSeat"])
        if action in ("ante", "smallBlind", "bigBlind", "straddle"):
            assert event["By"] == "House"
        else:
            assert place.player == self.to_act if place.player in self.seats else event["By"] == "House"
            place.last = action

    def on_card(self, event):
        if event["To"] == "Board":
            self.board.append(event["Card"])
        else:
            assert (event["Card"] is not None) == (event["PlayerId"] == self.reader)
            self.entrant(event).cards += filter(None, [event["Card"]])

    def on_to_act(self, event):
        self.to_act, self.current_bet, self.to_call = event["PlayerId"], event["CurrentBet"], event["ToCall"]

    def on_street(self, event):
        self.phase, self.pots, self.pots_are_current = event["Street"], event["Pots"], True
        assert sum(pot["Coins"] for pot in self.pots) == self.pot and not any(pot["Winners"] for pot in self.pots)
        for place in self.dealt_in.values():
            place.bet = 0

    def on_refund(self, event):
        self.entrant(event).stack += event["Coins"]
        self.pot -= event["Coins"]

    def on_reveal(self, event):
        place = self.entrant(event)
        assert place.cards in ([], event["Cards"])
        place.cards, place.public = event["Cards"], True

    def on_muck(self, event):
        self.entrant(event).mucked = True

    def on_payout(self, event):
        if not self.paid:
            self.pots, self.pots_are_current = [], True
        super().on_payout(event)
        place = self.entrant(event)
        place.stack += event["Coins"]
        place.bet, place.win, place.hand = 0, self.paid[place.player], event["Hand"]
        place.low = event.get("Low")
        if event["PotIndex"] == len(self.pots):
            self.pots.append({"Coins": 0, "Contenders": [], "Winners": []})
        pot = self.pots[event["PotIndex"]]
        pot["Coins"] += event["Coins"] - event["WinMoney"]
        pot["Contenders"] += [place.player] * (event["Outcome"] != "Fold")
        pot["Winners"] += [place.player] * (event["Outcome"] in ("Win", "Split"))
        for half in event.get("Halves", ()):
            pot.setdefault(f"{half}Winners", []).append(place.player)

    def on_round_ended(self, event):
        super().on_round_ended(event)
        self.phase, self.to_act, self.current_bet = "Waiting", None, 0

    def state_of(self, place):
        holds_cards = self.phase != "Waiting" and place.state in ("Active", "AllIn")
        return "SittingOut" if (place.out or not place.stack) and not holds_cards else place.state

    def check(self, view):
        super().check(view)
        drawn = {"Phase": self.phase, "Board": self.board, "Pot": self.pot, "Log": self.log, **self.positions}
        drawn |= {"ToAct": self.to_act, "CurrentBet": self.current_bet}
        if self.pots_are_current:
            drawn["Pots"] = self.pots
        assert drawn == {key: view[key] for key in drawn}
        viewer = self.reader if view["You"] else None
        if viewer and viewer == self.to_act:
            assert self.to_call == view["You"]["ToCall"]
        seated = [place.shown(viewer, self.state_of(place)) for place in self.seated.values()]
        gone = [place for place in self.dealt_in.values() if place is not self.seated.get(place.player)]
        for mine, players in (
            (seated, view["Players"]),
            ([each.shown(viewer, each.state) for each in gone], view["Departed"]),
        ):
            assert by_id(mine) == by_id(players)


def by_id(players):
    return {player["Id"]: [player.get(key) for key in SHOWN] for player in players}
