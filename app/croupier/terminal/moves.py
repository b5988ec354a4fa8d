"""Turns `You.Actions` into a menu, and a typed line into one of its moves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from croupier.client.client import View
from croupier.client.game_client import BaseGameClient
from croupier.client.transport import SyncTransport
from croupier.terminal.screen import Screen, Unclear, letters, tidy, whole_number

AnyGameClient = BaseGameClient[SyncTransport, Any]

_KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "insurance": "i", "surrender": "u", "deal": "d"} | {
    "check": "c",
    "call": "c",
    "bet": "b",
    "raise": "r",
    "allIn": "a",
    "fold": "f",
    "roll": "r",
}
# What else people say. No word for a free move may ever stand for one that costs coins.
_ALSO = {
    "bet": ("", "raise", "raiseto", "r"),
    "raise": ("", "raiseto", "bet", "b"),
    "check": ("call",),
    "stand": ("stay", "stick"),
    "double": ("doubledown",),
    "insurance": ("insure",),
    "pass": ("", "passline"),
    "dontPass": ("dont", "dontpassline"),
    "passOdds": ("odds",),
}
_NUMBER = re.compile(r"-?\$?\d[\d,.]*\$?")
_SPELT = {"big 6": "big_six", "big 8": "big_eight", "any 7": "any_seven"}


def spoken(route_word: str) -> str:
    """`dontPassOdds` as people say it."""
    return re.sub(r"(?=[A-Z0-9])", " ", route_word).strip().lower().replace("dont", "don't")


def _word(text: str) -> str:
    """Digits that are part of a bet's name are spelt out, so that they are not taken for coins."""
    return re.sub(r"\b(big|any) ?([678])\b", lambda name: _SPELT.get(f"{name[1]} {name[2]}", name[0]), tidy(text))


@dataclass(frozen=True)
class ChosenMove:
    action: str
    amount: int | None = None
    query: Mapping[str, Any] = field(default_factory=dict)

    def make(self, game_client: AnyGameClient, version: int | None = None) -> None:
        game_client.move(self.action, self.amount, version=version, **self.query)


@dataclass(frozen=True)
class Offer:
    """An entry of `You.Actions`. Its `name` is the action, or for a craps bet the kind."""

    action: str
    name: str
    least: int | None
    most: int | None
    numbers: Sequence[int]

    def answers_to(self, word: str) -> bool:
        return word in (letters(_word(spoken(self.name))), _KEYS.get(self.name), *_ALSO.get(self.name, ()))

    def ask_amount(self, screen: Screen, question: str = "How much?") -> int | None:
        return None if self.least is None or self.most is None else screen.number(question, self.least, self.most)

    def move(self, amount: int | None = None, number: int | None = None) -> ChosenMove:
        if self.action == "remove":
            return ChosenMove("remove", number)
        return ChosenMove(self.action, amount, {} if self.name == self.action else {"on": self.name, "number": number})


def offers(view: View) -> list[Offer]:
    listed: Sequence[Mapping[str, Any]] = view["You"]["Actions"] if view["You"] else []
    return [
        Offer(
            entry["Action"],
            entry.get("On", entry["Action"]),
            entry["Min"],
            entry["Max"],
            [entry["BetId"]] if "BetId" in entry else entry.get("Numbers", []),
        )
        for entry in listed
    ]


def find(view: View, name: str, number: int | None = None) -> Offer | None:
    return next((each for each in offers(view) if each.name == name and number in (None, *each.numbers)), None)


def menu(view: View, listed: Sequence[Offer]) -> Text:
    """Craps bets go by name alone: there are too many to list with their limits."""
    items, bets = [], []
    for offer in listed:
        if offer.name != offer.action:
            bets.append(spoken(offer.name) + (" N" if offer.numbers else ""))
        else:
            items.append(_item(view, offer))
    lines = [Text("   ").join(items)] if items else []
    if bets:
        lines.append(Text.assemble(("Bets: ", "bold"), ", ".join(dict.fromkeys(bets))))
        lines.append(Text("Type a bet and its coins, such as: field 5, or: place 6 12", "dim"))
    return Text("\n").join(lines)


def _item(view: View, offer: Offer) -> Text:
    label = spoken(offer.name)
    if offer.least is not None and offer.most is not None:
        label += f"{' to' if offer.name == 'raise' else ''} {offer.least:,}-{offer.most:,}"
    elif view["Game"] == "poker" and view["You"] and offer.name == "call":
        label += f" {view['You']['ToCall']:,}"
    elif view["Game"] == "craps" and offer.name == "remove":
        held = {bet["Id"]: bet for player in view["Players"] for bet in player["Bets"]}[offer.numbers[0]]
        label += f" {held['Id']} ({spoken(held['On'])} ${held['Coins']:,})"
    key = f"[{_KEYS[offer.name]}] " if offer.name in _KEYS else ""
    return Text.assemble((key, "bold cyan"), label)


def understand(screen: Screen, listed: Sequence[Offer], answer: str) -> ChosenMove:
    """Reads `hit`, `raise 20`, `place 6 12` or `$12 on place 6`, and asks for the coins if they are left out."""
    text = _word(answer)
    words = re.sub(r"\b(on|coins?|chips?)\b|\$", "", _NUMBER.sub(" ", text))
    figures = [whole_number(figure) for figure in _NUMBER.findall(text)]
    if _NUMBER.match(text.removeprefix("bet ")):
        figures.reverse()
    named = [offer for offer in listed if text and offer.answers_to(letters(words))]
    named = named or [offer for offer in listed if text and offer.answers_to(letters(words).removeprefix("bet"))]
    if not named:
        raise Unclear("That is not one of your moves now." if listed else "You have no move just now.")

    offer, number = named[0], None
    if offer.numbers:
        by_number = {number: each for each in named for number in each.numbers}
        number = figures.pop(0) if figures else None
        if number not in by_number:
            raise Unclear(f"After {spoken(offer.name)} comes one of: {', '.join(map(str, sorted(by_number)))}.")
        offer = by_number[number]
    if offer.least is None or offer.most is None:
        if figures:
            raise Unclear(f"Type {spoken(offer.name)} with no amount.")
        return offer.move(number=number)
    if not figures:
        return offer.move(offer.ask_amount(screen, "To how much?" if offer.name == "raise" else "How much?"), number)
    if len(figures) > 1 or figures[0] is None or not offer.least <= figures[0] <= offer.most:
        raise Unclear(f"Please enter a whole number from {offer.least:,} to {offer.most:,} for {spoken(offer.name)}.")
    return offer.move(figures[0], number)


def ask_move(screen: Screen, question: str, view: View, listed: Sequence[Offer]) -> ChosenMove:
    screen.show(menu(view, listed))
    return screen.ask(question, lambda answer: understand(screen, listed, answer))
