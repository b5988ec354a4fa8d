"""Poker tournaments."""

from typing import Literal

from typing_extensions import TypedDict

from croupier.wire.common import Timestamp
from croupier.wire.options import TournamentOptionsShown

TournamentStatus = Literal["Open", "Running", "Finished", "Cancelled"]


class TournamentEntrant(TypedDict):
    """`Chips` are those before the hand in play. `Place` and `Prize` are null until the entrant is out, or has won."""

    Id: int
    Username: str
    Bot: bool
    Chips: int
    TableId: int | None
    Place: int | None
    Prize: int | None


class Tournament(TypedDict):
    """`Prizes` are coins, by place, for the field as it stands. `Code` is given to a private tournament's members.

    `NextLevelAt` is null unless the level's clock runs. `Entrants` go by their chips, and then by their places.
    """

    Id: int
    Name: str
    Status: TournamentStatus
    HostId: int
    Code: str | None
    Options: TournamentOptionsShown
    Level: int
    SmallBlind: int
    BigBlind: int
    Ante: int
    NextBigBlind: int | None
    NextAnte: int | None
    NextLevelAt: Timestamp | None
    Paused: bool
    HandForHand: bool
    PrizePool: int
    Prizes: list[int]
    Entered: int
    Remaining: int
    TableIds: list[int]
    Entrants: list[TournamentEntrant]
