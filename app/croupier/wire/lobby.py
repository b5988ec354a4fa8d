"""The games that a server has, and its tables."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from croupier.wire.common import GameName, Timestamp
from croupier.wire.options import BlackjackOptionsShown, CrapsOptionsShown, PokerOptionsShown

LobbyOrder = Literal["newest", "active"]


class LobbyTable(TypedDict):
    """`Seated` of the table's `Seats` are taken: by `People`, by `Bots`, and by people who are absent.

    `Open` says whether a joiner would get a seat. `ActiveAt` is when a person last sat down or moved, to a minute.
    """

    Id: int
    Name: str
    Game: GameName
    CreatorId: int
    Seats: int
    Seated: int
    People: int
    Bots: int
    Open: bool
    ActiveAt: Timestamp
    Options: BlackjackOptionsShown | CrapsOptionsShown | PokerOptionsShown


class VariantDeal(TypedDict):
    """`Deck` has the cards' codes, in the order that a proof shuffles. Each player gets `HoleCards` of them."""

    Deck: list[str]
    HoleCards: int


class ChoiceNote(TypedDict):
    """How to name and explain one of an option's choices to a player. A poker variant also says what it `Deals`."""

    Choice: str
    Label: str
    Description: str
    Deals: NotRequired[VariantDeal]


class GameOption(TypedDict):
    """An option of `createTable`. `Default` is null if it follows another option, and the lists may be empty."""

    Name: str
    Label: str
    Description: str
    Type: Literal["boolean", "integer", "number", "string"]
    Default: bool | int | float | str | None
    Min: int | float | None
    Max: int | float | None
    Choices: list[int | str]
    ChoiceNotes: list[ChoiceNote]


class GameMove(TypedDict):
    """`Route` follows the game's prefix, such as `bet/{coins}`. `Query` names the move's own query parameters."""

    Action: str
    Route: str
    Query: list[str]
    Description: str


class GameInfo(TypedDict):
    """A game's routes lie under `/player/{id}` and then `Prefix`. `Page` says whether it has a page for the browser.

    `Exports` are the formats in which its tables give their rounds as one file. `TournamentOptions` is empty for a
    game without tournaments.
    """

    Name: str
    Title: str
    Description: str
    Prefix: str
    Options: list[GameOption]
    Moves: list[GameMove]
    Bots: list[str]
    Page: bool
    Exports: list[str]
    TournamentOptions: list[GameOption]
