"""Players, their ledgers and the leaderboard."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import GameName, Timestamp

Reason = Literal[
    "Welcome",
    "Refill",
    "Sandbox",
    "Bet",
    "Refund",
    "Payout",
    "Loss",
    "BuyIn",
    "CashOut",
    "Admin",
    "CarriedForward",
    "Prize",
]


class Login(TypedDict):
    Id: int
    Token: str


class StreamTicket(TypedDict):
    Ticket: str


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
    TournamentId: NotRequired[int]


class Leader(PublicPlayer):
    Rank: int
    WinMoney: int
    Rounds: int
