"""Hands a second of heads-up hold'em between two callers, on one core: `simulate`, pokerkit and RLCard.

    python -m benchmarks.simulation [--seconds 30]

They take turns in one process, and are timed by its CPU time. RLCard is left out unless it is installed.
"""

import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

import typer
from pokerkit import Automation, NoLimitTexasHoldem

import croupier
from croupier.arena.decisions import Decide

Player = Callable[[], int]
"""Plays for a moment, and says how many hands that was."""


def caller(view: croupier.PokerView) -> str:
    assert view["You"]
    return "call" if view["You"]["ToCall"] else "check"


def simulated(bot: Decide | str, hands: int = 200) -> int:
    result = croupier.simulate("poker", [bot, bot], hands, seed=time.time_ns())
    assert not any(each["Illegal"] or each["Crashes"] for each in result["Bots"])
    return hands


def with_pokerkit(hands: int = 20) -> int:
    for _ in range(hands):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, (200, 200), 2)
        while state.status:
            state.check_or_call()
    return hands


def rlcard_player() -> Player:
    environment = import_module("rlcard").make("no-limit-holdem")
    check_or_call = import_module("rlcard.games.nolimitholdem.round").Action.CHECK_CALL.value

    def play(hands: int = 150) -> int:
        # Each step also builds the next player's observation.
        for _ in range(hands):
            environment.reset()
            while not environment.is_over():
                environment.step(check_or_call)
            environment.get_payoffs()
        return hands

    return play


def main(seconds: float = 30) -> None:
    players: dict[str, Player] = {
        "simulate, functions": lambda: simulated(caller),
        "simulate, house styles": lambda: simulated("house:caller"),
        "pokerkit": with_pokerkit,
    }
    if find_spec("rlcard"):
        players["RLCard"] = rlcard_player()
    for play in players.values():
        play()
    hands, spent = dict.fromkeys(players, 0), dict.fromkeys(players, 0.0)
    while sum(spent.values()) < seconds:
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
    typer.run(main)
