"""Measures `croupier match`.

    python benchmarks/matches.py speed [--hands 20000]
    python benchmarks/matches.py coverage [--matches 200] [--hands 500]
    python benchmarks/matches.py class [--bots 30] [--hands 200] [--report FILE.html]

`speed` and `class` run the command itself. `coverage` plays the command's sessions in this process, with no process
for a bot, since it measures only the statistics.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from runpy import run_path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
import typer

from croupier.arena.choices import HouseStyle
from croupier.arena.decisions import Decide
from croupier.arena.loop import play_deals
from croupier.arena.match.plan import make_plan
from croupier.arena.match.session import Outcome, Score
from croupier.arena.match.standings import Standings
from croupier.arena.results import Estimate

EXAMPLES = Path(__file__).parents[1] / "examples" / "bots"
CALLER = 'def decide(view):\n    return "call"\n'
HANGS = "import time\n\ndef decide(view):\n    time.sleep(3600)\n"
CRASHES = 'import os\n\ndef decide(view):\n    return os._exit(3) if view["RoundId"] % 10 == 1 else view["Hand"]\n'
STUDENT = """import random

def decide(view):
    me = next(player for player in view["Players"] if player["Id"] == view["You"]["Id"])
    ranks = [card["Code"][0] for card in me["Cards"]]
    is_good = ranks[0] == ranks[1] or any(card["Code"][0] in ranks for card in view["Board"])
    for action in view["You"]["Actions"]:
        if action["Action"] in ("bet", "raise") and action["Min"] < 12 and (is_good or random.random() < {bluffs}):
            return action["Action"], action["Min"]
    return "fold" if view["You"]["ToCall"] and not is_good and random.random() < {folds} else "call"
"""

cli = typer.Typer(add_completion=False)


class Run(NamedTuple):
    result: Any
    seconds: float
    cpu_seconds: float
    megabytes: list[float]
    """Of the command and all its processes, five times a second."""


def run_match(folder: Path, *arguments: object) -> Run:
    command = [sys.executable, "-m", "croupier", "match", "poker", *map(str, arguments)]
    began, cpu, megabytes = time.monotonic(), sum(getrusage(RUSAGE_CHILDREN)[:2]), []
    with psutil.Popen([*command, "--json", "result.json", "--log", "bots.log"], cwd=folder) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                megabytes.append(sum(each.memory_info().rss for each in family) / 1e6)
            time.sleep(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    result = json.loads((folder / "result.json").read_text())
    return Run(result, time.monotonic() - began, sum(getrusage(RUSAGE_CHILDREN)[:2]) - cpu, megabytes)


@cli.command()
def speed(hands: int = 20_000) -> None:
    """Two Python files that call every hand down, which takes eight decisions a hand."""
    with TemporaryDirectory() as folder:
        for name in ("one.py", "two.py"):
            Path(folder, name).write_text(CALLER)
        run = run_match(Path(folder), "one.py", "two.py", "--rounds", hands)
    half = len(run.megabytes) // 2
    print(f"{hands:,} hands in {run.seconds:.1f} s, with {run.cpu_seconds:.1f} s of CPU")
    print(
        f"Most memory: {max(run.megabytes[:half]):.0f} MB in the first half, {max(run.megabytes[half:]):.0f} MB after"
    )


def random_bot(rng: random.Random) -> Decide:
    """Any listed play, for any legal amount."""

    def decide(view: Any) -> Any:
        play = rng.choice([action for action in view["You"]["Actions"] if action["Action"] != "sitOut"])
        return play["Action"], play["Min"] and rng.randint(play["Min"], play["Max"])

    return decide


def intervals(bots: list[Decide | HouseStyle], hands: int, seed: int) -> tuple[float, float, float]:
    """The first bot's mean and error, and the error that the same hands would have if they were all dealt anew."""
    plan = make_plan("poker", ["house:caller"] * 2, hands, seed, None, {})
    standings, unpaired = Standings(plan), Estimate()
    for session in plan.sessions():
        seatings = [play_deals(plan.new_table(), order, session.deals) for order in (bots, bots[::-1])]
        wins, bets = [], []
        for (there, _), (back, _) in zip(*seatings, strict=True):
            unpaired.add(there.wins[0], there.bets[0])
            unpaired.add(back.wins[1], back.bets[1])
            wins.append(there.wins[0] + back.wins[1])
            bets.append(there.bets[0] + back.bets[1])
        apart = [False] * len(wins)
        standings.add(Outcome(session, {0: Score(wins, bets, apart), 1: Score([-win for win in wins], bets, apart)}))
    mean, error = standings.figures().bots[0].result
    assert error is not None and unpaired.error is not None
    return mean, error, unpaired.error


def random_matches(matches: int, hands: int) -> list[tuple[float, float, float]]:
    return [intervals([random_bot(random.Random(seed))] * 2, hands, seed) for seed in range(matches)]


@cli.command()
def coverage(matches: int = 200, hands: int = 500, sensible_hands: int = 10_000) -> None:
    """How often the interval covers zero between equal bots, and how much narrower duplicate deals make it."""

    def narrower(errors: list[tuple[float, float, float]]) -> str:
        paired, unpaired = fmean(each[1] for each in errors), fmean(each[2] for each in errors)
        return f"±{paired:.1f} bb/100 against ±{unpaired:.1f}, which is {1 - paired / unpaired:.0%} narrower"

    results = random_matches(matches, hands)
    covered = sum(abs(mean) <= error for mean, error, _ in results)
    print(f"The interval covers zero in {covered} of {matches} matches of {hands:,} hands ({covered / matches:.1%})")
    print(f"random against random: {narrower(results)}")
    pairs: Callable[[Any], Any] = run_path(str(EXAMPLES / "pairs.py"))["decide"]
    for name, rival in (("house:strong", HouseStyle("strong")), ("pairs.py", pairs)):
        found = intervals([rival, HouseStyle("default")], sensible_hands, 0)
        print(f"{name} against house:default, {sensible_hands:,} hands: {narrower([found])}")


def round_robin(folder: Path, bots: int, hands: int, *more: object) -> Run:
    """The first three bots hang, crash and are in JavaScript."""
    rng = random.Random(0)
    sources = {"hangs.py": HANGS, "crashes.py": CRASHES}
    for number in range(1, bots - 2):
        sources[f"student{number:02}.py"] = STUDENT.format(bluffs=rng.random() / 2, folds=rng.random())
    for name, source in {**sources, "odds.js": (EXAMPLES / "odds.js").read_text()}.items():
        (folder / name).write_text(source)
    names = list(sources)
    return run_match(folder, *names[:2], "cmd:node odds.js", *names[2:], "--rounds", hands, *more)


@cli.command("class")
def classroom(bots: int = 30, hands: int = 200, report: Path | None = None) -> None:
    """A round robin in which one bot hangs, one crashes and one is in JavaScript."""
    with TemporaryDirectory() as folder:
        run = round_robin(Path(folder), bots, hands, *(["--report", report.absolute()] if report else []))
    played = len(run.result["Pairs"]) * hands
    print(
        f"{played:,} hands in {run.seconds:.0f} s, with {run.cpu_seconds:.0f} s of CPU and {max(run.megabytes):.0f} MB"
    )


if __name__ == "__main__":
    cli()
