"""Draws a craps view."""

from collections.abc import Callable

from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from croupier.terminal import drawing
from croupier.terminal.games.craps.vocabulary import bet_name
from croupier.terminal.moves import find
from croupier.wire.craps import CrapsBet, CrapsView

_BOXES = {4: "4", 5: "5", 6: "SIX", 8: "8", 9: "NINE", 10: "10"}
_IN_A_BOX = ("come", "dontCome", "put", "comeOdds", "dontComeOdds", "place", "buy", "lay")
_AREAS = {
    "PASS LINE": ("pass", "passOdds"),
    "DON'T PASS": ("dontPass", "dontPassOdds"),
    "COME": ("come",),
    "FIELD": ("field",),
}
_BOARD_WIDTH = 55


def empty_board() -> RenderableType:
    return drawing.felt("Craps", "", _board(None, [], [3, 4], ""))


def draw(view: CrapsView) -> RenderableType:
    you = view["You"]["Id"] if view["You"] else None
    players = drawing.rows("", "Player", "Bets", "Last roll>", "Winnings>")
    for player in view["Players"]:
        players.add_row(
            Text("▶" if player["Id"] == view["Shooter"] else "", drawing.GOLD),
            drawing.name(player, you),
            Text(", ".join(map(_bet, player["Bets"]))),
            drawing.net(player["WinMoney"]),
            drawing.net(player["Total"]),
        )
    bets = [bet for player in view["Players"] for bet in player["Bets"]]
    earlier = " ".join(str(sum(roll)) for roll in view["Rolls"][-6:])
    footer = "Come-out roll" if view["Point"] is None else f"The point is {view['Point']}"
    board = _board(view["Point"], bets, view["Dice"] or [], earlier)
    return drawing.felt(drawing.title("Craps", view), footer, board, players)


def status(view: CrapsView, time_of_day: Callable[[str], str]) -> str | None:
    if view["RollOpensAt"]:
        return f"No roll before {time_of_day(view['RollOpensAt'])}"
    if view["You"] and view["Shooter"] == view["You"]["Id"] and not find(view, "roll"):
        return "Bet pass or don't pass to roll"
    return None


def _bet(bet: CrapsBet) -> str:
    # A fire bet only waits for a point, and a server of an earlier release does not say what is working.
    off = not bet.get("Working", True) and bet["On"] != "fire"
    note = " (working)" if bet.get("WorksOnComeOut") else " (off)" if off else ""
    return f"{bet_name(bet['On'], bet['Number'])} ${bet['Coins']:,}{note}"


def _board(point: int | None, bets: list[CrapsBet], faces: list[int], earlier: str) -> RenderableType:
    def spot(label: str, coins: int, puck: bool = False) -> Text:
        stack = f"${coins:,}" if coins else ""
        return Text.assemble((label, "bold"), " " * puck, ("ON" * puck, "bold reverse"), "\n", (stack, drawing.GOLD))

    boxes = [
        spot(label, sum(bet["Coins"] for bet in bets if bet["On"] in _IN_A_BOX and bet["Number"] == n), n == point)
        for n, label in _BOXES.items()
    ]
    unboxed = [bet for bet in bets if bet["On"] not in _IN_A_BOX or bet["Number"] is None]
    areas = [spot(label, sum(bet["Coins"] for bet in unboxed if bet["On"] in kinds)) for label, kinds in _AREAS.items()]
    board = Table.grid(Column(width=_BOARD_WIDTH), Column(ratio=1), expand=True)
    history = Text(f"Rolls, newest last\n{earlier}" if earlier else "", drawing.FAINT, justify="center")
    thrown = Group(Text(), Align.center(drawing.dice(faces)), history)
    board.add_row(Group(_strip(boxes), _strip(areas)), thrown)
    return board


def _strip(spots: list[Text]) -> Table:
    columns = (Column(justify="center", ratio=1, no_wrap=True) for _ in spots)
    strip = Table(*columns, box=box.ROUNDED, show_header=False, expand=True, padding=0, border_style=drawing.FAINT)
    strip.add_row(*spots)
    return strip
