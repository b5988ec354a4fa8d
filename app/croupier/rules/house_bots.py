"""What the house bots at a table want to do."""

from collections.abc import Mapping

from croupier.rules.fairness import Stream
from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyGame, AnyTable, Viewer
from croupier.rules.moves import Move


def decide(
    game: AnyGame, table: AnyTable, balances: Mapping[PlayerId, int], rng: Stream
) -> tuple[list[tuple[PlayerId, Move]], list[Exception]]:
    """Their moves, and their faults. All decide on the same table, so those whose turns follow move a delay apart."""
    moves, faults = [], []
    for seat in game.may_move(table):
        if seat.bot_style is None:
            continue
        try:
            move = game.bots[seat.bot_style](game.view(table, Viewer(seat.player, balances[seat.player]), 0), rng)
            if move is not None:
                moves.append((seat.player, game.moves[move.action].checked(move.arguments)))
        except Exception as fault:
            # Clocks run before every request, so raising would let nobody leave.
            faults.append(fault)
    return moves, faults
