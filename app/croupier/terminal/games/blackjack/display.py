"""Draws a blackjack view."""

from rich.align import Align
from rich.console import RenderableType
from rich.text import Text

from croupier.terminal import drawing
from croupier.wire.blackjack import BlackjackHand, BlackjackPlayer, BlackjackView


def draw(view: BlackjackView) -> RenderableType:
    dealer, options = view["Dealer"], view["Options"]
    cards = drawing.big_cards(dealer["Cards"], int(view["Phase"] == "Playing"), 0 if dealer["Cards"] else 2)
    if not dealer["Cards"]:
        heading = "Place your bets"
    elif dealer["Busted"]:
        heading = f"Dealer busts with {dealer['CardValue']}"
    elif any(player.get("Deciding") for player in view["Players"]):
        heading = "Dealer shows an ace, and offers insurance"
    else:
        heading = f"Dealer {'has' if view['Finished'] else 'shows'} {dealer['CardValue']}"

    you = view["You"]["Id"] if view["You"] else None
    players = drawing.rows("", "Player", "Bet>", "Cards", "Count>", "", "Won>" if view["Finished"] else "")
    for player in view["Players"]:
        if not player["Hands"]:
            players.add_row("", drawing.name(player, you), "", "", "", _notes(player))
        for index, hand in enumerate(player["Hands"]):
            players.add_row(
                Text("▶" if index == player["ActiveHand"] else "", drawing.GOLD),
                "" if index else drawing.name(player, you),
                f"{hand['Bet']:,}",
                drawing.small_cards(hand["Cards"]),
                _count(hand),
                _notes(None if index else player, hand),
                drawing.net(None if index else player["WinMoney"]),
            )
    footer = f"Blackjack pays {options['payout']} · Dealer {'hits' if options['hitSoft17'] else 'stands on'} soft 17"
    parts: tuple[RenderableType, ...] = (Text(heading, "bold"), cards, Text(" "), players)
    return drawing.felt(drawing.title("Blackjack", view), footer, *map(Align.center, parts))


def _count(hand: BlackjackHand) -> str:
    soft = hand["Soft"] and hand["CardValue"] < 21 and not hand["Outcome"]
    return f"{'soft ' if soft else ''}{hand['CardValue']}"


def _notes(player: BlackjackPlayer | None, hand: BlackjackHand | None = None) -> Text:
    notes: list[str] = []
    if hand and (hand["Outcome"] or hand["Busted"]):
        notes.append(hand["Outcome"] or "Bust")
    if player and player.get("Deciding"):
        notes.append("deciding")
    if player and player["Insurance"]:
        notes.append(f"insured {player['Insurance']:,}")
    if player and player["NextBet"]:
        notes.append(f"bets {player['NextBet']:,}")
    return Text(", ".join(notes))
