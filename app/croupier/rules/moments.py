"""A date or a time, as people type it."""

import re
from datetime import UTC, datetime, timedelta

FORMS = "a date, such as 2030-01-31, or a time, such as 2030-01-31T20:00:00Z"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The year comes first, so no date can be read in two ways. An offset's plus has often become a space in the URL.
_MOMENT = re.compile(
    r"""(?P<year>\d{4}) [-/.] (?P<month>\d\d?) [-/.] (?P<day>\d\d?)
    (?: (?:T|\s+) (?P<hour>\d\d?) : (?P<minute>\d\d) (?: : (?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
        (?: \s* (?:Z|UTC|GMT) )?
        (?: \s* (?P<sign>[-+\s]) (?P<hours>[01]?\d|2[0-3]) (?: :? (?P<minutes>[0-5]\d) )? )?
    )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def read_moment(typed: str | None) -> tuple[int | None, bool]:
    """A time of day in milliseconds, and whether it was given as a date. A form sends a blank field as empty text.

    The text of its `ValueError` follows the name of the field.
    """
    if not (text := (typed or "").strip().strip("\"'")):
        return None, False
    if not (found := _MOMENT.fullmatch(text)):
        raise ValueError(f"must be {FORMS}")
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    try:
        moment = datetime(year, month, day, hour, minute, second, tzinfo=UTC)
    except ValueError as error:
        raise ValueError(f"is no real date or time: {error}") from None
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    since = moment - _EPOCH - (-offset if found["sign"] == "-" else offset)
    # Rounds are timed to the millisecond, so rounding up leaves each on its own side of the bound.
    fraction = found["fraction"] or "0"
    millis = -(-int(fraction) * 1000 // 10 ** len(fraction))
    return since // timedelta(milliseconds=1) + millis, found["hour"] is None
