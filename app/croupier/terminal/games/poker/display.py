"""Draws a poker view. An older server has only no-limit hold'em, and its views lack the keys for anything else."""

from rich.align import Align
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from croupier.terminal import drawing
from croupier.terminal.game_parts import Notes
from croupier.terminal.games.poker import kinds, narration
from croupier.terminal.moves import spoken
from croupier.wire.options import PokerOptionsShown
from croupier.wire.poker import PokerPlayer, PokerView

_INSIDE_FELT = drawing.WIDTH - 4
# With more, a window of 24 rows has none to spare.
_ROOMY_PLAYERS = 8


def draw(notes: Notes, view: PokerView) -> RenderableType:
    you = view["You"]
    stage = "Hand over" if view["Finished"] else view["Phase"]
    heading = f"{stage} · Pot {view['Pot']:,}"
    if you and view["ToAct"] == you["Id"]:
        heading += f" · To call {you['ToCall']:,}"
    cards = Table.grid(padding=(0, 5))
    top, bottom = [Text(heading, "bold")], [drawing.big_cards(view["Board"], to_come=5 - len(view["Board"]))]
    for player in view["Players"]:
        if you and player["Id"] == you["Id"] and player["Cards"]:
            top.append(Text("Your cards", drawing.GOLD))
            bottom.append(drawing.big_cards(player["Cards"]))
    cards.add_row(*top)
    cards.add_row(*bottom)

    gap = [Text()] * (len(view["Players"]) <= _ROOMY_PLAYERS)
    title = drawing.title(kinds.kind_of(notes, view["Options"]).title, view)
    return drawing.felt(title, _stakes(view["Options"]), Align.center(cards), *gap, Align.center(_players(view)))


def _players(view: PokerView) -> Table:
    """If the rows are too wide, the gaps narrow and each hand goes by its name, without its five cards."""
    table = drawing.rows("", "Player", "", "Chips>", "Won>" if view["Finished"] else "Bet>", "Cards", "")
    rows = [_row(player, view, with_five=True) for player in view["Players"]]
    headings = [Text(str(column.header)) for column in table.columns]
    widths = [max(cell.cell_len for cell in column) for column in zip(headings, *rows, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) > _INSIDE_FELT:
        rows = [_row(player, view, with_five=False) for player in view["Players"]]
        table.padding = (0, 1, 0, 0)
    for column in table.columns[:-1]:
        column.no_wrap = True
    for row in rows:
        table.add_row(*row)
    return table


def _row(player: PokerPlayer, view: PokerView, *, with_five: bool) -> list[Text]:
    hidden = not player["Cards"] and player["State"] in ("Active", "AllIn")
    return [
        Text("▶" if player["Id"] == view["ToAct"] else "", drawing.GOLD),
        drawing.name(player, view["You"]["Id"] if view["You"] else None),
        Text(_position(view, player), drawing.FAINT),
        Text(f"{player['Stack']:,}"),
        drawing.net(player["WinMoney"]) if view["Finished"] else Text(f"{player['Bet']:,}" if player["Bet"] else ""),
        drawing.small_cards(player["Cards"], view.get("HoleCards", 2) * hidden),
        _status(player, view, with_five),
    ]


def _stakes(options: PokerOptionsShown) -> str:
    small, big = options["smallBlind"], options["bigBlind"]
    lone_blind = "Button blind" if options.get("blindBy") == "button" else "Blind"
    ante = "Big-blind ante" if options.get("anteBy") == "bigBlind" else "Ante"
    stakes = [
        f"Blinds {small:,}/{big:,}" if small else f"{lone_blind} {big:,}",
        f"Straddle {2 * big:,}" if options.get("straddle") else "",
        f"{ante} {options['ante']:,}" if options["ante"] else "",
        f"Bets {big:,}/{2 * big:,}, {options['raiseCap']} a street" if options.get("limit") == "fixed" else "",
    ]
    return " · ".join(filter(None, stakes))


def _position(view: PokerView, player: PokerPlayer) -> str:
    seats = (("D", view["Button"]), ("SB", view["SmallBlindSeat"]), ("BB", view["BigBlindSeat"]))
    straddled = any((each["PlayerId"], each["Action"]) == (player["Id"], "straddle") for each in view["Log"])
    return " ".join([mark for mark, seat in seats if seat == player["Seat"]] + ["ST"] * straddled)


def _status(player: PokerPlayer, view: PokerView, with_five: bool) -> Text:
    if hand := player["Hand"]:
        name = hand["Name"] + (f", low {narration.low_name(player['Low'], '')}" if "Low" in player else "")
        return Text.assemble(drawing.small_cards(hand["Cards"]), " ", name) if with_five else Text(name)
    if player.get("Showed") or player.get("Mucked"):
        return Text("showed" if player.get("Showed") else "mucked", drawing.FAINT)
    if player["Id"] == view["ToAct"] and player.get("TimeBank"):
        return Text(f"time bank {player['TimeBank']:,} s")
    if player["State"] == "Active":
        this_street = any((each["PlayerId"], each["Street"]) == (player["Id"], view["Phase"]) for each in view["Log"])
        return Text(spoken(player["LastAction"] or "") if this_street else "")
    return Text(spoken(player["State"]), drawing.FAINT)
