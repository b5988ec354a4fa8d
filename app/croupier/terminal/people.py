"""Asks who is at the keyboard, and shows them under their own names."""

import json
import re
from collections.abc import Mapping
from typing import Any

import httpx

from croupier.terminal.screen import Screen, Unclear, letters, printable, whole_number

_LONGEST_NAME = 16
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BY_NAME = "Give a number, or your names, such as: Ann, Bob"


def account_name(number: int) -> str:
    return f"Player {number}"


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > _LONGEST_NAME or printable(name) != name or not any(map(str.isalpha, name)):
        raise Unclear(f"A name has a letter, and at most {_LONGEST_NAME} characters.")
    return name


def ask_name(screen: Screen) -> str:
    question = f"What is your name? (Enter for {account_name(1)})"
    return screen.ask(
        question, lambda answer: _checked(answer.strip() or account_name(1)), "Type the name to play under."
    )


def ask_names(screen: Screen, question: str, least: int, most: int, default: int | None = None) -> list[str]:
    """One question takes either how many they are or what they are called."""
    how_many = f"Please enter a whole number from {least} to {most}, or that many names with commas between them."

    def understand(answer: str) -> list[str]:
        count = _COUNTS.index(letters(answer)) + 1 if letters(answer) in _COUNTS else whole_number(answer)
        if count is None and any(map(str.isalpha, answer)):
            return named([_checked(name) for name in re.split(",|&| and ", answer) if name.strip()])
        count = count if answer.strip() else default
        if count is None or not least <= count <= most:
            raise Unclear(how_many)
        return [account_name(number) for number in range(1, count + 1)]

    def named(names: list[str]) -> list[str]:
        if len(set(map(letters, names))) < len(names):
            raise Unclear("Each player needs a different name.")
        # One word may as well be a slip of the finger.
        if not least <= len(names) <= most or (len(names) == 1 and not screen.yes(f"One player, called {names[0]}?")):
            raise Unclear(how_many)
        return names

    screen.say(_BY_NAME, "dim")
    otherwise = "" if default is None else f", Enter for {default}"
    return screen.ask(f"{question} ({least}-{most}{otherwise})", understand, how_many)


class Renaming(httpx.HTTPTransport):
    """Puts people's own names in place of their accounts' in each answer. A server would refuse `Ann` as too short."""

    def __init__(self, names: Mapping[str, str]) -> None:
        # The server is this machine's and has no TLS, and loading the certificates is slow.
        super().__init__(verify=False)
        self._names = names

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        response = super().handle_request(request)
        body = json.loads(response.read(), object_hook=self._renamed)
        headers = {name: value for name, value in response.headers.items() if not name.startswith("content-")}
        return httpx.Response(response.status_code, headers=headers, json=body)

    def _renamed(self, fields: dict[str, Any]) -> dict[str, Any]:
        name = fields.get("Username")
        return fields | {"Username": self._names.get(name, name)} if isinstance(name, str) else fields
