"""What every game's table options have in common."""

from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from croupier.rules.frozen import MAX_COINS

_MAX_DIGITS = 18


def _whole(value: object) -> object:
    """`10`, `10.0` and `1e1` are ten; `10.5`, `NaN` and `true` are no whole numbers."""
    if type(value) is int:
        return value
    try:
        text = str(value)
        number = Decimal(text if text.isascii() and "_" not in text else "NaN")
    except InvalidOperation:
        number = Decimal("NaN")
    if number.is_finite() and number.adjusted() >= _MAX_DIGITS:
        # Out of every range; the field's own bound words the refusal, and 1e999999 is never expanded.
        return int(Decimal(10**_MAX_DIGITS).copy_sign(number))
    if not number.is_finite() or number != number.to_integral_value():
        raise ValueError("must be a whole number")
    return int(number)


WHOLE = BeforeValidator(_whole)
"""Goes after a `Field` with bounds, so that the bounds reach the OpenAPI document."""

Coins = Annotated[int, Field(ge=1, le=MAX_COINS), WHOLE]
Seconds = Annotated[int, Field(ge=0, le=3600), WHOLE]


class TableOptions(BaseModel):
    """Named in camelCase on the wire. Each game narrows `seats`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=to_camel,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
    )

    PACE: ClassVar[frozenset[str]] = frozenset({"seats", "turn_seconds", "bet_seconds", "auto_deal_seconds"})
    """Options that change nobody's odds."""

    seats: int
    turn_seconds: Seconds = Field(60, description="Seconds until a default move is made; 0 for no turn clock.")

    @cached_property
    def shown(self) -> Any:
        """As a view shows them. Shared between views: never change it."""
        return self.model_dump(mode="json")

    @cached_property
    def has_default_rules(self) -> bool:
        pace = set(self.PACE)
        return self.model_dump(exclude=pace) == self.model_validate({}).model_dump(exclude=pace)


def check_bet_limits(min_bet: int, max_bet: int) -> None:
    if min_bet > max_bet:
        raise ValueError(f"minBet ({min_bet}) cannot be more than maxBet ({max_bet})")
