"""`from` and `to`, as people type them."""

from typing import Annotated

from fastapi import Depends, Query

from croupier.api.schemas.errors import bad_input
from croupier.rules.moments import FORMS, read_moment
from croupier.storage.history import Period

_DAY = 86_400_000

From = Annotated[
    str | None,
    Query(alias="from", max_length=64, description=f"Only rounds that ended from then on: {FORMS}. UTC by default."),
]
To = Annotated[
    str | None, Query(max_length=64, description="Only rounds that ended before this time, or by the end of this date.")
]


def _read(name: str, typed: str | None) -> tuple[int | None, bool]:
    try:
        return read_moment(typed)
    except ValueError as error:
        raise bad_input(f"{name} {error}") from None


async def read_period(since: From = None, to: To = None) -> Period:
    (start, _), (end, is_date) = _read("from", since), _read("to", to)
    if end is None:
        return Period(start)
    if start is not None and start > (end + _DAY - 1 if is_date else end):
        raise bad_input("from must not be later than to")
    return Period(start, end + _DAY if is_date else end)


InPeriod = Annotated[Period, Depends(read_period)]
