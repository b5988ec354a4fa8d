"""Runs `croupier match`: its checks, signals, progress and files."""

import json
import signal
import sys
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from croupier.arena.match.hands import format_for
from croupier.arena.match.json_result import json_result
from croupier.arena.match.plan import Plan
from croupier.arena.match.report import report
from croupier.arena.match.standings import Standings
from croupier.arena.match.summary import summary
from croupier.arena.match.workers import Match
from croupier.arena.outputs import check_outputs, writing
from croupier.arena.programs.log import open_log
from croupier.arena.programs.pipes import reaping
from croupier.cli.output import fail, say
from croupier.errors import SetupError

_LOG_SECONDS = 5


class Files(NamedTuple):
    """By the names of their flags."""

    json: Path | None
    report: Path | None
    hands: Path | None
    log: Path | None


class _Progress:
    """A moving bar on a terminal, and a line every few seconds in a log."""

    def __init__(self, total: int) -> None:
        console = Console(stderr=True)
        columns = (TextColumn("{task.description}"), BarColumn(), TimeRemainingColumn())
        self._bar = Progress(*columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False)
        self._task, self._total = self._bar.add_task("", total=total), total
        self._is_drawn = sys.stderr.isatty() and console.is_interactive
        self._shown_at = time.monotonic()

    def show(self, played: int) -> None:
        if time.monotonic() - self._shown_at < (0.1 if self._is_drawn else _LOG_SECONDS):
            return
        self._shown_at, line = time.monotonic(), f"{played:,} of {self._total:,} rounds"
        if self._is_drawn:
            self._bar.start()
            self._bar.update(self._task, description=line, completed=played, refresh=True)
        else:
            say(line, err=True)

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


@contextmanager
def _stopping_on_signals(match: Match) -> Iterator[list[int]]:
    """Gives the signals that have come."""
    came: list[int] = []

    def stop(number: int, _frame: object) -> None:
        came.append(number)
        match.stop()

    # nohup has SIGHUP ignored, and means it.
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM, *hang_up)}
    try:
        yield came
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _check_bots(match: Match) -> None:
    """Names all that cannot play, so that a class takes one run to sort out."""
    errors, warnings = match.check_bots()
    for error in errors:
        say(f"croupier: {error}", err=True)
    if errors:
        sys.exit(2)
    for warning in warnings:
        say(warning, err=True)


def _play(match: Match, plan: Plan, standings: Standings, cores: int, hands: Path | None) -> str | None:
    """Gives what went wrong, if the match broke off."""
    try:
        if hands:
            with writing(hands):
                hands.write_text("")
        with closing(_Progress(plan.rounds)) as progress, closing(match.outcomes(cores, progress.show)) as outcomes:
            for outcome in outcomes:
                standings.add(outcome)
                if hands:
                    with writing(hands), hands.open("a", encoding="utf-8") as file:
                        file.writelines(outcome.hands)
    except SetupError as error:
        return str(error)
    except BrokenExecutor:
        return "one of the match's own processes was killed, perhaps for lack of memory"
    return None


def run(plan: Plan, files: Files, cores: int, move_seconds: float, start_seconds: float) -> None:
    with ExitStack() as stack:
        try:
            check_outputs({f"--{name}": path for name, path in files._asdict().items()}, plan.entrants)
            log = stack.enter_context(open_log(files.log, [entrant.name for entrant in plan.entrants]))
            reaper = stack.enter_context(reaping())
            hands_format = format_for(files.hands) if files.hands else None
            match = Match(plan, log, reaper, move_seconds, start_seconds, hands_format=hands_format)
        except SetupError as error:
            fail(str(error), 2)
        _check_bots(match)
        signals = stack.enter_context(_stopping_on_signals(match))
        tables = f" at {len(plan.tables):,} tables" if len(plan.tables) > 1 else ""
        say(f"Playing {plan.rounds:,} rounds of {plan.game.name}{tables}, with seed {plan.seed}.", err=True)
        standings = Standings(plan)
        failures = [_play(match, plan, standings, cores, files.hands)]
        figures = standings.figures()
        lines = summary(figures)
        if not figures.is_complete:
            lines.append(f"The match was stopped after {standings.rounds:,} of {plan.rounds:,} rounds.")
        if not log.is_empty:
            lines.append(f"The bots' prints and faults are in {log.path}")
        # The files come first, since the terminal may have gone.
        result = json.dumps(json_result(figures), indent=1) + "\n"
        failures += [_write(files.json, result), _write(files.report, report(figures))]
        for line in lines:
            say(line)
    if signals and not figures.is_complete:
        sys.exit(128 + signals[0])
    if failure := next(filter(None, failures), None):
        fail(failure)


def _write(path: Path | None, text: str) -> str | None:
    try:
        if path:
            with writing(path):
                path.write_text(text, encoding="utf-8")
    except SetupError as error:
        return str(error)
    return None
