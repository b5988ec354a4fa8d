"""The moves that `You.Actions` offers, and the words that a game has for them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from croupier.client.game_client import BaseGameClient
from croupier.client.transport import SyncTransport
from croupier.terminal.screen import Screen


def spoken(route_word: str) -> str:
    """`dontPassOdds` as people say it."""
    return re.sub(r"(?=[A-Z])|(?<!\d)(?=\d)", " ", route_word).strip().lower().replace("dont", "don't")


@dataclass(frozen=True)
class ChosenMove:
    action: str
    amount: int | None = None
    query: Mapping[str, Any] = field(default_factory=dict)

    def make(self, game_client: BaseGameClient[SyncTransport, Any, Any], version: int | None = None) -> None:
        game_client.move(self.action, self.amount, version=version, **self.query)


@dataclass(frozen=True)
class Offer:
    """An entry of `You.Actions`. Its `name` is its `On`, which is a kind of bet, or else its action."""

    action: str
    name: str
    least: int | None
    most: int | None
    numbers: Sequence[int]
    by_bet_id: bool = False
    """The number is the id of a bet, and goes in the route in place of an amount."""

    @property
    def amounts(self) -> str:
        return f"{self.least:,}" if self.least == self.most else f"{self.least:,}-{self.most:,}"

    def ask_amount(self, screen: Screen, question: str = "How much?") -> int | None:
        return None if self.least is None or self.most is None else screen.number(question, self.least, self.most)

    def move(self, amount: int | None = None, number: int | None = None) -> ChosenMove:
        if self.by_bet_id:
            return ChosenMove(self.action, number)
        if self.name != self.action:
            return ChosenMove(self.action, amount, {"on": self.name, "number": number})
        return ChosenMove(self.action, amount, {} if number is None else {"number": number})


def offers(view: Mapping[str, Any]) -> list[Offer]:
    return [
        Offer(
            entry["Action"],
            entry.get("On") or entry["Action"],
            entry.get("Min"),
            entry.get("Max"),
            [entry["BetId"]] if "BetId" in entry else entry.get("Numbers") or [],
            "BetId" in entry,
        )
        for entry in (view["You"]["Actions"] if view["You"] else [])
    ]


def find(view: Mapping[str, Any], name: str, number: int | None = None) -> Offer | None:
    return next((each for each in offers(view) if each.name == name and number in (None, *each.numbers)), None)


def plain_label(_view: object, offer: Offer) -> str:
    label = spoken(offer.name)
    if offer.numbers:
        label += f" {offer.numbers[0]}" if len(offer.numbers) == 1 else " N"
    if offer.least is not None and offer.most is not None:
        label += f" {offer.amounts}"
    return label


@dataclass(frozen=True)
class Vocabulary:
    """The mappings are by an offer's name."""

    keys: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=lambda: {"bet": ("",)})
    """The empty word stands for an amount alone. No word for a free move may stand for one that costs coins."""
    label: Callable[[Any, Offer], str] = plain_label
    """Takes the view, and gives an offer's text in the menu."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What `help` says of each move."""
    amount_questions: Mapping[str, str] = field(default_factory=dict)
    bet_examples: Sequence[str] = ()
    """Without these, examples are made from the bets on offer."""
    bet_modifiers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Words that may go with a bet, and what each adds to its query. The first that is found counts."""

    def words_for(self, offer: Offer) -> list[str]:
        words = [spoken(offer.name), *self.synonyms.get(offer.name, ())]
        if offer.name in self.keys:
            words.append(self.keys[offer.name])
        # A kind of bet alone places the bet. Any other move on it must be named, as in `remove red`.
        return words if offer.action in ("bet", offer.name) else [f"{spoken(offer.action)} {word}" for word in words]
