"""Plays five pass line bets, with odds, at the server in CROUPIER_URL (default http://localhost:54540)."""

import secrets

from croupier import Client, CrapsView


def most_odds(view: CrapsView) -> int:
    """The table says what may be bet, so the bot needs to know no limits."""
    for action in view["You"]["Actions"] if view["You"] else []:
        if action["Action"] == "bet" and action["On"] == "passOdds":
            return action["Max"]
    return 0


with Client(socket=True) as casino:
    name, password = f"robot-{secrets.token_hex(4)}", f"Aa1!{secrets.token_hex(16)}"
    casino.register(name, password, firstname="Craps", lastname="Robot", mail="robot@example.com")
    casino.login(name, password)
    table = casino.craps
    table.join(table.create_table("Robot's table", seats=1)["Id"])

    for _ in range(5):
        table.bet(10, on="pass")
        while not (view := table.roll())["Finished"]:
            if odds := most_odds(view):
                table.bet(odds, on="passOdds")
        print(f"Round {view['RoundId']}: {view['Players'][0]['WinMoney']:+}")
    print("Balance:", table.leave()["Balance"])
