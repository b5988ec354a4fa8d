"""The house edge of blackjack: the `basic` bot plays seeded rounds through the real rules core, from real views.

Exits 1 if the edge is more than three standard errors from the published figure for the default rules.
"""

import argparse
import math
import sys
from collections import Counter

from croupier.rules.engine import TableEngine
from croupier.rules.fairness import Stream
from croupier.rules.game import Viewer
from croupier.rules.games.blackjack.bot import FLAT_BET, basic_move
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.moves import Move
from croupier.rules.simulator import Simulator

PUBLISHED = 0.334
PLAYER = 1
BATCH = 1000


def play(rounds: int, seed: int) -> Counter[int]:
    """How many rounds ended in each net result."""
    sim = Simulator(BLACKJACK, seed)
    bankroll = 10 * FLAT_BET * rounds
    sim.sit(PLAYER, bankroll)
    bet, rng = Move("bet", FLAT_BET), Stream("", "bots")
    wins: Counter[int] = Counter()

    def play_batch(engine: TableEngine) -> None:
        for _ in range(min(BATCH, rounds - wins.total())):
            move: Move | None = bet
            while move:
                engine.move(PLAYER, move)
                if not BLACKJACK.mid_round(engine.table.state):
                    break
                move = basic_move(BLACKJACK.view(engine.table, Viewer(PLAYER, engine.balances[PLAYER]), 0), rng)

    while wins.total() < rounds:
        sim.run(play_batch)
        wins.update(finished.results[0].win for finished in sim.rounds)
        sim.rounds.clear()
        sim.told.clear()
        if wins.total() % (100 * BATCH) == 0:
            print(f"{wins.total():,} rounds", end="\r", file=sys.stderr)
    if sim.balances[PLAYER] - bankroll != sum(win * count for win, count in wins.items()):
        raise SystemExit("The recorded results do not add up to the player's balance")
    return wins


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.rounds < 100:
        parser.error("--rounds must be at least 100")

    wins = play(args.rounds, args.seed)
    losses = {-100 * win / FLAT_BET: count for win, count in wins.items()}
    edge = sum(loss * count for loss, count in losses.items()) / args.rounds
    variance = sum((loss - edge) ** 2 * count for loss, count in losses.items()) / (args.rounds - 1)
    error = math.sqrt(variance / args.rounds)
    distance = abs(edge - PUBLISHED) / error
    print(f"{args.rounds:,} rounds, seed {args.seed}: house edge {edge:.3f}%, standard error {error:.3f} points")
    print(f"{distance:.2f} standard errors from the published {PUBLISHED}%")
    return int(distance > 3)


if __name__ == "__main__":
    sys.exit(main())
