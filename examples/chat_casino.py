"""Blackjack for everyone in a chat room, with no registration. It reads lines such as `ann: !bet 10` from stdin.

It needs the server's CROUPIER_ADMIN_KEY, and its CROUPIER_URL if that is not http://localhost:54540.
"""

import re
import sys
from contextlib import ExitStack
from datetime import UTC, datetime

from croupier import AdminClient, BlackjackView, Card, Client, CroupierError

ALLOWANCE = 100
MOVES = ("hit", "stand", "double", "split", "insurance", "surrender")
HELP = f"Say !daily, !coins, or !bet 10 and then one of {', '.join(f'!{move}' for move in MOVES)}."


def seat(admin: AdminClient, nick: str) -> Client:
    """The same nick gets the same account and seat after a restart. A real room has user ids: use those."""
    player = admin.create_player(nick, external_id=f"chat:{nick.casefold()}")
    client = Client(admin.url, session=admin.token(player["Id"]))
    if not any(each["Game"] == "blackjack" for each in player["Seats"]):
        client.blackjack.join(client.blackjack.create_table("Chat table", seats=1, access="unlisted")["Id"])
    return client


def shown(cards: list[Card], value: int) -> str:
    faces = (str(card["Value"]) if card["Art"] == "Number" else card["Art"][0] for card in cards)
    return f"{' '.join(faces)} ({value})"


def describe(view: BlackjackView) -> str:
    (player,) = view["Players"]
    hands = " and ".join(shown(hand["Cards"], hand["CardValue"]) for hand in player["Hands"])
    table = f"You have {hands}, and the dealer has {shown(view['Dealer']['Cards'], view['Dealer']['CardValue'])}."
    if view["Finished"] or not view["You"]:
        return f"{table} Your result is {player['WinMoney']:+}."
    return f"{table} Say {' or '.join('!' + each['Action'] for each in view['You']['Actions'])}."


def answer(admin: AdminClient, client: Client, command: str, amount: str) -> str:
    if command == "daily":
        # A key acts once, so asking again on the same day pays nothing more.
        key = f"daily {client.player_id} {datetime.now(UTC).date()}"
        admin.coins(client.player_id, ALLOWANCE, "Daily allowance", key=key)
    if command in ("daily", "coins"):
        return f"You have {client.me()['Balance']} coins."
    if command in MOVES or (command == "bet" and amount):
        client.blackjack.move(command, amount if command == "bet" else None)
        return describe(client.blackjack.refresh())
    return HELP


with AdminClient() as operator, ExitStack() as stack:
    clients: dict[str, Client] = {}
    for line in sys.stdin:
        if said := re.match(r"\s*([^\s:]+)\s*:\s*!(\w+)\s*(\S*)", line):
            nick, command, amount = said.groups()
            try:
                clients[nick] = clients.get(nick) or stack.enter_context(seat(operator, nick))
                print(f"@{nick} {answer(operator, clients[nick], command.lower(), amount)}", flush=True)
            except CroupierError as error:
                print(f"@{nick} {error}.", flush=True)
