"""What a blackjack table keeps, and what it records of a round."""

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.table import Seat
from croupier.wire.blackjack import BlackjackActionName, BlackjackOutcome

Cards = str
"""Codes run together, such as `AsTd`: short to store and quick to hash."""


class Hand(Frozen, frozen=True):
    cards: Cards
    bet: int
    outcome: BlackjackOutcome | None = None


class Spot(Frozen, frozen=True):
    """One player's part in a round. It belongs to the player, not the seat, which may change hands."""

    player: PlayerId
    bet: int
    """The original bet."""
    hands: tuple[Hand, ...]
    active: int | None
    """The hand in play; None once all have ended."""
    since: Millis = 0
    """When the player's clock last started."""
    insurance: int = 0
    surrendered: bool = False
    win: int | None = None
    deciding: bool = False
    """The dealer waits to hear whether the player takes insurance."""

    @property
    def on_hands(self) -> int:
        return sum([hand.bet for hand in self.hands])

    @property
    def staked(self) -> int:
        return self.on_hands + self.insurance


class Step(Frozen, frozen=True):
    player: PlayerId
    action: BlackjackActionName
    hand: int


class Shoe(Frozen, frozen=True):
    chance: Chance
    key: str
    pile: str
    """The undealt cards, one letter each, as the shuffle so far has left them."""
    used: int = 0
    """Words taken from the pile's stream."""
    position: int = 0
    """Cards dealt in earlier rounds."""
    refills: int = 0
    """How often the pile has run out in this round."""
    script: Cards = ""
    scripted: bool = False
    last_round: bool = False
    """Its seed may have been shown, so it is retired when the round in play ends."""


class Play(Frozen, frozen=True):
    """A round whose cards are out."""

    round_id: RoundId
    seats: tuple[Seat, ...]
    """Where each spot's player sat at the deal."""
    spots: tuple[Spot, ...]
    dealer: Cards
    """The up card, then the hole card."""
    cards: Cards
    """All of them, in the order dealt."""
    shoe: Shoe
    steps: tuple[Step, ...] = ()
    peek_due: bool = False
    """The dealer has yet to check for a natural, so no card is drawn."""


class Showdown(Frozen, frozen=True):
    dealer: Cards
    spots: tuple[Spot, ...]


class State(Frozen, frozen=True):
    """While `play` is set, the other fields are empty."""

    play: Play | None = None
    settled: Showdown | None = None
    shoe: Shoe | None = None
    """A shoe that waits for the next round."""
    bets: tuple[tuple[PlayerId, int], ...] = ()
    first_bet_at: Millis = 0


class Record(Frozen, frozen=True):
    showdown: Showdown
    cards: Cards
    steps: tuple[Step, ...]
    chance: Chance | str
    """The round's own shuffle, or the commitment of the shoe that it came from."""
    position: int
    scripted: bool


def spot_of(spots: tuple[Spot, ...], player: PlayerId) -> Spot | None:
    for spot in spots:
        if spot.player == player:
            return spot
    return None
