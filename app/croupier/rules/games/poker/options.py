"""The options of a hold'em table."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from croupier.rules.frozen import MAX_COINS
from croupier.rules.options import TableOptions
from croupier.rules.values import WHOLE, Coins, Seconds

MAX_SEATS = 9


def _times(multiple: int, option: str) -> Callable[[dict[str, Any]], int]:
    """A default that follows an earlier option."""
    return lambda earlier: min(multiple * int(earlier.get(option, 1)), MAX_COINS)


class PokerOptions(TableOptions):
    PACE = TableOptions.PACE | {"auto_deal_seconds"}

    seats: Annotated[int, Field(ge=2, le=MAX_SEATS), WHOLE] = Field(
        6, title="Seats", description="How many players may sit."
    )
    small_blind: Coins = Field(1, title="Small blind", description="The small blind.")
    big_blind: Coins = Field(
        default_factory=_times(2, "small_blind"),
        title="Big blind",
        description="The big blind, which is also the least bet. By default twice the small blind.",
    )
    ante: Annotated[int, Field(ge=0, le=MAX_COINS), WHOLE] = Field(
        0, title="Ante", description="What every player posts each hand."
    )
    min_buy_in: Coins = Field(
        default_factory=_times(20, "big_blind"),
        title="Least buy-in",
        description="The least buy-in, in coins. By default 20 big blinds.",
    )
    max_buy_in: Coins = Field(
        default_factory=_times(200, "big_blind"),
        title="Most buy-in",
        description="The most buy-in, in coins. By default 200 big blinds.",
    )
    auto_deal_seconds: Seconds = Field(
        5,
        title="Seconds to deal",
        description="Seconds from when two players are ready until a hand starts by itself; 0 for never.",
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.big_blind < self.small_blind:
            raise ValueError(f"bigBlind ({self.big_blind}) must be at least smallBlind ({self.small_blind})")
        if self.max_buy_in < self.min_buy_in:
            raise ValueError(f"maxBuyIn ({self.max_buy_in}) must be at least minBuyIn ({self.min_buy_in})")
        return self
