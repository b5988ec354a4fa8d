"""Blackjack as the API shows it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import BasePlayer, BaseRound, BaseView, BaseYou, Card, SeedProof
from croupier.wire.events import Event
from croupier.wire.options import BlackjackOptionsShown

BlackjackActionName = Literal["bet", "hit", "stand", "double", "split", "insurance", "surrender", "noInsurance"]
BlackjackOutcome = Literal["Win", "Lose", "Push", "Bust", "Blackjack", "Surrender"]


class BlackjackHand(TypedDict):
    """`Soft` says that an ace counts 11. `Outcome` is null until the dealer shows."""

    Cards: list[Card]
    CardValue: int
    Soft: bool
    Busted: bool
    Bet: int
    Outcome: BlackjackOutcome | None


class BlackjackDealer(TypedDict):
    """The hole card is left out, of `CardValue` too, until the round ends."""

    Cards: list[Card]
    CardValue: int
    Busted: bool


class BlackjackPlayer(BasePlayer):
    """`Cards`, `CardValue` and `Busted` describe the hand in play, or the last one.

    `Bet` is the sum over the hands, and `NextBet` the bet on the coming round (0 for none).
    `Deciding` says that a dealer who peeks is waiting for the player's `insurance` or `noInsurance`.
    """

    Cards: list[Card]
    CardValue: int
    Busted: bool
    Bet: int
    WinMoney: int | None
    Hands: list[BlackjackHand]
    ActiveHand: int | None
    Insurance: int
    Deciding: bool
    NextBet: int


class BlackjackAction(TypedDict):
    """A move that would be accepted now. Only `bet` has a `Min` and `Max`."""

    Action: BlackjackActionName
    Min: int | None
    Max: int | None


class BlackjackYou(BaseYou):
    Actions: list[BlackjackAction]


class BlackjackShoe(TypedDict):
    """A shoe that lasts several rounds. `Fairness.Commitment` is then the next shoe's."""

    Commitment: str
    CardsLeft: int


class BlackjackEvent(Event):
    """Adds `Card`, `Reveal`, `Refund`, `InsuranceOffered`, `Peek`, `ShoeStarted` and `ShoeEnded`.

    `PlayerId` is null for the dealer. `CardValue`, `Soft` and `ActiveHand` are as the event leaves them.
    A `Payout` pays `Bet` plus `WinMoney`.
    """

    To: NotRequired[Literal["Player", "Dealer"]]
    Card: NotRequired[Card | None]
    Cards: NotRequired[list[Card]]
    Hand: NotRequired[int | None]
    CardValue: NotRequired[int]
    Soft: NotRequired[bool]
    ActiveHand: NotRequired[int | None]
    For: NotRequired[Literal["Hand", "Insurance"]]
    Bet: NotRequired[int]
    Outcome: NotRequired[BlackjackOutcome]
    DealerBlackjack: NotRequired[bool]
    Returned: NotRequired[int]
    Commitment: NotRequired[str]
    CardsLeft: NotRequired[int]


class BlackjackView(BaseView):
    """A blackjack table as one player, or a spectator, sees it."""

    Game: Literal["blackjack"]
    Options: BlackjackOptionsShown
    Phase: Literal["Betting", "Playing"]
    Finished: bool
    Dealer: BlackjackDealer
    Shoe: BlackjackShoe | None
    Players: list[BlackjackPlayer]
    You: BlackjackYou | None
    Events: NotRequired[list[BlackjackEvent]]


class BlackjackMove(TypedDict):
    """`Hand` counts from 0, `Coins` is what the move staked, and `Cards` is what it drew."""

    PlayerId: int
    Action: BlackjackActionName
    Hand: int
    Coins: int | None
    Cards: list[Card]


class BlackjackRoundPlayer(TypedDict):
    """A player's hands as they ended. `Bet` is the sum over the hands."""

    Id: int
    Bet: int
    Insurance: int
    Hands: list[BlackjackHand]
    WinMoney: int


class BlackjackRound(BaseRound):
    """A finished round. `Cards` is every card in the order dealt; `Moves` starts with the bets, in seat order."""

    Game: Literal["blackjack"]
    Options: BlackjackOptionsShown
    Cards: list[Card]
    Moves: list[BlackjackMove]
    Dealer: BlackjackDealer
    Players: list[BlackjackRoundPlayer]
    Scripted: bool
    Proof: SeedProof
