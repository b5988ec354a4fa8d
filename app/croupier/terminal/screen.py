"""All output and questions. Text from a server is shown as text: never as markup, never as terminal codes."""

import getpass
import re
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, SegmentLines
from rich.text import Text

from croupier.client.errors import CroupierError

try:
    # Importing it gives `input` line editing.
    import readline
except ImportError:
    readline = None  # type: ignore[assignment]

T = TypeVar("T")

# Control characters, lone surrogates, line separators and the marks that turn the direction of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_AMOUNT = re.compile(r"\$? ?(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?:\.0+)? ?(?:\$|coins?|chips?)?")
HELP = ("help", "?")
LEAVE = ("leave", "quit", "exit", "q")
BACK = ("back", "cancel")
_BACK_OR_UNDO = (*BACK, "undo")
YES_OR_NO = dict.fromkeys(("y", "yes", "yeah", "yep", "ok"), True) | dict.fromkeys(("n", "no", "nope"), False)


class Unclear(Exception):
    """An answer that was not understood. The message says what would be."""


class Back(Exception):
    """The player wants the question before this one."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def explain(error: Exception) -> str:
    """The error's sentence, and the server's hint if it gave one."""
    return f"{error}. {error.hint}" if isinstance(error, CroupierError) and error.hint else str(error)


def tidy(answer: str) -> str:
    """One spelling of an answer, whatever its case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", answer).casefold().split()).rstrip(".!")


def letters(answer: str) -> str:
    """`Don't pass`, `dont-pass` and `dontPass` are one word."""
    return re.sub(r"[ '’_-]", "", tidy(answer))


def whole_number(answer: str) -> int | None:
    found = _AMOUNT.fullmatch(tidy(answer))
    return int(found[1].replace(",", "")) if found else None


class Screen:
    """Questions raise `EOFError` at the end of input, and when the player asks to leave."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or Console(markup=False, emoji=False, highlight=False)
        self._lock = threading.RLock()
        self._open_question = ""
        self._can_go_back = False

    def show(self, *parts: RenderableType) -> None:
        """The one way out to the terminal, so that no field of a view can be forgotten."""
        lines = self.console.render_lines(Group(*parts), pad=False)
        clean = ([Segment(printable(piece.text), piece.style) for piece in line] for line in lines)
        with self._lock:
            self.console.print(SegmentLines(clean, new_lines=True), end="")

    def say(self, sentence: str = "", style: str = "") -> None:
        self.show(Text(printable(sentence), style))

    def height_of(self, *parts: RenderableType) -> int:
        return len(self.console.render_lines(Group(*parts), pad=False))

    def repaint(self, *parts: RenderableType) -> None:
        """Replaces the screen from any thread, and puts back the open question with what has been typed so far."""
        with self._lock, self.console:
            self.console.clear()
            self.show(*parts)
            if self._open_question:
                typed = readline.get_line_buffer() if readline else ""
                # libedit still holds the line before until a key is pressed.
                self.console.out(self._open_question + ("" if typed.endswith("\n") else typed), end="")

    @contextmanager
    def separate(self) -> Iterator[None]:
        """A screen of its own, which leaves nothing to scroll back to."""
        with self.console.screen(hide_cursor=False):
            self.console.clear()
            try:
                yield
            finally:
                self.console.clear()
                if self.console.is_dumb_terminal:
                    self.console.line(self.console.height)

    def line(self, question: str) -> str:
        prompt = self._open_question = printable(question) + " "
        try:
            answer = input(prompt)
        finally:
            self._open_question = ""
        if not sys.stdin.isatty():
            self.say()
        return answer

    def password(self, question: str) -> str:
        return getpass.getpass(question + " ") if sys.stdin.isatty() else self.line(question)

    @contextmanager
    def backable(self) -> Iterator[None]:
        """Typing `back` at a question inside skips the rest of the block."""
        before, self._can_go_back = self._can_go_back, True
        try:
            with suppress(Back):
                yield
        finally:
            self._can_go_back = before

    def in_turn(self, *questions: Callable[[], object]) -> None:
        """Asks each, and at `back` the one before again. `back` at the first is for the caller to allow."""
        place = 0
        while place < len(questions):
            step = -1
            with self.backable() if place else nullcontext():
                questions[place]()
                step = 1
            place += step

    def ask(self, question: str, understand: Callable[[str], T], help_text: RenderableType) -> T:
        """`understand` may ask further questions, from which `back` comes to this one."""
        while True:
            word = letters(answer := self.line(question))
            if word in LEAVE:
                raise EOFError
            if word in _BACK_OR_UNDO and self._can_go_back:
                raise Back
            ways_out = f"Type {'back to go back, or ' if self._can_go_back else ''}quit to leave."
            if word in _BACK_OR_UNDO:
                self.say(f"There is no question to go back to. {ways_out}", "yellow")
            elif word in HELP:
                self.show(Text(help_text) if isinstance(help_text, str) else help_text, Text(ways_out, "dim"))
            else:
                try:
                    with self.backable():
                        return understand(answer)
                except Unclear as unclear:
                    self.say(str(unclear), "yellow")

    def choose(self, question: str, choices: Mapping[str, T], hint: str) -> T:
        """`choices` is keyed by `letters`, and by the empty string if Enter alone is an answer."""

        def understand(answer: str) -> T:
            if letters(answer) not in choices:
                raise Unclear(hint)
            return choices[letters(answer)]

        return self.ask(question, understand, hint)

    def yes(self, question: str) -> bool:
        return self.choose(f"{question} (yes/no)", YES_OR_NO, "Please answer yes or no.")

    def number(self, question: str, least: int, most: int, default: int | None = None) -> int:
        hint = f"Please enter a whole number from {least:,} to {most:,}."

        def understand(answer: str) -> int:
            number = whole_number(answer) if answer.strip() else default
            if number is None or not least <= number <= most:
                raise Unclear(hint)
            return number

        otherwise = "" if default is None else f", Enter for {default:,}"
        return self.ask(
            f"{question} ({least:,}-{most:,}{otherwise}){' or back:' if self._can_go_back else ''}", understand, hint
        )
