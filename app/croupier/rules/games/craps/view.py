"""The table as a player or spectator sees it. Craps hides nothing but the secret of the next roll."""

from functools import lru_cache

from croupier.rules.frozen import Millis
from croupier.rules.game import Viewer
from croupier.rules.games.craps import clocks
from croupier.rules.games.craps.limits import is_locked, layout_of
from croupier.rules.games.craps.offers import bet_actions
from croupier.rules.games.craps.settlement import is_working
from croupier.rules.games.craps.shooter import hinders_passing, hinders_roll
from croupier.rules.games.craps.state import Bet, Bettor, CrapsTable
from croupier.rules.table import Seat
from croupier.rules.views import base_player, base_view, base_you, timestamp
from croupier.wire.craps import CrapsBet, CrapsPlayer, CrapsView, CrapsYou


def view(table: CrapsTable, viewer: Viewer | None, paused: Millis) -> CrapsView:
    state = table.state
    bettors = {bettor.player: bettor for bettor in state.bettors}
    rolls = list(map(list, state.rolls))
    return {
        **base_view(table, clocks.deadline(table), paused),  # type: ignore[typeddict-item]  # The server adds `Events`.
        "Game": "craps",
        "Options": table.options.shown,
        "Phase": "ComeOut" if state.point is None else "Point",
        "Finished": state.line_decided,
        "Point": state.point,
        "Shooter": state.shooter,
        "Dice": rolls[-1] if rolls else None,
        "Rolls": rolls,
        "RollOpensAt": timestamp(state.window_ends + paused) if state.window_open else None,
        "Players": [_player(seat, bettors[seat.player], state.point) for seat in table.seats],
        "You": None if viewer is None else _you(table, viewer),
    }


def show_bet(bet: Bet, point: int | None) -> CrapsBet:
    shown: CrapsBet = {
        "Id": bet.id,
        "On": bet.on,
        "Number": bet.number,
        "Coins": bet.coins,
        "Working": is_working(bet, point),
    }
    if bet.works_on_come_out:
        shown["WorksOnComeOut"] = True
    if bet.hits is not None:
        shown["Hits"] = list(bet.hits)
    return shown


@lru_cache(maxsize=2048)
def _player(seat: Seat, bettor: Bettor, point: int | None) -> CrapsPlayer:
    """A bet changes one player only, so the rest are shared between views: never change them."""
    decisions = bettor.decisions
    return {
        **base_player(seat),
        "Bets": [show_bet(bet, point) for bet in bettor.bets],
        "Bet": sum([bet.coins for bet in bettor.bets]),
        "Total": bettor.total,
        "Results": [
            {"On": each.bet.on, "Number": each.bet.number, "Coins": each.bet.coins, "WinMoney": each.win}
            for each in decisions
        ],
        "WinMoney": sum([each.win for each in decisions]) if decisions else None,
    }


def _you(table: CrapsTable, viewer: Viewer) -> CrapsYou:
    state, player = table.state, viewer.player
    if table.seat_of(player) is None:
        return {**base_you(table, viewer), "Actions": []}
    bets = state.bets_of(player)
    actions = bet_actions(layout_of(table.options, state.point, state.first_roll), bets, viewer.balance)
    for bet in bets:
        if not is_locked(bet):
            actions.append({"Action": "remove", "Min": None, "Max": None, "BetId": bet.id})
    if not hinders_roll(state, player):
        actions.append({"Action": "roll", "Min": None, "Max": None})
    if not hinders_passing(table, player):
        actions.append({"Action": "passDice", "Min": None, "Max": None})
    return {**base_you(table, viewer), "Actions": actions}
