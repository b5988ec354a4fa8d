"""The rules that a blackjack table's creator may choose."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from croupier.rules.options import TableOptions, check_bet_limits
from croupier.rules.values import WHOLE, Coins, Seconds

MAX_DECKS = 8


class BlackjackOptions(TableOptions):
    PACE = TableOptions.PACE | {"bet_seconds", "peek"}

    seats: Annotated[int, Field(ge=1, le=5), WHOLE] = Field(5, title="Seats", description="Seats at the table.")
    decks: Annotated[int, Field(ge=1, le=MAX_DECKS), WHOLE] = Field(
        6, title="Decks", description="Decks shuffled together."
    )
    hit_soft17: bool = Field(False, title="Dealer hits soft 17", description="Whether the dealer draws to a soft 17.")
    payout: Literal["3:2", "6:5"] = Field("3:2", title="Blackjack pays", description="What a natural pays.")
    surrender: bool = Field(
        True, title="Surrender", description="Whether a player may give up half the bet as a first move."
    )
    resplit_aces: bool = Field(
        False, title="Resplit aces", description="Whether a split ace that gets another ace may be split again."
    )
    peek: bool = Field(
        False, title="Dealer peeks", description="Whether the dealer checks for a natural before anyone plays."
    )
    double_on: Literal["any", "9-11", "10-11"] = Field(
        "any", title="Double on", description="The two-card hands that may be doubled: any, or these hard totals."
    )
    double_after_split: bool = Field(
        True, title="Double after split", description="Whether a hand that comes of a split may be doubled."
    )
    min_bet: Coins = Field(1, title="Least bet", description="The least bet.")
    max_bet: Coins = Field(1_000_000, title="Most bet", description="The most that may be bet before the deal.")
    bet_seconds: Seconds = Field(
        15, title="Seconds to bet", description="Seconds from the first bet to the deal, unless all bet sooner."
    )
    penetration: float = Field(
        0.0,
        ge=0,
        le=0.85,
        allow_inf_nan=False,
        title="Shoe penetration",
        description="The share of a shoe that is dealt before the next shuffle; 0 shuffles every round.",
    )

    @model_validator(mode="after")
    def _limits_agree(self) -> Self:
        check_bet_limits(self.min_bet, self.max_bet)
        return self
