"""The parts of an answer that all games share."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict


class _DateTime:
    """What pydantic's `WithJsonSchema` would say, without the import."""

    @staticmethod
    def __get_pydantic_json_schema__(_schema: object, _handler: object) -> dict[str, str]:
        return {"type": "string", "format": "date-time"}


GameName = Literal["blackjack", "craps", "poker"]
"""The games that come with Croupier. A server may have more."""
Timestamp = Annotated[str, _DateTime()]
Access = Literal["public", "unlisted", "private"]
TableStatus = Literal["Open", "Paused", "Closed"]


class Card(TypedDict):
    """A playing card. Faces are worth 10 and an ace 11."""

    Symbol: Literal["Club", "Diamond", "Heart", "Spade"]
    Color: Literal["Black", "Red"]
    Value: int
    Art: Literal["Number", "Jack", "Queen", "King", "Ace"]


class TableName(TypedDict):
    """`Code` comes only from the `createTable` of a private table."""

    Id: int
    Name: str
    Code: NotRequired[str]


class Fairness(TypedDict):
    """`Commitment` binds the server to the next shuffle or roll."""

    Commitment: str


class LastResult(TypedDict):
    RoundId: int
    WinMoney: int


class BaseYou(TypedDict):
    """Each game adds `Actions`."""

    Id: int
    Balance: int
    LastResult: LastResult | None


class BasePlayer(TypedDict):
    """Each game adds `Bet` and `WinMoney`. The server adds `Away` to a view's `Players`."""

    Id: int
    Username: str
    Seat: int
    Bot: bool
    Away: NotRequired[bool]


class BaseView(TypedDict):
    """Each game adds `Game`, `Options`, `Phase`, `Finished`, `Players` and `You`, and may give `Events` a type."""

    Table: TableName
    Version: int
    Seq: int
    RoundId: int | None
    Deadline: Timestamp | None
    CreatorId: int
    HostId: int
    Status: TableStatus
    Code: str | None
    Muted: list[int]
    Banned: list[int]
    Fairness: Fairness


class PlayerSeed(TypedDict):
    PlayerId: int
    Seed: str


class SeedProof(TypedDict):
    """Until a shoe is retired, `ServerSeed` and `Key` are null and `PlayerSeeds` is empty."""

    Scheme: int
    Commitment: str
    ServerSeed: str | None
    PlayerSeeds: list[PlayerSeed]
    Key: str | None
    Position: NotRequired[int]


class RoundResult(BasePlayer):
    WinMoney: int


class BaseRound(TypedDict):
    """Each game adds `Game`, `Options`, `Scripted`, `Proof`, and its own account of the round."""

    Id: int
    TableId: int
    At: Timestamp
    Results: list[RoundResult]
