"""Puts players' names into sentences: "Ann folds", and for the player who is reading, "You fold"."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from rich.text import Text

from croupier.terminal.screen import printable

_NAMES_KEPT = 200
_FOR_YOU = {"s": "", "es": "", "is": "are", "has": "have", "them": "you", "their": "your"}
_FOR_OTHERS = {"s": "s", "es": "es", "is": "is", "has": "has", "them": "them", "their": "their"}


class Sentence(NamedTuple):
    text: str
    stressed: bool = False
    """A result, or something done to the reader: the last to go when the screen is short of room."""
    about_you: bool = False
    margin: str = ""
    """Marks each row of what somebody wrote, so that none can pass for the table's own words."""

    def draw(self) -> Text:
        return Text(self.margin + printable(self.text), "cyan" if self.margin else "bold" if self.stressed else "")


class Names:
    """Players who have left are remembered, since their stakes are still played out."""

    def __init__(self, you: int | None) -> None:
        self._you = you
        self._names: dict[int, str] = {}

    def learn(self, player: int, name: str) -> None:
        self._names.pop(player, None)
        self._names[player] = name
        if len(self._names) > _NAMES_KEPT:
            del self._names[next(iter(self._names))]

    def is_you(self, player: int | None) -> bool:
        return player is not None and player == self._you

    def of(self, player: int | None, *, opening: bool = False) -> str:
        if player in self._names and not self.is_you(player):
            return self._names[player]
        words = "the house" if player is None else "you" if self.is_you(player) else "an earlier player"
        return words.capitalize() if opening else words

    def say(self, player: int | None, template: str, /, *, stressed: bool = False, **values: object) -> Sentence:
        """`"{Who} fold{s}."` The template is never text from a server; that goes in `values`."""
        who, opening, you = self.of(player), self.of(player, opening=True), self.is_you(player)
        words = {"who": who, "Who": opening, "Whose": "Your" if you else f"{opening}'s"}
        return Sentence(template.format(**words, **(_FOR_YOU if you else _FOR_OTHERS), **values), stressed, you)


Teller: TypeAlias = Callable[[Names, Sequence[Any]], Iterable[Sentence]]
"""Tells of events of one type that follow each other, so that a deal takes a sentence a hand and not one a card."""
Tellers: TypeAlias = Mapping[str, Teller]


def one_by_one(tell: Callable[[Names, Any], Sentence | None]) -> Teller:
    return lambda names, events: filter(None, (tell(names, event) for event in events))


def always(template: str) -> Teller:
    """The template may name the event's keys."""
    return one_by_one(lambda names, event: names.say(event["PlayerId"], template, **event))


def untold(_names: Names, _events: Sequence[Any]) -> Iterable[Sentence]:
    return ()


def grouped(events: Sequence[Any], *keys: str) -> list[list[Any]]:
    """Those that agree in `keys` together, each group where its first event was."""
    groups: dict[tuple[object, ...], list[Any]] = {}
    for event in events:
        groups.setdefault(tuple(event[key] for key in keys), []).append(event)
    return list(groups.values())


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def result(win: int, unit: str = "") -> str:
    """As part of a template."""
    return f"{'win' if win > 0 else 'lose'}{{s}} {unit}{abs(win):,}" if win else "break{s} even"
