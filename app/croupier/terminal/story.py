"""What a live table has told, and how much of it fits on the screen."""

from collections import deque
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from croupier.terminal.screen import printable
from croupier.terminal.sentences import Sentence

_KEPT = 1000
# A result stays in sight until this many sentences have followed it.
_STRESSED_FOR = 30
# So that the rest of a message cannot pass for another person's.
_INDENT = "    "


class Story:
    def __init__(self, width: int) -> None:
        self._width = width
        self._sentences: deque[Sentence] = deque(maxlen=_KEPT)

    def add(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            self._sentences.extend(self._rows(sentence) if sentence.margin else [sentence])

    def _rows(self, sentence: Sentence) -> list[Sentence]:
        """Wrapped here, since the screen would leave the margin off all rows but the first."""
        room = max(self._width - len(sentence.margin + _INDENT) - 1, 2)
        first, *rest = (row.plain.rstrip() for row in Text(printable(sentence.text)).wrap(Console(), room))
        return [sentence._replace(text=row) for row in (first, *(_INDENT + row for row in rest))]

    def latest(self, rows: int) -> list[Text]:
        """The last sentences that fit. Others' moves do not push the last results out of half of the rows."""
        newest_first = list(enumerate(self._sentences))[::-1]
        stressed = [(place, each) for place, each in newest_first[:_STRESSED_FOR] if each.stressed]
        # The newest of all, and then the reader's own before those of others.
        stressed[1:] = sorted(stressed[1:], key=lambda placed: not placed[1].about_you)
        shown = dict(stressed[: (rows + 1) // 2])
        rows -= sum(map(self._height, shown.values()))
        for place, sentence in newest_first:
            if place not in shown:
                if (rows := rows - self._height(sentence)) < 0:
                    break
                shown[place] = sentence
        return [shown[place].draw() for place in sorted(shown)]

    def page(self, number: int, rows: int) -> list[Text]:
        """Page 1 is the latest, and a number past the oldest gives the oldest."""
        pages: list[list[Text]] = [[]]
        left = rows
        for sentence in reversed(self._sentences):
            if (left := left - self._height(sentence)) < 0:
                if len(pages) == number:
                    break
                pages.append([])
                left = rows - self._height(sentence)
            pages[-1].insert(0, sentence.draw())
        return pages[-1] or [Text("Nothing has happened yet.")]

    def _height(self, sentence: Sentence) -> int:
        return 1 + sentence.draw().cell_len // self._width
