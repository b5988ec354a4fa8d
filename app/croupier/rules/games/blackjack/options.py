"""The rules that a blackjack table's creator may choose."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from croupier.rules.options import WHOLE, Coins, Seconds, TableOptions, check_bet_limits
from croupier.wire.blackjack import BlackjackPayout

MAX_DECKS = 8


class BlackjackOptions(TableOptions):
    seats: Annotated[int, Field(ge=1, le=5), WHOLE] = Field(5, description="Seats at the table.")
    decks: Annotated[int, Field(ge=1, le=MAX_DECKS), WHOLE] = Field(6, description="Decks shuffled together.")
    hit_soft17: bool = Field(False, description="Whether the dealer draws to a soft 17.")
    payout: BlackjackPayout = Field("3:2", description="What a natural pays.")
    surrender: bool = Field(True, description="Whether a player may give up half the bet as a first move.")
    resplit_aces: bool = Field(False, description="Whether a split ace that gets another ace may be split again.")
    min_bet: Coins = Field(1, description="The least bet.")
    max_bet: Coins = Field(1_000_000, description="The most that may be bet before the deal.")
    bet_seconds: Seconds = Field(15, description="Seconds from the first bet to the deal, unless all bet sooner.")
    penetration: float = Field(
        0.0,
        ge=0,
        le=0.85,
        allow_inf_nan=False,
        description="The share of a shoe that is dealt before the next shuffle; 0 shuffles every round.",
    )

    @model_validator(mode="after")
    def _limits_agree(self) -> Self:
        check_bet_limits(self.min_bet, self.max_bet)
        return self
