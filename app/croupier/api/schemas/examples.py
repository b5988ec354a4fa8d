"""An example of each answer for the OpenAPI document. Views and rounds are really played, so they cannot go stale."""

from typing import Any

import msgspec

from croupier.rules.cards import FACES
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.poker.game import POKER
from croupier.rules.simulator import Simulator


def answer_examples() -> dict[str, Any]:
    blackjack, craps, poker = Simulator(BLACKJACK), Simulator(CRAPS), Simulator(POKER)
    for table in (blackjack, craps, poker):
        table.now = 1_800_000_000_000
        table.sit(1)
    blackjack.move(1, "bet", 10)
    blackjack.move(1, "stand")
    craps.move(1, "bet", 10, on="pass")
    craps.move(1, "roll")
    poker.sit(2)
    poker.move(1, "deal")
    player = {"Id": 1, "Username": "player1"}
    finished = blackjack.round_view(blackjack.rounds[0])
    entry = {"Id": 2, "Amount": -10, "Reason": "Bet", "TableId": 1, "RoundId": 1, "At": finished["At"]}
    lounge = {"Id": 1, "Name": "Lounge"}
    listed = {"Game": "blackjack", "CreatorId": 1, "Seats": 5, "Seated": 1, "Options": blackjack.table.options.shown}
    data = {
        "Login": {"Id": 1, "Token": "1.an-example-token"},
        "Player": {"player": {**player, "Balance": 990, "Seats": [{"Game": "blackjack", "TableId": 1}]}},
        "PublicPlayer": {"player": player},
        "Ledger": {"entries": [entry]},
        "Leaderboard": {"leaderboard": [{"Rank": 1, **player, "WinMoney": 15, "Rounds": 1}]},
        "Lobby": {"tables": [lounge | listed]},
        "Table": {"table": lounge},
        "Card": {"card": FACES["5s"]},
        "Blackjack": blackjack.view(1),
        "Craps": craps.view(1),
        "Poker": poker.view(1),
        "View": blackjack.view(),
        "Round": {"round": finished},
        "Rounds": {"rounds": [craps.round_view(craps.rounds[0])]},
    }
    examples = {f"{name}Answer": {"status": "ok", "data": value, "error": None} for name, value in data.items()}
    examples |= {"OkAnswer": {"status": "ok"}, "BetAnswer": {"status": "ok", "error": None}}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(examples))
    return plain
