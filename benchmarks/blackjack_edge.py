"""The house edge of blackjack: the `basic` bot plays seeded rounds through the real rules core, from real views.

    python benchmarks/blackjack_edge.py --rounds 1000000 --against peek=true --against doubleOn=9-11

Each `--against` plays the same shuffles under other rules, and prints the mean difference, round by round. Most rounds
end alike under both, so its error is far smaller than that of either edge.

Exits 1 if a result is more than three standard errors from its published figure.
"""

import argparse
import math
import sys
from array import array
from collections import Counter
from collections.abc import Iterable
from operator import sub
from urllib.parse import parse_qsl

from pydantic import ValidationError

from croupier.rules.engine import TableEngine
from croupier.rules.fairness import Stream
from croupier.rules.game import Viewer
from croupier.rules.games.blackjack.bot import FLAT_BET, basic_move
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.moves import Move
from croupier.rules.simulator import Simulator

PUBLISHED = 0.334
# What each rule adds to the edge, in points. docs/blackjack.md has the sources.
PUBLISHED_CHANGES = {"peek=true": 0, "doubleOn=9-11": 0.09, "doubleOn=10-11": 0.18, "doubleAfterSplit=false": 0.14}
PLAYER = 1
BATCH = 1000


def play(rounds: int, seed: int, rules: str = "") -> "array[int]":
    """The net result of each round. Every round takes the seed's next shuffle, however the last one was played."""
    sim = Simulator(BLACKJACK, seed, **dict(parse_qsl(rules)))
    bankroll = 10 * FLAT_BET * rounds
    sim.sit(PLAYER, bankroll)
    table, balances = sim.table, sim.balances
    bet, rng = Move("bet", FLAT_BET), Stream("", "bots")
    wins = array("h")
    while len(wins) < rounds:
        engine = TableEngine(BLACKJACK, table, 0, balances, sim, offline=True)
        for _ in range(min(BATCH, rounds - len(wins))):
            move: Move | None = bet
            while move:
                engine.move(PLAYER, move)
                if not BLACKJACK.mid_round(engine.table.state):
                    break
                move = basic_move(BLACKJACK.view(engine.table, Viewer(PLAYER, balances[PLAYER]), 0), rng)
        table = engine.table
        wins.extend(finished.results[0].win for finished in engine.rounds)
        if len(wins) % (100 * BATCH) == 0:
            print(f"{len(wins):,} rounds", end="\r", file=sys.stderr)
    if balances[PLAYER] - bankroll != sum(wins):
        raise SystemExit("The recorded results do not add up to the player's balance")
    return wins


def mean_loss(wins: Iterable[int]) -> tuple[float, float]:
    """As a percentage of the bet, with its standard error."""
    losses = Counter(-100 * win / FLAT_BET for win in wins)
    rounds = losses.total()
    mean = sum(loss * count for loss, count in losses.items()) / rounds
    variance = sum((loss - mean) ** 2 * count for loss, count in losses.items()) / (rounds - 1)
    return mean, math.sqrt(variance / rounds)


def agrees(measured: float, error: float, published: float) -> bool:
    gap = abs(measured - published)
    print(f"  published {published}: " + (f"{gap / error:.2f} standard errors away" if error else f"{gap} away"))
    return gap <= 3 * error


def comparable(rules: str) -> str:
    try:
        options = BlackjackOptions.model_validate(dict(parse_qsl(rules, strict_parsing=True)))
    except ValidationError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if options.penetration or not options.min_bet <= FLAT_BET <= options.max_bet:
        raise argparse.ArgumentTypeError(f"the rules must shuffle every round, and allow a bet of {FLAT_BET}")
    return rules


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against", type=comparable, action="append", default=[], help="Options, as in a query.")
    args = parser.parse_args()
    if args.rounds < 100:
        parser.error("--rounds must be at least 100")

    usual = play(args.rounds, args.seed)
    edge, error = mean_loss(usual)
    print(f"{args.rounds:,} rounds, seed {args.seed}: house edge {edge:.3f}%, standard error {error:.3f} points")
    all_agree = agrees(edge, error, PUBLISHED)
    for rules in args.against:
        differences = array("h", map(sub, play(args.rounds, args.seed, rules), usual))
        change, error = mean_loss(differences)
        differing = args.rounds - differences.count(0)
        print(f"{rules}: {change:+.3f} points, standard error {error:.3f}; {differing:,} rounds end differently")
        if rules in PUBLISHED_CHANGES:
            all_agree &= agrees(change, error, PUBLISHED_CHANGES[rules])
    return int(not all_agree)


if __name__ == "__main__":
    sys.exit(main())
