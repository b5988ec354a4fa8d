"""What an offline table does for players who do nothing. It knows a game only by its declaration and its views."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from croupier.arena.decisions import read_move
from croupier.rules.engine import TableEngine
from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyGame, Viewer
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal

NO_BET = "The round cannot start without a bet"


def free_openings(game: AnyGame) -> list[Move]:
    """The moves that start a round and leave nothing to choose, such as a deal or a roll."""
    names = game.opening_moves or [move.action for _, move in game.example[-1:]]
    return [Move(name) for name in names if not game.moves[name].parameters]


def actions(engine: TableEngine, player: PlayerId) -> Any:
    view: Any = engine.game.view(engine.table, Viewer(player, engine.balances[player]), 0)
    return view["You"]["Actions"]


def least_moves(game: AnyGame, listed: Any) -> Iterator[Move]:
    """Each entry of `You.Actions`, with the least coins."""
    for action in listed:
        least = {**action, "Coins": action.get("Min"), "Number": next(iter(action.get("Numbers", ())), None)}
        with suppress(Refusal):
            if move := read_move(game, least):
                yield move


def make_least_move(engine: TableEngine, player: PlayerId) -> bool:
    """Makes the first of the player's `least_moves` that is taken."""
    for move in least_moves(engine.game, actions(engine, player)):
        with suppress(Refusal):
            engine.move(player, move)
            return True
    return False


def open_round(engine: TableEngine, openings: list[Move]) -> bool:
    """Makes a free opening move, for the first player who may."""
    for move in openings:
        for seat in engine.table.seats:
            try:
                engine.move(seat.player, move)
            except Refusal:
                continue
            return True
    return False


def run_next_clock(engine: TableEngine) -> bool:
    alarm = engine.game.alarm(engine.table)
    if alarm is None:
        return False
    engine.skip_to(alarm)
    # However long the clock, the players are still there.
    engine.table = replace(engine.table, active_at=engine.now)
    engine.run_clocks()
    return True


def move_on(engine: TableEngine, openings: list[Move]) -> bool:
    """Once all have passed: whether a free opening or the clocks start a round, or take the one in play further."""
    game, coming = engine.game, engine.table.coming_round
    if game.mid_round(engine.table.state):
        return run_next_clock(engine)
    # A clock may only hand the turn on, so each seat gets one.
    for _ in range(len(engine.table.seats) + 1):
        if not (open_round(engine, openings) or run_next_clock(engine)):
            return False
        if engine.table.coming_round != coming:
            return True
    return False


def add_bettor(engine: TableEngine, balance: int) -> bool:
    """Seats one more player, who makes the least bet."""
    table, player = engine.table, len(engine.table.seats) + 1
    options = table.options
    engine.table = replace(table, options=options.model_copy(update={"seats": player}))
    engine.balances[player] = balance
    engine.sit(player, "Guest")
    engine.table = replace(engine.table, options=options)
    return make_least_move(engine, player)
