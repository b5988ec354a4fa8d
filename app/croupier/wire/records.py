"""What is added up from finished rounds."""

from typing_extensions import TypedDict

from croupier.wire.accounts import PublicPlayer


class Standing(PublicPlayer):
    """`WinMoney` is the net result of the player's `Rounds` at one table."""

    Rounds: int
    WinMoney: int
    Bot: bool


class Figure(TypedDict):
    """`Value` is null until there is something to work it out from. `Unit` is `%` or empty."""

    Name: str
    Description: str
    Value: float | None
    Unit: str


class GameStats(TypedDict):
    Game: str
    Rounds: int
    WinMoney: int
    Figures: list[Figure]
