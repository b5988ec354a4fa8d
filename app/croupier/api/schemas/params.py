"""The parameters that routes share, with their limits."""

import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import Header, Path, Query
from pydantic import AfterValidator, BeforeValidator, Field

from croupier.registry import installed_games
from croupier.rules.values import MAX_ID, WHOLE, Count, Id
from croupier.storage.usernames import username_key

MAX_NAME = 64
MAX_KEY = 128

_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _plain(name: str, but: str = "") -> str:
    others = (char for char in name if char not in but)
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI_CONTROLS for char in others):
        raise ValueError("must not contain control characters")
    if not username_key(name):
        raise ValueError("must have a character that can be seen")
    return name


def any_case(words: Iterable[str]) -> BeforeValidator:
    spelling = {word.lower(): word for word in words}
    return BeforeValidator(lambda word: spelling.get(word.strip().lower(), word) if isinstance(word, str) else word)


def _split(given: str | list[str]) -> list[str]:
    text = given if isinstance(given, str) else ",".join(given)
    return [item.strip() for item in text.split(",")] if text else []


COMMAS = BeforeValidator(_split)
"""A list may come as `?n=1,2` or as `?n=1&n=2`."""
TRIMMED = BeforeValidator(lambda text: text.strip() if isinstance(text, str) else text)
PLAIN = AfterValidator(_plain)
NEWLINES = BeforeValidator(lambda text: text.replace("\r\n", "\n") if isinstance(text, str) else text)
"""So that a line break counts as one character towards a limit, whichever system sent it."""
PLAIN_LINES = AfterValidator(lambda text: _plain("\n".join(text.splitlines()), but="\n\t"))

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), TRIMMED, PLAIN]

PlayerId = Annotated[int, Path(ge=1, le=MAX_ID, description="The player's id.", examples=[1]), WHOLE]
TableId = Annotated[int, Path(ge=1, le=MAX_ID, description="The table's id.", examples=[1]), WHOLE]
TournamentId = Annotated[int, Path(ge=1, le=MAX_ID, description="The tournament's id.", examples=[1]), WHOLE]
PathId = Annotated[int, Path(ge=1, le=MAX_ID, examples=[1]), WHOLE]
PathName = Annotated[str, Path(min_length=1, max_length=MAX_NAME, examples=["Lounge"]), TRIMMED, PLAIN]

Seed = Annotated[
    str | None, Query(max_length=MAX_KEY, description="Your seed for the shuffle or roll that is already committed to.")
]
Version = Annotated[Count | None, Query(description="Refuse with 409 unless the table is at this `Version`.")]
Since = Annotated[Count | None, Query(description="With `wait`: answer as soon as `Version` is greater than this.")]
After = Annotated[Count | None, Query(description="Give the events that follow this `Seq`.")]
LastEventId = Annotated[
    Count | None, Header(alias="Last-Event-ID", description="In place of `after`. An `EventSource` sends it to resume.")
]
CodeText = Annotated[str, Field(max_length=MAX_KEY), AfterValidator(lambda code: code.strip().lower())]
TableCode = Annotated[CodeText | None, Query(description="A private table's code, for whoever is not its member.")]
TicketText = Annotated[str | None, Query(description="From `POST /v1/ticket`, in place of the token.")]
Wait = Annotated[float, Query(ge=0, le=30, allow_inf_nan=False, description="The most seconds to wait.")]
Before = Annotated[Id | None, Query(description="The `Id` of the last entry of the page before.")]
AfterRound = Annotated[Count | None, Query(description="Give the rounds that follow this `Id`, oldest first.")]
Limit = Annotated[int, Query(ge=1, le=200, description="The most entries to give."), WHOLE]
if TYPE_CHECKING:
    InstalledGame = str
else:
    InstalledGame = Literal[tuple(installed_games())]
GameFilter = Annotated[
    Annotated[InstalledGame, any_case(installed_games())] | None, Query(description="Only this game.")
]

PAGE = 50
EVENTS_PAGE = 200
