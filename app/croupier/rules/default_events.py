"""Supplies the events that all games have, where a step leaves them out."""

from collections.abc import Sequence
from typing import Any

from croupier.rules import events
from croupier.rules.events import Event
from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyGame, AnyTable, Outcome
from croupier.rules.moves import Move


def completed(
    game: AnyGame, before: AnyTable, outcome: Outcome[Any], mover: PlayerId | None, move: Move | None
) -> Sequence[Event]:
    """The mover's `Move` comes first, then `RoundStarted`, and at the end the payouts and `RoundEnded`."""
    told, finished = list(outcome.events), outcome.finished
    types = {event.type for event in told}
    if mover is not None and move is not None and "Move" not in types:
        told.insert(0, _move(game, before, outcome, mover, move))
    if outcome.started and "RoundStarted" not in types:
        after_move = 1 if told and told[0].type == "Move" else 0
        told.insert(after_move, events.round_started(before.coming_round))
    if finished and "Payout" not in types:
        told += [events.payout(result.seat.player, finished.id, result.win) for result in finished.results]
    if finished and "RoundEnded" not in types:
        told.append(events.round_ended(finished.id))
    return told


def _move(game: AnyGame, before: AnyTable, outcome: Outcome[Any], mover: PlayerId, move: Move) -> Event:
    if outcome.started:
        round_id: int | None = before.coming_round
    elif outcome.finished or game.mid_round(before.state):
        round_id = before.round_id
    else:
        round_id = outcome.transfers[0].round_id if outcome.transfers else None
    event = events.moved(mover, round_id, move.action, move.coins)
    if not game.has_hidden_information:
        return event
    # The move itself may be the secret, as a sealed bid is.
    return Event("Move", mover, round_id, {**event.keys, "Action": None, "Coins": None}, event.keys)
