"""Draws a hold'em view."""

from rich.align import Align
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from croupier.terminal import drawing
from croupier.terminal.moves import spoken
from croupier.wire.poker import PokerPlayer, PokerView


def draw(view: PokerView) -> RenderableType:
    you, options = view["You"], view["Options"]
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

    players = drawing.rows("", "Player", "", "Chips>", "Won>" if view["Finished"] else "Bet>", "Cards", "")
    for player in view["Players"]:
        hidden = not player["Cards"] and player["State"] in ("Active", "AllIn")
        players.add_row(
            Text("▶" if player["Id"] == view["ToAct"] else "", drawing.GOLD),
            drawing.name(player, you["Id"] if you else None),
            Text(_position(view, player["Seat"]), drawing.FAINT),
            f"{player['Stack']:,}",
            drawing.net(player["WinMoney"]) if view["Finished"] else f"{player['Bet']:,}" if player["Bet"] else "",
            drawing.small_cards(player["Cards"], 2 * hidden),
            _status(player, view),
        )
    footer = f"Blinds {options['smallBlind']:,}/{options['bigBlind']:,}"
    if options["ante"]:
        footer += f" · Ante {options['ante']:,}"
    return drawing.felt(drawing.title("Hold'em", view), footer, Align.center(cards), Text(), Align.center(players))


def _position(view: PokerView, seat: int) -> str:
    marks = (("D", view["Button"]), ("SB", view["SmallBlindSeat"]), ("BB", view["BigBlindSeat"]))
    return " ".join(mark for mark, marked in marks if marked == seat)


def _status(player: PokerPlayer, view: PokerView) -> Text:
    if player["Hand"]:
        return Text.assemble(drawing.small_cards(player["Hand"]["Cards"]), " ", player["Hand"]["Name"])
    if player["State"] == "Active":
        this_street = any((each["PlayerId"], each["Street"]) == (player["Id"], view["Phase"]) for each in view["Log"])
        return Text(spoken(player["LastAction"] or "") if this_street else "")
    return Text(spoken(player["State"]), drawing.FAINT)
