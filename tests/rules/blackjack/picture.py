"""A blackjack table, drawn from events alone. It knows no card's value and no payout."""

from collections import Counter

from tests.rules.picture import Picture


def new_hand(bet, cards=()):
    return {"Cards": list(cards), "Bet": bet, "Outcome": None}


class BlackjackPicture(Picture):
    def __init__(self, reader):
        super().__init__(reader)
        self.next_bets = {}
        self.spots = {}
        self.dealer = {"Cards": [], "CardValue": 0}
        self.shoe = None
        self.peek_due = False
        self.gained = Counter()
        """What each balance has changed by."""

    def on_shoe_started(self, event):
        assert self.shoe is None
        self.shoe = {"Commitment": event["Commitment"], "CardsLeft": event["CardsLeft"]}

    def on_shoe_ended(self, event):
        assert self.shoe["Commitment"] == event["Commitment"]
        self.shoe = None

    def on_refund(self, event):
        assert self.next_bets.pop(event["PlayerId"]) == (event["RoundId"], event["Coins"])
        self.gained[event["PlayerId"]] += event["Coins"]

    def on_round_started(self, event):
        super().on_round_started(event)
        assert {round_id for round_id, _ in self.next_bets.values()} == {self.round_id}
        self.spots = {
            player: {"Hands": [new_hand(coins)], "ActiveHand": None, "Insurance": 0, "Deciding": False}
            for player, (_, coins) in self.next_bets.items()
        }
        self.next_bets, self.dealer = {}, {"Cards": []}

    def on_move(self, event):
        player, action, coins, at = event["PlayerId"], event["Action"], event["Coins"], event["Hand"]
        assert (event["By"] == "House") == (player not in self.seats)
        self.gained[player] -= coins or 0
        if action == "bet":
            self.next_bets[player] = (event["RoundId"], coins)
            return
        spot = self.spots[player]
        assert (event["RoundId"], at) == (self.round_id, spot["ActiveHand"])
        hands, spot["ActiveHand"] = spot["Hands"], event["ActiveHand"]
        assert action in ("insurance", "noInsurance") if spot["Deciding"] else action != "noInsurance"
        spot["Deciding"] = False
        if action == "insurance":
            spot["Insurance"] = coins
        elif action == "double":
            hands[at]["Bet"] += coins
        elif action == "split":
            hands.insert(at + 1, new_hand(coins, [hands[at]["Cards"].pop()]))

    def on_insurance_offered(self, _):
        self.peek_due = True
        for spot in self.spots.values():
            spot["Deciding"] = True

    def on_peek(self, event):
        assert not any(spot["Deciding"] for spot in self.spots.values())
        self.peek_due = False
        if event["DealerBlackjack"]:
            for spot in self.spots.values():
                spot["ActiveHand"] = None

    def on_card(self, event):
        assert event["RoundId"] == self.round_id and not self.peek_due
        if event["To"] == "Dealer":
            hand = self.dealer
        else:
            spot = self.spots[event["PlayerId"]]
            hand, spot["ActiveHand"] = spot["Hands"][event["Hand"]], event["ActiveHand"]
        hand["Cards"].append(event["Card"])
        hand.update(CardValue=event["CardValue"], Soft=event["Soft"], Busted=event["CardValue"] > 21)
        if self.shoe:
            self.shoe["CardsLeft"] = max(self.shoe["CardsLeft"] - 1, 0)

    def on_reveal(self, event):
        assert self.dealer["Cards"].pop() is None and not self.peek_due
        self.dealer["Cards"] += event["Cards"]
        self.dealer["CardValue"] = event["CardValue"]

    def on_payout(self, event):
        super().on_payout(event)
        spot = self.spots[event["PlayerId"]]
        self.gained[event["PlayerId"]] += event["Bet"] + event["WinMoney"]
        assert event["DealerBlackjack"] == (len(self.dealer["Cards"]) == 2 and self.dealer["CardValue"] == 21)
        if event["For"] == "Insurance":
            assert event["Bet"] == spot["Insurance"]
        else:
            hand = spot["Hands"][event["Hand"]]
            assert (event["Bet"], None) == (hand["Bet"], hand["Outcome"])
            hand["Outcome"] = event["Outcome"]

    def check(self, view):
        super().check(view)
        assert view["Phase"] == ("Betting" if self.paid is None else "Playing")
        assert view["Shoe"] == self.shoe
        # A view drops the settled round once its reader has bet again.
        spots, dealer = (
            ({}, {"Cards": [], "CardValue": 0}) if self.reader in self.next_bets else (self.spots, self.dealer)
        )
        assert view["Dealer"]["Cards"] == [card for card in dealer["Cards"] if card]
        assert view["Dealer"]["CardValue"] == dealer["CardValue"]
        wins = self.results.get(self.round_id, {}) if spots else {}
        for shown in view["Players"]:
            player = shown["Id"]
            drawn = spots.get(player, {"Hands": [], "ActiveHand": None, "Insurance": 0, "Deciding": False})
            drawn = drawn | {"NextBet": self.next_bets.get(player, (None, 0))[1], "WinMoney": wins.get(player)}
            assert drawn == {key: shown[key] for key in drawn}
