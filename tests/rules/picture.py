"""A table as a front end would draw it from one reader's events, with no view."""

from collections import Counter

from pydantic.alias_generators import to_snake


class Picture:
    """A game's subclass has an `on_` method for each type that it draws, and extends `check`."""

    def __init__(self, reader):
        self.reader = reader
        self.seq = 0
        self.seats = {}
        self.round_id = None
        self.paid = None
        """By player, in the round in play."""
        self.results = {}

    def read(self, events):
        for event in events:
            self.seq += 1
            assert event["Seq"] == self.seq
            getattr(self, f"on_{to_snake(event['Type'])}", lambda _: None)(event)

    def on_joined(self, event):
        self.seats[event["PlayerId"]] = (event["Seat"], event["Username"], event["Bot"])

    def on_left(self, event):
        assert self.seats.pop(event["PlayerId"]) == (event["Seat"], event["Username"], event["Bot"])

    def on_round_started(self, event):
        assert self.paid is None
        self.round_id, self.paid = event["RoundId"], Counter()

    def on_payout(self, event):
        assert event["RoundId"] == self.round_id
        self.paid[event["PlayerId"]] += event["WinMoney"]

    def on_round_ended(self, event):
        assert event["RoundId"] == self.round_id
        self.results[self.round_id], self.paid = dict(self.paid), None

    def check(self, view):
        """`view` is the reader's own, or the spectators' if they have no seat."""
        assert (self.seq, self.round_id) == (view["Seq"], view["RoundId"])
        assert self.seats == {each["Id"]: (each["Seat"], each["Username"], each["Bot"]) for each in view["Players"]}
