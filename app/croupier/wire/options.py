"""The options of the built-in games. Written by scripts/generate from each game's options; do not edit."""

from datetime import date
from typing import Literal, NotRequired

from typing_extensions import TypedDict


class BlackjackOptionsShown(TypedDict):
    """The rules of a blackjack table."""

    seats: int
    turnSeconds: int
    access: NotRequired[Literal["public", "unlisted", "private"]]
    decks: int
    hitSoft17: bool
    payout: Literal["3:2", "6:5"]
    surrender: bool
    resplitAces: bool
    peek: NotRequired[bool]
    doubleOn: NotRequired[Literal["any", "9-11", "10-11"]]
    doubleAfterSplit: NotRequired[bool]
    minBet: int
    maxBet: int
    betSeconds: int
    penetration: float


class BlackjackOptions(TypedDict, total=False):
    """The keywords of `create_table`."""

    seats: int
    turnSeconds: int
    access: Literal["public", "unlisted", "private"]
    decks: int
    hitSoft17: bool
    payout: Literal["3:2", "6:5"]
    surrender: bool
    resplitAces: bool
    peek: bool
    doubleOn: Literal["any", "9-11", "10-11"]
    doubleAfterSplit: bool
    minBet: int
    maxBet: int
    betSeconds: int
    penetration: float


class CrapsOptionsShown(TypedDict):
    """The rules of a craps table."""

    seats: int
    turnSeconds: int
    access: NotRequired[Literal["public", "unlisted", "private"]]
    minBet: int
    maxBet: int
    odds: Literal["3-4-5"] | int
    fieldTwelve: Literal[2, 3]
    betSeconds: int


class CrapsOptions(TypedDict, total=False):
    """The keywords of `create_table`."""

    seats: int
    turnSeconds: int
    access: Literal["public", "unlisted", "private"]
    minBet: int
    maxBet: int
    odds: Literal["3-4-5"] | int
    fieldTwelve: Literal[2, 3]
    betSeconds: int


class PokerOptionsShown(TypedDict):
    """The rules of a poker table."""

    seats: int
    turnSeconds: int
    access: NotRequired[Literal["public", "unlisted", "private"]]
    variant: NotRequired[Literal["holdem", "omaha", "omahaHiLo", "shortDeck"]]
    limit: NotRequired[Literal["no", "pot", "fixed"]]
    raiseCap: NotRequired[int]
    smallBlind: int
    bigBlind: int
    blindBy: NotRequired[Literal["bigBlind", "button"]]
    ante: int
    anteBy: NotRequired[Literal["all", "bigBlind"]]
    straddle: NotRequired[bool]
    showdown: NotRequired[Literal["all", "muck"]]
    newcomers: NotRequired[Literal["free", "post"]]
    minBuyIn: int
    maxBuyIn: int
    rejoinSeconds: NotRequired[int]
    autoDealSeconds: int
    timeBankSeconds: NotRequired[int]


class PokerOptions(TypedDict, total=False):
    """The keywords of `create_table`."""

    seats: int
    turnSeconds: int
    access: Literal["public", "unlisted", "private"]
    variant: Literal["holdem", "omaha", "omahaHiLo", "shortDeck"]
    limit: Literal["no", "pot", "fixed"]
    raiseCap: int
    smallBlind: int
    bigBlind: int
    blindBy: Literal["bigBlind", "button"]
    ante: int
    anteBy: Literal["all", "bigBlind"]
    straddle: bool
    showdown: Literal["all", "muck"]
    newcomers: Literal["free", "post"]
    minBuyIn: int
    maxBuyIn: int
    rejoinSeconds: int
    autoDealSeconds: int
    timeBankSeconds: int


class TournamentOptionsShown(TypedDict):
    """The rules of a tournament."""

    seats: int
    turnSeconds: int
    access: Literal["public", "unlisted", "private"]
    buyIn: int
    entrants: int
    chips: int
    levelSeconds: int
    blinds: list[int]
    prizes: list[float] | None
    startAt: str | None
    variant: Literal["holdem", "omaha", "omahaHiLo", "shortDeck"]
    limit: Literal["no", "pot", "fixed"]
    raiseCap: int
    blindBy: Literal["bigBlind", "button"]
    ante: int
    anteBy: Literal["all", "bigBlind"]
    showdown: Literal["all", "muck"]
    autoDealSeconds: int
    timeBankSeconds: int


class TournamentOptions(TypedDict, total=False):
    """The keywords of `create_tournament`."""

    seats: int
    turnSeconds: int
    access: Literal["public", "unlisted", "private"]
    buyIn: int
    entrants: int
    chips: int
    levelSeconds: int
    blinds: list[int]
    prizes: list[float] | None
    startAt: str | date | None
    variant: Literal["holdem", "omaha", "omahaHiLo", "shortDeck"]
    limit: Literal["no", "pot", "fixed"]
    raiseCap: int
    blindBy: Literal["bigBlind", "button"]
    ante: int
    anteBy: Literal["all", "bigBlind"]
    showdown: Literal["all", "muck"]
    autoDealSeconds: int
    timeBankSeconds: int
