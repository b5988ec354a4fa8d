"""The options of a craps table."""

from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from croupier.rules.options import TableOptions, check_bet_limits
from croupier.rules.values import WHOLE, Coins, Seconds

MAX_ODDS = 100


def _one_sentence(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """A union would give one complaint for each of its halves."""
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(f"must be 3-4-5, or a whole number from 1 to {MAX_ODDS}") from None


Odds = Annotated[Literal["3-4-5"] | Annotated[int, Field(ge=1, le=MAX_ODDS), WHOLE], WrapValidator(_one_sentence)]


class CrapsOptions(TableOptions):
    PACE = TableOptions.PACE | {"bet_seconds"}

    min_bet: Coins = Field(1, title="Least bet", description="The least total of any one bet, odds aside.")
    max_bet: Coins = Field(1_000_000, title="Most bet", description="The greatest total of any one bet, odds aside.")
    odds: Odds = Field(
        "3-4-5",
        title="Odds multiple",
        description="The most odds, as a multiple of the line bet: `3-4-5`, or 1 to 100.",
    )
    field_twelve: Annotated[Literal[2, 3], WHOLE] = Field(
        2, title="Field 12 pays", description="What the field pays on 12, to 1."
    )
    bet_seconds: Seconds = Field(
        5, title="Seconds to bet", description="Seconds after a roll in which others may bet before the next."
    )

    @model_validator(mode="after")
    def _limits_are_in_order(self) -> Self:
        check_bet_limits(self.min_bet, self.max_bet)
        return self
