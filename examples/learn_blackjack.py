"""Learns blackjack from its rewards alone, by Q-learning. Usage: python learn_blackjack.py [ROUNDS [SEED]]"""

import sys
from collections import defaultdict
from typing import Any

import gymnasium
import numpy as np

ROUNDS = 300_000
SPLIT, INSURANCE = 3, 5
Values = defaultdict[tuple[int, ...], float]


def choices(observation: Any, info: dict[str, Any]) -> list[tuple[int, ...]]:
    """Each open action, with what bears on it. Only a split depends on the pair."""
    total, soft, pair, up = observation.tolist()
    actions = np.flatnonzero(info["action_mask"]).tolist()
    return [(a, pair, up) if a == SPLIT else (a, total, soft, up) for a in actions]


def best(values: Values, observation: Any, info: dict[str, Any]) -> int:
    return max(choices(observation, info), key=values.__getitem__)[0]


def learn(rounds: int, seed: int) -> Values:
    env = gymnasium.make("croupier.envs:croupier/Blackjack-v0")
    values: Values = defaultdict(float)
    tries: Values = defaultdict(float)
    for index in range(rounds):
        observation, info = env.reset(seed=None if index else seed)
        done = False
        while not done:
            # A choice that has seldom been tried gets the benefit of the doubt.
            choice = max(choices(observation, info), key=lambda each: values[each] + 2.5 / (tries[each] + 0.1) ** 0.5)
            observation, reward, done, _, info = env.step(choice[0])
            # These two add a second stake, whose result would mislead later choices: play the round out.
            while choice[0] in (SPLIT, INSURANCE) and not done:
                observation, reward, done, _, info = env.step(best(values, observation, info))
            target = float(reward) if done else max(values[each] for each in choices(observation, info))
            tries[choice] += 1
            values[choice] += (target - values[choice]) / tries[choice]
    return values


if __name__ == "__main__":
    learned = learn(int(sys.argv[1]) if sys.argv[1:] else ROUNDS, int(sys.argv[2]) if sys.argv[2:] else 0)
    print("Stand, hit or double on a hard total, against:\n    2 3 4 5 6 7 8 9 T A")
    for total in range(8, 19):
        row = [max(range(3), key=lambda action: learned[action, total, 0, up]) for up in range(2, 12)]
        print(f"{total:2} ", *("SHD"[action] for action in row))
