"""What craps puts on the wire."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import BasePlayer, BaseRound, BaseView, BaseYou, SeedProof, Timestamp
from croupier.wire.events import Event
from croupier.wire.options import CrapsOptionsShown

BetKind = Literal[
    "pass",
    "dontPass",
    "come",
    "dontCome",
    "put",
    "passOdds",
    "dontPassOdds",
    "comeOdds",
    "dontComeOdds",
    "place",
    "buy",
    "lay",
    "field",
    "hard",
    "big6",
    "big8",
    "anySeven",
    "anyCraps",
    "two",
    "three",
    "eleven",
    "twelve",
    "hop",
    "horn",
    "world",
    "crapsEleven",
    "all",
    "tall",
    "small",
    "fire",
]
RollResult = Literal["Natural", "Craps", "PointSet", "PointMade", "SevenOut"]
BetOutcome = Literal["Win", "Lose", "Push", "Returned"]


class _BetKeys(TypedDict):
    Id: int
    On: BetKind
    Number: int | None
    Coins: int
    Hits: NotRequired[list[int]]
    WorksOnComeOut: NotRequired[bool]


class CrapsBet(_BetKeys):
    """A line bet and its odds have their point as `Number`. `Working` says whether the next roll can decide the bet.

    Once a roll has locked an `all`, `tall`, `small` or `fire` bet, `Hits` has the numbers that it has collected.
    `WorksOnComeOut` is there, and true, on a place, buy or come odds bet that was made with `working=true`.
    """

    Working: bool


class CrapsResult(TypedDict):
    """A bet that the last roll decided. `WinMoney` is net: negative for a loss, 0 for a bet that was returned."""

    On: BetKind
    Number: int | None
    Coins: int
    WinMoney: int


class CrapsPlayer(BasePlayer):
    """`Total` is net winnings since sitting down. `WinMoney` is null if the last roll decided none of their bets."""

    Bets: list[CrapsBet]
    Bet: int
    Total: int
    Results: list[CrapsResult]
    WinMoney: int | None


class CrapsBetAction(TypedDict):
    """The coins that may be added to this bet on any of `Numbers`, which is empty for a bet that needs no number."""

    Action: Literal["bet"]
    Min: int
    Max: int
    On: BetKind
    Numbers: list[int]


class CrapsRemoveAction(TypedDict):
    Action: Literal["remove"]
    Min: None
    Max: None
    BetId: int


class CrapsDiceAction(TypedDict):
    Action: Literal["roll", "passDice"]
    Min: None
    Max: None


CrapsAction = CrapsBetAction | CrapsRemoveAction | CrapsDiceAction


class CrapsYou(BaseYou):
    Actions: list[CrapsAction]


class CrapsEvent(Event):
    """An event about a bet has `BetId`, `On`, `Number`, `Coins` and `Working`. `Point` is the point after a `Roll`.

    A `Payout`'s `WinMoney` is net of `Commission`, and its bet leaves the table unless it `StaysUp`.
    """

    BetId: NotRequired[int | None]
    On: NotRequired[BetKind | None]
    Number: NotRequired[int | None]
    To: NotRequired[int | None]
    Dice: NotRequired[list[int]]
    Point: NotRequired[int | None]
    Result: NotRequired[RollResult | None]
    Outcome: NotRequired[BetOutcome]
    Commission: NotRequired[int | None]
    StaysUp: NotRequired[bool]
    Working: NotRequired[bool]
    WorksOnComeOut: NotRequired[bool]
    Hits: NotRequired[list[int]]


class CrapsView(BaseView):
    """`Finished` says that the last roll decided the pass line. `Rolls` has the last 20 pairs, oldest first.

    `Deadline` ends the shooter's turn. `RollOpensAt` ends the time for betting, and is null when no roll waits for it.
    """

    Game: Literal["craps"]
    Options: CrapsOptionsShown
    Phase: Literal["ComeOut", "Point"]
    Finished: bool
    Point: int | None
    Shooter: int | None
    Dice: list[int] | None
    Rolls: list[list[int]]
    RollOpensAt: Timestamp | None
    Players: list[CrapsPlayer]
    You: CrapsYou | None
    Events: NotRequired[list[CrapsEvent]]


class CrapsStake(_BetKeys):
    """A bet, and whose it is. `Working` is for this roll; only a round saved from an earlier release lacks it."""

    PlayerId: int
    Working: NotRequired[bool]


class CrapsRolledStake(CrapsStake):
    """A bet as it stood when the dice were thrown. `WinMoney` is null if they did not decide it."""

    WinMoney: int | None


class CrapsMove(TypedDict):
    """`bet` and `remove` have `BetId`, `On`, `Number` and the `Coins` moved; `passDice` has `To`. Null is the house.

    What leaving or the clock does is listed as the `remove`, `passDice` or `roll` that it amounts to.
    """

    PlayerId: int | None
    Action: Literal["bet", "remove", "passDice", "roll"]
    BetId: NotRequired[int]
    On: NotRequired[BetKind]
    Number: NotRequired[int | None]
    Coins: NotRequired[int]
    WorksOnComeOut: NotRequired[bool]
    To: NotRequired[int | None]


class CrapsBefore(TypedDict):
    """The table before the first of `Moves`."""

    Shooter: int | None
    Bets: list[CrapsStake]


class CrapsRound(BaseRound):
    """One roll. `Point`, `Shooter`, `FirstRoll` (of this shooter) and `Bets` are as the dice found them.

    `Moves` has the latest moves since the roll before, and then the roll; `MovesOmitted` counts the earlier ones.
    """

    Game: Literal["craps"]
    Options: CrapsOptionsShown
    Before: CrapsBefore
    Moves: list[CrapsMove]
    MovesOmitted: int
    Point: int | None
    Shooter: int | None
    FirstRoll: bool
    ByHouse: bool
    Dice: list[int]
    NextPoint: int | None
    Bets: list[CrapsRolledStake]
    Scripted: bool
    Proof: SeedProof
