"""Poker as the wire shows it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import BasePlayer, BaseRound, BaseView, BaseYou, Card, PlayerSeed, Timestamp
from croupier.wire.events import Event
from croupier.wire.options import PokerOptionsShown

PokerStreet = Literal["Preflop", "Flop", "Turn", "River"]
PokerPhase = Literal["Waiting", "Preflop", "Flop", "Turn", "River"]
PokerPlayerState = Literal["Waiting", "Active", "Folded", "AllIn", "SittingOut"]
PokerActionName = Literal["deal", "check", "call", "bet", "raise", "allIn", "fold", "sitOut", "sitIn", "topUp", "show"]
PokerPlay = Literal["check", "call", "bet", "raise", "allIn", "fold"]
PokerLogAction = Literal["ante", "smallBlind", "bigBlind", "check", "call", "bet", "raise", "allIn", "fold", "straddle"]
PokerPotOutcome = Literal["Win", "Split", "Lose", "Fold"]
PokerHandName = Literal[
    "Straight Flush",
    "Four of a Kind",
    "Full House",
    "Flush",
    "Straight",
    "Three of a Kind",
    "Two Pair",
    "Pair",
    "High Card",
]


class PokerCard(Card):
    """A playing card with its `Code`, such as `As` or `Td`."""

    Code: str


class PokerHand(TypedDict):
    """The best five cards that a player makes, the most telling first."""

    Name: PokerHandName
    Cards: list[PokerCard]


class PokerHolding(TypedDict):
    """`Cards` is empty when hidden, and `Hand` is null unless shown at a showdown. The other keys are there if true.

    `Low` is a shown hand's qualifying low, highest card first. A `Mucked` hand was beaten at a showdown without being
    shown, and `Showed` marks cards that their owner turned up after the hand.
    """

    Cards: list[PokerCard]
    Hand: PokerHand | None
    Low: NotRequired[list[PokerCard]]
    Mucked: NotRequired[bool]
    Showed: NotRequired[bool]


class PokerPot(TypedDict):
    """The main pot comes first. Players go by id, from the button's left; `Winners` is empty until the hand ends.

    A pot that is split between high and low also says which of its `Winners` take each half.
    """

    Coins: int
    Contenders: list[int]
    Winners: list[int]
    HighWinners: NotRequired[list[int]]
    LowWinners: NotRequired[list[int]]


class PokerLogEntry(TypedDict):
    """`Coins` is the total for the street after `bet`, `raise` and `allIn`; otherwise it is what the move put in."""

    Street: PokerStreet
    PlayerId: int
    Action: PokerLogAction
    Coins: int


class PokerAction(TypedDict):
    """`Min` and `Max` are street totals for `bet` and `raise`, coins to add for `topUp`, and otherwise null."""

    Action: PokerActionName
    Min: int | None
    Max: int | None


class PokerYou(BaseYou):
    ToCall: int
    Actions: list[PokerAction]


class PokerPlayer(BasePlayer, PokerHolding):
    """`Bet` is for this street. `TimeBank` is the seconds that were left when the player's last turn ended."""

    Stack: int
    Bet: int
    WinMoney: int | None
    State: PokerPlayerState
    LastAction: PokerPlay | None
    TimeBank: NotRequired[int]


class PokerEvent(Event):
    """Poker adds the types `BuyIn`, `CashOut`, `NoDeal`, `ToAct`, `Street`, `Refund`, `Muck` and `TimeBank`.

    `Stack` is what a move leaves behind, and `Missed` marks a big blind that was owed. A `Payout` is for one pot:
    `Coins` is the player's share of it, and `WinMoney` that less what they put into it.

    A tournament's table adds `Level`, `Held`, `Released`, `TableChanged` and `Placed`.
    """

    Stack: NotRequired[int | None]
    Missed: NotRequired[bool | None]
    Button: NotRequired[int]
    SmallBlindSeat: NotRequired[int | None]
    BigBlindSeat: NotRequired[int]
    To: NotRequired[Literal["Player", "Board"]]
    Card: NotRequired[PokerCard | None]
    Cards: NotRequired[list[PokerCard]]
    Hand: NotRequired[PokerHand | None]
    CurrentBet: NotRequired[int]
    ToCall: NotRequired[int]
    Street: NotRequired[PokerStreet]
    Pots: NotRequired[list[PokerPot]]
    PotIndex: NotRequired[int]
    Outcome: NotRequired[PokerPotOutcome]
    Low: NotRequired[list[PokerCard] | None]
    Halves: NotRequired[list[Literal["High", "Low"]]]
    Seconds: NotRequired[int]
    TableId: NotRequired[int]
    Place: NotRequired[int]
    Prize: NotRequired[int]
    Level: NotRequired[int]
    SmallBlind: NotRequired[int]
    BigBlind: NotRequired[int]
    Ante: NotRequired[int]


class PokerView(BaseView):
    """A poker table. `Departed` has the players of this hand who have since left their seats.

    `Button` may be an empty seat, and `SmallBlindSeat` is null when nobody is dealt in there, or there is none.
    `Deadline` is the end of the turn with its time bank, or between hands the time of the next deal.
    """

    Game: Literal["poker"]
    Options: PokerOptionsShown
    HoleCards: int
    Phase: PokerPhase
    Finished: bool
    Board: list[PokerCard]
    Pot: int
    Pots: list[PokerPot]
    Button: int | None
    SmallBlindSeat: int | None
    BigBlindSeat: int | None
    ToAct: int | None
    CurrentBet: int
    Log: list[PokerLogEntry]
    Players: list[PokerPlayer]
    Departed: list[PokerPlayer]
    You: PokerYou | None
    TournamentId: NotRequired[int]
    Events: NotRequired[list[PokerEvent]]


class PokerMove(PokerLogEntry):
    """`OutOfTurn` marks the fold of a player who left while another was to act."""

    OutOfTurn: bool


class PokerRoundPlayer(BasePlayer, PokerHolding):
    """`Bet` is all that the player put in, less the uncalled bet that was `Returned`."""

    StartingStack: int
    Bet: int
    Returned: int
    WinMoney: int
    Folded: bool


class PokerOpening(TypedDict):
    """The card at `Position` (from 0) of the committed deck, and the salt that hid it."""

    Position: int
    Card: str
    Salt: str


class PokerProof(TypedDict):
    """Opens only the cards that the caller saw, and none of a scripted hand."""

    Scheme: int
    Commitment: str
    PlayerSeeds: list[PlayerSeed]
    Key: str
    CardCommitments: list[str]
    Openings: list[PokerOpening]


class PokerRound(BaseRound):
    """A finished hand. `Players` are in the order of the deal, from the button's left.

    `At` is its end. A hand that an earlier release dealt has no `DealtAt`.
    """

    Game: Literal["poker"]
    Options: PokerOptionsShown
    Button: int
    SmallBlindSeat: int | None
    BigBlindSeat: int
    Players: list[PokerRoundPlayer]
    Board: list[PokerCard]
    Pots: list[PokerPot]
    Moves: list[PokerMove]
    Scripted: bool
    Proof: PokerProof
    DealtAt: NotRequired[Timestamp]
    HoleCards: NotRequired[int]
    TournamentId: NotRequired[int]
