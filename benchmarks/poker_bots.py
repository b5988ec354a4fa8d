"""Plays a poker style against other styles and against simple strategies, through `croupier.simulate`.

    python benchmarks/poker_bots.py [--style strong] [--against default]... [--hands 20000] [--seats 2]
                                    [--variant holdem] [--limit pot]

The opponent fills all the other seats. Every hand starts from the same stacks, and every deal is played once with the
style in each seat. Exits 1 unless the style is ahead of each opponent by more than three standard errors.
"""

from collections.abc import Callable
from statistics import fmean, quantiles, stdev
from time import thread_time
from typing import Annotated

import typer

import croupier
from croupier.rules.fairness import Stream
from croupier.rules.games.poker.game import POKER
from croupier.rules.moves import Move
from croupier.wire.poker import PokerAction, PokerView

Policy = Callable[[PokerView, Stream], Move | None]

BIG_BLIND = 10
# A batch of deals, with all its seatings, is one independent sample.
BATCH = 10


def plays(view: PokerView) -> list[PokerAction]:
    assert view["You"]
    return [action for action in view["You"]["Actions"] if action["Action"] != "sitOut"]


def random_move(view: PokerView, rng: Stream) -> Move:
    """Any listed play, for any legal amount."""
    listed = plays(view)
    play = listed[rng.below(len(listed))]
    least, most = play["Min"], play["Max"]
    return Move(play["Action"], None if least is None or most is None else least + rng.below(most - least + 1))


def raiser(pots: int) -> Policy:
    """Raises by that many pots at every turn, or by the nearest legal amount."""

    def decide(view: PokerView, _rng: Stream) -> Move:
        assert view["You"]
        total = view["CurrentBet"] + pots * (view["Pot"] + view["You"]["ToCall"])
        for play in plays(view):
            if play["Min"] is not None and play["Max"] is not None:
                return Move(play["Action"], min(max(total, play["Min"]), play["Max"]))
        return Move("call")

    return decide


POLICIES: dict[str, Policy] = {
    **POKER.bots,
    "random": random_move,
    "min-raise": raiser(0),
    "pot-raise": raiser(1),
    "all-in": raiser(10**6),
}


def duplicate(
    hero: Policy, opponent: Policy, hands: int, seats: int, seed: int, **options: object
) -> tuple[float, float]:
    """The hero's big blinds per 100 hands, and the standard error."""
    own, other = Stream(str(seed), "hero"), Stream(str(seed), "opponent")
    samples = []
    for batch in range(hands // (BATCH * seats)):
        means = []
        for seat in range(seats):
            bots = [lambda view: opponent(view, other)] * seats
            bots[seat] = lambda view: hero(view, own)
            results = croupier.simulate("poker", bots, BATCH, f"{seed}/{batch}", **options)["Bots"]  # type: ignore[arg-type]
            if any(result["Illegal"] or result["Crashes"] for result in results):
                raise RuntimeError(f"A bot was at fault in batch {batch}: {results}")
            means.append(results[seat]["Mean"])
        samples.append(fmean(means))
    return fmean(samples), stdev(samples) / len(samples) ** 0.5


def main(
    style: str = "strong",
    against: Annotated[list[str] | None, typer.Option(help=f"Any of {', '.join(POLICIES)}; by default all.")] = None,
    hands: Annotated[int, typer.Option(min=200)] = 20_000,
    seats: Annotated[int, typer.Option(min=2, max=10)] = 2,
    stack: Annotated[int, typer.Option(min=1, help="In big blinds.")] = 100,
    ante: Annotated[int, typer.Option(min=0, help=f"In coins; the big blind is {BIG_BLIND}.")] = 0,
    variant: str = "holdem",
    limit: Annotated[str | None, typer.Option(help="By default the usual one of the variant.")] = None,
    seed: int = 0,
) -> None:
    if unknown := {style, *(against or ())} - POLICIES.keys():
        raise typer.BadParameter(f"{min(unknown)} is none of {', '.join(POLICIES)}")
    decisions: list[float] = []

    def timed(view: PokerView, rng: Stream) -> Move | None:
        began = thread_time()
        move = POLICIES[style](view, rng)
        decisions.append(1000 * (thread_time() - began))
        return move

    buy_in, ahead = stack * BIG_BLIND, True
    options = {"smallBlind": BIG_BLIND // 2, "ante": ante, "minBuyIn": buy_in, "maxBuyIn": buy_in, "variant": variant}
    options |= {"limit": limit} if limit else {}
    for name in against or [name for name in POLICIES if name != style]:
        mean, error = duplicate(timed, POLICIES[name], hands, seats, seed, **options)
        ahead &= mean > 3 * error
        print(f"against {name}: {mean:+.0f} ± {error:.0f} bb/100, {mean / (error or 1):.1f} standard errors")
    slow = quantiles(decisions, n=100)[-1]
    print(f"a decision: mean {fmean(decisions):.2f} ms, 99th percentile {slow:.2f} ms, worst {max(decisions):.2f} ms")
    raise typer.Exit(not ahead)


if __name__ == "__main__":
    typer.run(main)
