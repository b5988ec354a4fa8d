"""Answers about players and tables. Types only, so clients may import them."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.blackjack import BlackjackOptionsShown
from croupier.wire.common import Timestamp
from croupier.wire.craps import CrapsOptionsShown
from croupier.wire.poker import PokerOptionsShown

Reason = Literal["Welcome", "Refill", "Sandbox", "Bet", "Refund", "Payout", "Loss", "BuyIn", "CashOut"]
GameName = Literal["blackjack", "craps", "poker"]


class Login(TypedDict):
    Id: int
    Token: str


class PublicPlayer(TypedDict):
    Id: int
    Username: str


class SeatTaken(TypedDict):
    Game: GameName
    TableId: int


class Player(PublicPlayer):
    """`Balance` leaves out coins on a table. The real name and address are shown only with a token."""

    Balance: int
    Seats: list[SeatTaken]
    Firstname: NotRequired[str]
    Lastname: NotRequired[str]
    Mail: NotRequired[str]


class LedgerEntry(TypedDict):
    """`Amount` is the change to the balance."""

    Id: int
    Amount: int
    Reason: Reason
    TableId: int | None
    RoundId: int | None
    At: Timestamp


class Leader(PublicPlayer):
    Rank: int
    WinMoney: int
    Rounds: int


class LobbyTable(TypedDict):
    """`Seated` of the table's `Seats` are taken."""

    Id: int
    Name: str
    Game: GameName
    CreatorId: int
    Seats: int
    Seated: int
    Options: BlackjackOptionsShown | CrapsOptionsShown | PokerOptionsShown
