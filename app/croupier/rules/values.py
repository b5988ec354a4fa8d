"""The types of moves' arguments and tables' options, with their limits."""

from decimal import Decimal, InvalidOperation
from typing import Annotated

from pydantic import BeforeValidator, Field

from croupier.rules.frozen import MAX_COINS

# The largest whole number that JavaScript holds exactly.
MAX_ID = 2**53 - 1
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
Id = Annotated[int, Field(ge=1, le=MAX_ID), WHOLE]
Count = Annotated[int, Field(ge=0, le=MAX_ID), WHOLE]
