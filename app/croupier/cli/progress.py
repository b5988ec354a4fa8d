"""Shows on standard error how far a long command is: a moving line on a terminal, and plain lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from croupier.cli.output import say

_LOG_SECONDS = 5


class Steps:
    """Call it with the step in hand, and with its rows if it counts any."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
        self._bar = Progress(*columns, TimeElapsedColumn(), console=console, transient=True, redirect_stdout=False)
        self._is_drawn = sys.stderr.isatty() and console.is_interactive
        self._step, self._logged_at = "", 0.0

    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None:
        line = step if total is None else f"{step}: {done:,} of {total:,} rows"
        is_new, self._step = step != self._step, step
        if self._is_drawn:
            self._draw(line, done, total, is_new=is_new)
        elif is_new or time.monotonic() - self._logged_at >= _LOG_SECONDS:
            self._logged_at = time.monotonic()
            say(line, err=True)

    def _draw(self, line: str, done: int, total: int | None, *, is_new: bool) -> None:
        if is_new:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(line, total=total, completed=done)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=line, completed=done)

    def end(self) -> None:
        """Clears the terminal's line."""
        if self._bar.live.is_started:
            self._bar.stop()


@contextmanager
def showing_progress() -> Iterator[Steps]:
    steps = Steps()
    try:
        yield steps
    finally:
        steps.end()
