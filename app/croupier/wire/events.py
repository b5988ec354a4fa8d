"""What has happened at a table."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import Timestamp

MovedBy = Literal["Player", "Clock", "House"]
LeftBecause = Literal["Left", "Moved", "Absent", "Idle", "Dismissed", "Broke", "Kicked", "Closed", "Removed"]


class Event(TypedDict):
    """`Type` says which of the other keys there are. Games add types and keys; ignore any that you do not know."""

    __pydantic_config__ = {"extra": "allow"}  # type: ignore[misc]  # noqa: RUF012

    Seq: int
    Type: str
    At: Timestamp
    RoundId: int | None
    PlayerId: int | None
    Seat: NotRequired[int]
    Username: NotRequired[str]
    Bot: NotRequired[bool]
    Reason: NotRequired[str]
    Action: NotRequired[str | None]
    Coins: NotRequired[int | None]
    By: NotRequired[MovedBy]
    WinMoney: NotRequired[int]
    Text: NotRequired[str]
    Banned: NotRequired[bool]
