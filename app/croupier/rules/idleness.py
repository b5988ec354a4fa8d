"""How long each person has held a seat without playing.

Only a part in a round starts a person's time again, so moves that risk nothing hold no seat. The time stands still
while others keep the person from playing.
"""

from typing import Any

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import AnyGame, AnyTable, Outcome
from croupier.rules.table import PATIENCE, Idleness


def longest_idle(game: AnyGame, table: AnyTable, now: Millis) -> PlayerId | None:
    """The person who gives up their seat to a joiner, if anyone does."""
    if not table.is_open:
        now = min(now, table.hosting.paused_at)
    # Whoever is ready for the next round can do nothing about how long this one takes.
    ready = game.kept_waiting(table) if game.mid_round(table.state) else ()
    times = []
    for player, since in table.idleness.since:
        until = table.idleness.waits_from if player in ready or player in table.idleness.waiting else now
        if until - since >= PATIENCE and not game.in_play(table.state, player):
            times.append((until - since, player))
    return max(times)[1] if times else None


def arrived(game: AnyGame, table: AnyTable, player: PlayerId, now: Millis) -> Idleness:
    since, waiting, waits_from = table.idleness.since, table.idleness.waiting, table.idleness.waits_from
    if game.mid_round(table.state):
        # Dated with the others' wait, so that no time has passed for them when it ends.
        return Idleness((*since, (player, waits_from)), (*waiting, player), waits_from)
    return Idleness((*since, (player, now)), waiting, waits_from)


def left(idleness: Idleness, player: PlayerId) -> Idleness:
    since = tuple(entry for entry in idleness.since if entry[0] != player)
    return Idleness(since, tuple(other for other in idleness.waiting if other != player), idleness.waits_from)


def resumed(idleness: Idleness, paused_at: Millis, now: Millis) -> Idleness:
    """A pause keeps everyone from playing. Those who were waiting anyway get their time back when that ends."""
    since = tuple(
        (player, at if player in idleness.waiting else min(now, at + now - paused_at)) for player, at in idleness.since
    )
    return Idleness(since, idleness.waiting, idleness.waits_from)


def after(game: AnyGame, table: AnyTable, outcome: Outcome[Any], mover: PlayerId | None, now: Millis) -> Idleness:
    """`table` has the step's state. Most steps change nothing, and give `table.idleness` itself."""
    idleness, state, finished = table.idleness, table.state, outcome.finished
    is_round_edge = outcome.started or finished is not None
    if not is_round_edge and game.mid_round(state):
        return idleness
    waiting = game.kept_waiting(table)
    if not is_round_edge and waiting == idleness.waiting:
        return idleness
    # A shooter plays by rolling, even with no bet.
    played = [mover] if finished else []
    for result in finished.results if finished else ():
        played.append(result.seat.player)
    times = []
    for player, since in idleness.since:
        if player in played or (is_round_edge and game.in_play(state, player)):
            since = now
        elif player in idleness.waiting:
            since += now - idleness.waits_from
        if outcome.started and not finished and since < idleness.waits_from:
            # They let the round before go by as well, so it is not this one that keeps them from playing.
            waiting = tuple([other for other in waiting if other != player])
        times.append((player, since))
    return Idleness(tuple(times), waiting, now)


def assumed(game: AnyGame, table: AnyTable) -> Idleness:
    """For a table stored without `idleness`: everyone played when anyone last did anything."""
    waiting = tuple(table.people) if game.mid_round(table.state) else game.kept_waiting(table)
    return Idleness(tuple((player, table.active_at) for player in table.people), waiting, table.active_at)
