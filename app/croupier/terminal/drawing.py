"""Cards, dice, names and felt."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from croupier.terminal.screen import printable
from croupier.wire.common import BasePlayer, BaseView, Card

WIDTH = 80
GOLD = "bold #ffd75f"
FAINT = "#afd7af"
_FELT = "#eeeeee on #005f00"
_BACK = "#afd7ff on #000087"
_DIE = "#ffffff on #af0000"
_SUITS = {"Club": "♣", "Diamond": "♦", "Heart": "♥", "Spade": "♠"}
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_NAME_CELLS = 16

Tile = tuple[Sequence[str], str]
"""The lines inside a frame, and their style."""


def _rank(card: Card) -> str:
    return str(card["Value"]) if card["Art"] == "Number" else card["Art"][0]


def _ink(card: Card) -> str:
    return f"bold {'#d70000' if card['Color'] == 'Red' else '#000000'} on #ffffff"


def _side_by_side(tiles: Sequence[Tile]) -> Text:
    columns = []
    for lines, style in tiles:
        edge = "─" * len(lines[0])
        columns.append([Text(row, style) for row in (f"╭{edge}╮", *(f"│{line}│" for line in lines), f"╰{edge}╯")])
    return Text("\n", no_wrap=True).join(Text(" ").join(row) for row in zip(*columns, strict=True))


def big_cards(cards: Iterable[Card], face_down: int = 0, to_come: int = 0) -> Text:
    faces = [((f"{_rank(card):<3}", f"{_SUITS[card['Symbol']]:>3}"), _ink(card)) for card in cards]
    return _side_by_side([*faces, *[(("░░░",) * 2, _BACK)] * face_down, *[(("   ",) * 2, FAINT)] * to_come])


def small_cards(cards: Iterable[Card], face_down: int = 0) -> Text:
    faces = [Text(_rank(card) + _SUITS[card["Symbol"]], _ink(card)) for card in cards]
    return Text(" ").join([*faces, *[Text("░░", _BACK)] * face_down])


def card_names(cards: Iterable[Card]) -> str:
    return small_cards(cards).plain


def dice(faces: Iterable[int]) -> Text:
    return _side_by_side([(_PIPS[face], _DIE) for face in faces])


def net(coins: int | None) -> Text:
    if coins is None:
        return Text()
    return Text(f"{coins:+,}", "bold #87ff87" if coins > 0 else "bold #ffaf87") if coins else Text("0")


def name(player: BasePlayer, you: int | None = None) -> Text:
    shown = Text(printable(player["Username"]), GOLD if player["Id"] == you else "")
    shown.truncate(_NAME_CELLS, overflow="ellipsis")
    return shown


def rows(*headings: str) -> Table:
    """A heading that ends in `>` is over numbers."""
    columns = (Column(text.rstrip(">"), justify="right" if text.endswith(">") else "left") for text in headings)
    return Table(*columns, box=None, header_style=FAINT, pad_edge=False)


def felt(title: str, footer: str, *parts: RenderableType) -> Panel:
    return Panel(
        Group(*parts),
        box.HEAVY,
        title=Text(printable(title), GOLD),
        subtitle=Text(printable(footer)) if footer else None,
        style=_FELT,
        border_style="#d7af5f",
        width=WIDTH,
    )


def title(game: str, view: BaseView) -> str:
    return f"{game} · {view['Table']['Name']}"
