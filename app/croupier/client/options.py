"""The keywords of `create_table`, named as a view's `Options` are. The server has the defaults and the limits."""

from typing import Literal

from typing_extensions import TypedDict

from croupier.wire.blackjack import BlackjackPayout


class TableOptions(TypedDict, total=False):
    seats: int
    turnSeconds: int


class BankedOptions(TableOptions, total=False):
    minBet: int
    maxBet: int
    betSeconds: int


class BlackjackOptions(BankedOptions, total=False):
    decks: int
    hitSoft17: bool
    payout: BlackjackPayout
    surrender: bool
    resplitAces: bool
    penetration: float


class CrapsOptions(BankedOptions, total=False):
    odds: Literal["3-4-5"] | int
    fieldTwelve: Literal[2, 3]


class PokerOptions(TableOptions, total=False):
    smallBlind: int
    bigBlind: int
    ante: int
    minBuyIn: int
    maxBuyIn: int
    autoDealSeconds: int
