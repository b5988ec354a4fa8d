"""An example of each answer for the OpenAPI document. Views and rounds are really played, so they cannot go stale."""

from typing import Any

import msgspec

from croupier.api.schemas.games import game_info
from croupier.registry import installed_games
from croupier.rules.cards import FACES
from croupier.rules.declaration import play_example
from croupier.rules.tournaments import view
from croupier.rules.tournaments.options import TournamentOptions
from croupier.rules.tournaments.state import Entry, Tournament, TournamentState
from croupier.wire import tournaments as wire


def _tournament() -> wire.Tournament:
    tournament = Tournament(
        1, "Friday", 1, TournamentOptions.model_validate({}), TournamentState(0, entries=(Entry(1),))
    )
    shown = view.summary(tournament, 0, with_code=False)
    shown["Entrants"] = view.entrants(tournament, (), {1: "player1"})
    return shown


def answer_examples() -> dict[str, Any]:
    tables = [play_example(game) for game in installed_games().values()]
    first, rounds = tables[0], [table.round_view(each) for table in tables for each in table.rounds]
    name, options = first.game.name, first.table.options
    player = {"Id": 1, "Username": "player1"}
    entry = {"Id": 2, "Amount": -10, "Reason": "Bet", "TableId": 1, "RoundId": 1, "At": rounds[0]["At"]}
    lounge = {"Id": 1, "Name": "Lounge"}
    listed = {"Game": name, "CreatorId": 1, "Seats": options.seats, "Seated": 1, "Options": options.shown}
    listed |= {"People": 1, "Bots": 0, "Open": True, "ActiveAt": rounds[0]["At"]}
    figure = {"Name": "PFR", "Description": "Hands raised before the flop.", "Value": 17.5, "Unit": "%"}
    managed = {**player, "Balance": 1500, "Seats": [], "Firstname": "", "Lastname": "", "Mail": ""}
    managed |= {"ExternalId": "chat:1001", "HasPassword": False, "Banned": False, "Erased": False}
    managed |= {"CreatedAt": rounds[0]["At"]}
    logged = {"Id": 2, "At": rounds[0]["At"], "Action": "coins", "PlayerId": 1, "TableId": None, "Amount": 500}
    data = {
        "Login": {"Id": 1, "Token": "1.an-example-token"},
        "Player": {"player": {**player, "Balance": 990, "Seats": [{"Game": name, "TableId": 1}]}},
        "PublicPlayer": {"player": player},
        "Ledger": {"entries": [entry], "balance": 990},
        "Leaderboard": {"leaderboard": [{"Rank": 1, **player, "WinMoney": 15, "Rounds": 1}]},
        "Lobby": {"tables": [lounge | listed]},
        "Table": {"table": lounge},
        "Tournament": {"tournament": _tournament()},
        "Tournaments": {"tournaments": [_tournament()]},
        "Card": {"card": FACES["5s"]},
        "Games": {"games": [game_info(first.game)]},
        **{table.game.name.capitalize(): table.view(1) for table in tables},
        "Events": {"events": first.events()},
        "Ticket": {"Ticket": "1.an-example-ticket"},
        "View": first.view(),
        "Round": {"round": rounds[0], "players": [player]},
        "Rounds": {"rounds": rounds[-1:]},
        "Standings": {"standings": [{**player, "Rounds": 1, "WinMoney": 15, "Bot": False}]},
        "Stats": {"stats": [{"Game": "poker", "Rounds": 40, "WinMoney": 15, "Figures": [figure]}]},
        "ManagedPlayer": {"player": managed},
        "ManagedPlayers": {"players": [managed]},
        "AdminLog": {"log": [logged | {"Note": "Weekly bonus"}]},
    }
    examples = {f"{key}Answer": {"status": "ok", "data": value, "error": None} for key, value in data.items()}
    examples |= {"OkAnswer": {"status": "ok"}, "BetAnswer": {"status": "ok", "error": None}}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(examples))
    return plain
