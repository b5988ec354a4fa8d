"""How near examples/learn_blackjack.py comes to basic strategy. Both play the same new deals.

Exits 1 unless the whole 95% interval of every seed's gap is under two points.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from runpy import run_path
from typing import Any

import numpy as np

from croupier.envs import BlackjackEnv
from croupier.rules.fairness import Stream
from croupier.rules.games.blackjack.bot import basic_move

EXAMPLE = run_path(str(Path(__file__).parents[1] / "examples" / "learn_blackjack.py"))
DEALS_SEED = 10**9
Policy = Callable[[Any, dict[str, Any]], int]


def basic(names: tuple[str, ...], _observation: Any, info: dict[str, Any]) -> int:
    if info["view"]["Phase"] == "Betting":
        return len(names) - 1
    move = basic_move(info["view"], Stream("", "bots"))
    assert move
    return names.index(move.action)


def play(policy: Policy, deals: int) -> tuple[Any, list[str]]:
    """Each round's result in per cent of the bet, and the commitment that identifies its shuffle."""
    env = BlackjackEnv()
    results, shuffles = np.zeros(deals), []
    for index in range(deals):
        observation, info = env.reset(seed=None if index else DEALS_SEED)
        shuffles.append(info["view"]["Fairness"]["Commitment"])
        done = False
        while not done:
            observation, reward, done, _, info = env.step(policy(observation, info))
        results[index] = 100 * reward
    return results, shuffles


def interval(sample: Any) -> tuple[float, float]:
    return sample.mean(), 1.96 * sample.std(ddof=1) / len(sample) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=EXAMPLE["ROUNDS"], help="rounds to learn from")
    parser.add_argument("--deals", type=int, default=100_000, help="rounds to compare on")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    arguments = parser.parse_args()
    reference, shuffles = play(partial(basic, BlackjackEnv().action_names), arguments.deals)
    print("basic strategy: {:+.2f} ± {:.2f}%".format(*interval(reference)), flush=True)
    worst = 0.0
    for seed in arguments.seeds:
        start = time.process_time()
        values = EXAMPLE["learn"](arguments.rounds, seed)
        seconds = time.process_time() - start
        results, same = play(partial(EXAMPLE["best"], values), arguments.deals)
        assert same == shuffles
        gap, error = interval(reference - results)
        print(f"seed {seed}: {gap:.2f} ± {error:.2f} points behind, after {seconds:.0f} s of CPU", flush=True)
        worst = max(worst, gap + error)
    sys.exit(int(worst >= 2))


if __name__ == "__main__":
    main()
