"""A table's options, and what the API shows of a table and of a spin."""

from typing import Literal, NotRequired, Self

from pydantic import Field, model_validator
from typing_extensions import TypedDict

from croupier.plugin import BaseEvent, BasePlayer, BaseRound, BaseView, BaseYou, Coins, SeedProof, TableOptions
from croupier_roulette.wheel import Kind


class RouletteOptions(TableOptions):
    min_bet: Coins = Field(1, title="Least bet", description="The least total of any one bet.")
    max_bet: Coins = Field(10_000, title="Most bet", description="The greatest total of any one bet.")

    @model_validator(mode="after")
    def _limits_are_in_order(self) -> Self:
        if self.min_bet > self.max_bet:
            raise ValueError("minBet cannot be more than maxBet")
        return self


class RouletteBet(TypedDict):
    PlayerId: int
    On: Kind
    Number: int | None
    Coins: int


class RoulettePlayer(BasePlayer):
    Bet: int
    WinMoney: int | None


class RouletteAction(TypedDict):
    """A bet has the coins that may be added on any of `Numbers`, which is empty if it takes no number."""

    Action: Literal["bet", "spin"]
    Min: int | None
    Max: int | None
    On: NotRequired[Kind]
    Numbers: NotRequired[list[int]]


class RouletteYou(BaseYou):
    Actions: list[RouletteAction]


class RouletteEvent(BaseEvent):
    """Adds `Spin`, with the `Pocket`, and `Refund`. `On` and `Number` name the bet of a move, payout or refund."""

    On: NotRequired[Kind | None]
    Number: NotRequired[int | None]
    Pocket: NotRequired[int]


class RouletteView(BaseView):
    """`Pocket` is where the ball last landed. `Finished` says that nobody has bet since."""

    Game: Literal["roulette"]
    Options: RouletteOptions
    Phase: Literal["Betting"]
    Finished: bool
    Pocket: int | None
    Bets: list[RouletteBet]
    Players: list[RoulettePlayer]
    You: RouletteYou | None
    Events: NotRequired[list[RouletteEvent]]


class RouletteRound(BaseRound):
    Game: Literal["roulette"]
    Options: RouletteOptions
    Pocket: int
    Bets: list[RouletteBet]
    Scripted: bool
    Proof: SeedProof
