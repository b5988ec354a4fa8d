"""Plays ten rounds of blackjack at the server in CROUPIER_URL (default http://localhost:54540)."""

import secrets
from collections.abc import Container

from croupier import BlackjackView, Client


def decide(view: BlackjackView, moves: Container[str]) -> str:
    count, dealer = view["Players"][0]["CardValue"], view["Dealer"]["CardValue"]
    if "double" in moves and count in (10, 11) and dealer < count:
        return "double"
    return "hit" if count < (17 if dealer >= 7 else 12) else "stand"


with Client() as casino:
    name, password = f"robot-{secrets.token_hex(4)}", f"Aa1!{secrets.token_hex(16)}"
    casino.register(name, password, firstname="Blackjack", lastname="Robot", mail="robot@example.com")
    casino.login(name, password)
    table = casino.blackjack
    table.join(table.create_table("Robot's table", seats=1)["Id"])

    for _ in range(10):
        table.bet(10)
        for view in table.changes():
            if view["Finished"]:
                print(f"Round {view['RoundId']}: {view['Players'][0]['WinMoney']:+}")
                break
            if view["You"] and (moves := {each["Action"] for each in view["You"]["Actions"]}):
                table.move(decide(view, moves))
    print("Balance:", table.leave()["Balance"])
