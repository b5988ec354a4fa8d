"""Which stakes count on the leaderboard.

That is fixed when a player who has nothing in play stakes something, by whether a bot is seated. It holds for all that
they add until they have nothing in play again, so nobody can choose once they know how a stake stands.
"""

from typing import Any

from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyGame, AnyTable, Outcome, Result, Round


def newly_unranked(game: AnyGame, before: AnyTable, outcome: Outcome[Any]) -> tuple[PlayerId, ...]:
    """The people who begin to stake in a step that is taken with a bot seated."""
    return tuple(
        player
        for player in before.people
        if player not in before.unranked and not game.in_play(before.state, player) and _stakes(game, outcome, player)
    )


def _stakes(game: AnyGame, outcome: Outcome[Any], player: PlayerId) -> bool:
    # A stake may be placed and settled in one step, and is then never seen in play.
    return (
        game.in_play(outcome.state, player)
        or (outcome.started and outcome.finished is not None)
        or any(each.player == player and each.reason == "Bet" for each in outcome.transfers)
    )


def still_unranked(game: AnyGame, state: Any, unranked: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    # A folded hand is out of play, but its result is yet to come.
    if game.mid_round(state):
        return unranked
    return tuple([player for player in unranked if game.in_play(state, player)])


def ranked(game: AnyGame, before: AnyTable, finished: Round[Any], unranked: tuple[PlayerId, ...]) -> list[Result]:
    """What a round adds to the leaderboard."""
    if not before.options.has_default_rules or before.options.access == "private" or before.tournament:
        return []
    results = game.ranked_results(before, finished)
    return [each for each in results if each.seat.bot_style is None and each.seat.player not in unranked]


def assumed_unranked(table: AnyTable) -> tuple[PlayerId, ...]:
    """For a table stored without `unranked`: its stakes count as if they had just been placed."""
    return tuple(table.involved) if len(table.people) < len(table.seats) else ()
