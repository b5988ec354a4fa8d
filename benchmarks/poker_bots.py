"""Plays the default hold'em bot against the caller and against a random player, through the real rules.

    python benchmarks/poker_bots.py [--hands 20000] [--seats 2]

Every hand starts from stacks of 100 big blinds, so that hands are independent. Exits 1 unless the default bot
is ahead of each by more than three standard errors.
"""

from collections.abc import Callable
from statistics import fmean, median, quantiles, stdev
from time import thread_time
from typing import Annotated

import typer

from croupier.rules.fairness import Stream
from croupier.rules.games.poker.game import POKER
from croupier.rules.moves import Move
from croupier.rules.simulator import Simulator
from croupier.wire.poker import PokerView

Policy = Callable[[PokerView, Stream], Move | None]

HERO = 1
BIG_BLIND = 10


def random_move(view: PokerView, rng: Stream) -> Move:
    """Any listed play, for any legal amount."""
    assert view["You"]
    plays = [action for action in view["You"]["Actions"] if action["Action"] != "sitOut"]
    play = plays[rng.below(len(plays))]
    least, most = play["Min"], play["Max"]
    return Move(play["Action"], None if least is None or most is None else least + rng.below(most - least + 1))


def match(opponent: Policy, hands: int, seats: int, seed: int, decisions: list[float]) -> list[float]:
    """The default bot's result in each hand, in big blinds. Adds the seconds of its decisions to `decisions`."""
    table = Simulator(POKER, seed, seats=seats, smallBlind=BIG_BLIND // 2, autoDealSeconds=0)
    rng = Stream(str(seed), "players")
    wins = []
    for _ in range(hands):
        for player in range(1, seats + 1):
            table.sit(player, 10**10)
        table.move(HERO, "deal")
        while actor := table.view()["ToAct"]:
            view, began = table.view(actor), thread_time()
            if actor == HERO:
                move = POKER.bots["default"](view, rng)
                decisions.append(thread_time() - began)
            else:
                move = opponent(view, rng)
            assert move
            table.move(actor, move.action, move.coins)
        wins += [result.win / BIG_BLIND for result in table.rounds.pop().results if result.seat.player == HERO]
        for player in range(1, seats + 1):
            table.leave(player)
    return wins


def main(
    hands: Annotated[int, typer.Option(min=100)] = 20_000,
    seats: Annotated[int, typer.Option(min=2, max=9)] = 2,
    seed: int = 0,
) -> None:
    opponents: dict[str, Policy] = {"caller": POKER.bots["caller"], "random": random_move}
    decisions: list[float] = []
    leads = []
    for name, opponent in opponents.items():
        wins = match(opponent, hands, seats, seed, decisions)
        mean, error = fmean(wins), stdev(wins) / len(wins) ** 0.5
        leads.append(mean / error)
        print(f"against {name}: {mean:+.2f} ± {error:.2f} big blinds a hand, {mean / error:.1f} standard errors")
    typical, slow = median(decisions) * 1000, quantiles(decisions, n=100)[-1] * 1000
    print(f"a decision: median {typical:.2f} ms, 99th percentile {slow:.2f} ms")
    raise typer.Exit(min(leads) <= 3)


if __name__ == "__main__":
    typer.run(main)
