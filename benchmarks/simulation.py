"""Hands a second of heads-up hold'em between two callers, on one core: `simulate`, pokerkit and RLCard.

    python -m benchmarks.simulation [SECONDS]

They take turns in one process, and are timed by its CPU time. RLCard is left out unless it is installed.
"""

import sys
import time
from collections import Counter
from importlib.util import find_spec

from pokerkit import Automation, NoLimitTexasHoldem

import croupier


def caller(view):
    return "call" if view["You"]["ToCall"] else "check"


def simulated(bot, hands=200):
    result = croupier.simulate("poker", [bot, bot], hands, seed=time.time_ns())
    assert not any(each["Illegal"] or each["Crashes"] for each in result["Bots"])
    return hands


def with_pokerkit(hands=20):
    for _ in range(hands):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, (200, 200), 2)
        while state.status:
            state.check_or_call()
    return hands


def rlcard_player():
    import rlcard
    from rlcard.games.nolimitholdem.round import Action

    environment = rlcard.make("no-limit-holdem")

    def play(hands=150):
        # Each step also builds the next player's observation.
        for _ in range(hands):
            environment.reset()
            while not environment.is_over():
                environment.step(Action.CHECK_CALL.value)
            environment.get_payoffs()
        return hands

    return play


def main(seconds=30.0):
    players = {
        "simulate, functions": lambda: simulated(caller),
        "simulate, house styles": lambda: simulated("house:caller"),
        "pokerkit": with_pokerkit,
    }
    if find_spec("rlcard"):
        players["RLCard"] = rlcard_player()
    for play in players.values():
        play()
    hands, spent = Counter(), Counter()
    while spent.total() < seconds:
        # Short turns, so that a busy moment on the machine slows them all alike.
        name = min(players, key=spent.__getitem__)
        started = time.process_time()
        hands[name] += players[name]()
        spent[name] += time.process_time() - started
    rates = {name: hands[name] / spent[name] for name in players}
    peers = [name for name in rates if not name.startswith("simulate")]
    for name, rate in rates.items():
        ratios = [] if name in peers else [f"{rate / rates[peer]:.1f} times {peer}" for peer in peers]
        print(f"{name:24}{rate:8,.0f} hands a second  {', '.join(ratios)}".rstrip())


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
