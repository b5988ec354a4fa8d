"""What the admin key is shown."""

from typing_extensions import TypedDict

from croupier.wire.accounts import PublicPlayer, SeatTaken
from croupier.wire.common import Timestamp


class ManagedPlayer(PublicPlayer):
    """`Balance` leaves out coins on a table. The real name and address are empty if the admin made the account."""

    Balance: int
    Seats: list[SeatTaken]
    Firstname: str
    Lastname: str
    Mail: str
    ExternalId: str | None
    HasPassword: bool
    Banned: bool
    Erased: bool
    CreatedAt: Timestamp


class AdminLogEntry(TypedDict):
    """`Action` is the route's name, or `create` for a new account.

    A host's power has a `TableId`, and a `cancel` names its tournament in `Note`.
    """

    Id: int
    At: Timestamp
    Action: str
    PlayerId: int | None
    TableId: int | None
    Amount: int | None
    Note: str | None
