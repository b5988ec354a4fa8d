"""Makes a blackjack scenario a few lines long."""

import msgspec
import pytest

from croupier.rules.cards import FACES
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.refusal import Refusal
from croupier.rules.simulator import Simulator

# Five pairs against a nine, each split into two more pairs, with no card named twice.
FIVE_PLAYERS_SPLIT = "2c 3c 4c 5c 6c 9c 2d 3d 4d 5d 6d 9d 2h 2s 3h 3s 4h 4s 5h 5s 6h 6s"

_CODES = {tuple(face.values()): code for code, face in FACES.items()}


def codes(cards):
    return [_CODES[tuple(card.values())] for card in cards]


def ranks(cards):
    return "".join(code[0] for code in codes(cards))


def script_of(hands, dealer, draws=""):
    """Ranks, such as `["T9"], "A5", "26"`, as cards in the order of the deal."""
    order = [hand[turn] for turn in (0, 1) for hand in (*hands, dealer)]
    return [rank + "s" for rank in (*order, *draws)]


class Table(Simulator):
    """Players 1, 2, ... are seated. Player 1 is meant wherever none is named."""

    def __init__(self, players=1, balance=1000, seed=0, **options):
        super().__init__(BLACKJACK, seed, **options)
        for player in range(1, players + 1):
            self.sit(player, balance)

    def deal(self, hands, dealer, draws="", bet=10):
        self.script(" ".join(script_of(hands.split(), dealer, draws)))
        for player in range(1, len(hands.split()) + 1):
            self.move(player, "bet", bet)
        return self

    def play(self, actions, player=1):
        for action in actions.split():
            self.move(player, action)
        return self

    def play_round(self, prefer=("stand",)):
        """Everyone bets 10, then makes the first open move of `prefer` each time. Gives the finished round."""
        players = [seat.player for seat in self.table.seats]
        for player in players:
            self.move(player, "bet", 10)
        while self.view()["Phase"] == "Playing":
            for player in players:
                if action := next((action for action in prefer if action in self.actions(player)), None):
                    self.move(player, action)
        return self.rounds[-1]

    def player(self, player=1):
        return next(shown for shown in self.view()["Players"] if shown["Id"] == player)

    def hands(self, player=1):
        return [ranks(hand["Cards"]) for hand in self.player(player)["Hands"]]

    def outcomes(self, player=1):
        return [hand["Outcome"] for hand in self.player(player)["Hands"]]

    def win(self, player=1):
        return self.player(player)["WinMoney"]

    def dealer(self):
        return ranks(self.view()["Dealer"]["Cards"])

    def actions(self, player=1):
        return [action["Action"] for action in self.view(player)["You"]["Actions"]]

    def refusal(self, action, coins=None, player=1):
        assert coins is not None or action not in self.actions(player)
        with pytest.raises(Refusal) as refused:
            self.move(player, action, coins)
        return refused.value

    def shown(self, finished=None):
        """A round as JSON, which a test may change."""
        return msgspec.json.decode(msgspec.json.encode(self.round_view(finished or self.rounds[-1])))


def dealt(hands, dealer, draws="", bet=10, **details):
    """`dealt("T9 55", "A5", "26")`: two hands, the dealer's up and hole cards, then the cards to come."""
    return Table(len(hands.split()), **details).deal(hands, dealer, draws, bet)
