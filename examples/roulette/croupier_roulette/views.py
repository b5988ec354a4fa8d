"""A table and a finished spin, as anyone may see them. Roulette hides nothing."""

from collections import defaultdict

from croupier.plugin import Millis, Viewer, base_player, base_view, base_you
from croupier_roulette.state import Bet, RouletteTable, bet_range
from croupier_roulette.wheel import COVERS
from croupier_roulette.wire import RouletteAction, RouletteBet, RouletteView


def show_bets(bets: tuple[Bet, ...]) -> list[RouletteBet]:
    return [{"PlayerId": bet.player, "On": bet.on, "Number": bet.number, "Coins": bet.coins} for bet in bets]


def show_table(table: RouletteTable, viewer: Viewer | None, paused: Millis) -> RouletteView:
    state = table.state
    wins = {result.seat.player: result.win for result in state.results}
    return {
        **base_view(table, None, paused),  # type: ignore[typeddict-item]  # The server adds `Events`.
        "Game": "roulette",
        "Options": table.options.shown,
        "Phase": "Betting",
        "Finished": bool(wins) and not state.bets,
        "Pocket": state.pocket,
        "Bets": show_bets(state.bets),
        "Players": [
            {
                **base_player(seat),
                "Bet": sum(bet.coins for bet in state.bets if bet.player == seat.player),
                "WinMoney": wins.get(seat.player),
            }
            for seat in table.seats
        ],
        "You": {**base_you(table, viewer), "Actions": _actions(table, viewer)} if viewer else None,
    }


def _actions(table: RouletteTable, viewer: Viewer) -> list[RouletteAction]:
    actions: list[RouletteAction] = []
    for on, numbers in COVERS.items():
        by_range = defaultdict(list)
        for number in numbers:
            if coins := bet_range(table, viewer.player, on, number, viewer.balance):
                by_range[coins].append(number)
        for coins, alike in by_range.items():
            listed = [number for number in alike if number is not None]
            actions.append({"Action": "bet", "Min": coins[0], "Max": coins[-1], "On": on, "Numbers": listed})
    if any(bet.player == viewer.player for bet in table.state.bets):
        actions.append({"Action": "spin", "Min": None, "Max": None})
    return actions
