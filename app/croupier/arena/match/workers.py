"""Checks the bots, and then shares a match's sessions out among forked workers."""

import mmap
import multiprocessing
import os
import resource
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import suppress
from itertools import islice

from croupier.arena.match.patience import Dropped
from croupier.arena.match.plan import Plan, Session
from croupier.arena.match.session import Outcome, Referee, Stopped
from croupier.arena.programs.kinds import program
from croupier.arena.programs.log import BotLog
from croupier.arena.programs.program import Supervision
from croupier.errors import SetupError

# How many sessions each worker may be ahead of the oldest that has not been added up.
_AHEAD = 16
_PROGRESS_SECONDS = 0.2

_referee: Referee


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(referee: Referee) -> None:
    global _referee
    _referee = referee
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Nine seats take 81 processes, with four pipe ends each.
    with suppress(ValueError, OSError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _play(session: Session) -> Outcome:
    return _referee.play(session)


class Match:
    def __init__(
        self,
        plan: Plan,
        log: BotLog,
        reaper: int,
        move_seconds: float,
        start_seconds: float,
        *,
        hands_format: str | None,
    ) -> None:
        self._plan = plan
        self._stopping = mmap.mmap(-1, 1)
        # Workers add to it with no lock, so it is close enough for progress and for nothing else.
        self._played = multiprocessing.RawValue("q")
        supervision = Supervision(move_seconds, start_seconds, reaper, log, self._interrupt)
        self._referee = Referee(plan, supervision, Dropped(len(plan.entrants)), hands_format, self._count)

    def stop(self) -> None:
        """From any process, or a signal's handler. `outcomes` then ends with what has been played."""
        self._stopping[0] = 1

    def _interrupt(self) -> None:
        if self._stopping[0]:
            raise Stopped

    def _count(self, rounds: int) -> None:
        self._played.value += rounds

    def check_bots(self) -> tuple[list[str], list[str]]:
        """Gives a line for each bot that cannot play, and a warning for each command that never reads."""
        errors, warnings, supervision = [], [], self._referee.supervision
        for bot, entrant in enumerate(self._plan.entrants):
            try:
                if not (entrant.style or program(entrant, bot, supervision).check()):
                    self._referee.dropped[bot] = "Timeouts"
                    late = f"read nothing within {supervision.start_seconds:g} s"
                    warnings.append(f"{entrant.name} {late}, so all its moves count as timeouts; see --start-seconds")
            except SetupError as error:
                errors.append(str(error))
        return errors, warnings

    def outcomes(self, cores: int, show_progress: Callable[[int], None]) -> Generator[Outcome, None, None]:
        """In the plan's order."""
        sessions = self._plan.sessions()
        first = list(islice(sessions, _AHEAD * cores))
        context = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(min(cores, len(first)), context, _start_worker, (self._referee,)) as pool:
            try:
                waiting = {session: pool.submit(_play, session) for session in first}
                while waiting:
                    show_progress(min(self._played.value, self._plan.rounds))
                    oldest = next(iter(waiting))
                    if wait([waiting[oldest]], _PROGRESS_SECONDS).done:
                        outcome = waiting.pop(oldest).result()
                        self._drop_bots(outcome, waiting, pool)
                        yield outcome
                        if not self._stopping[0] and (session := next(sessions, None)):
                            waiting[session] = pool.submit(_play, session)
            finally:
                self.stop()

    def _drop_bots(self, outcome: Outcome, waiting: dict[Session, Future[Outcome]], pool: ProcessPoolExecutor) -> None:
        """Their later sessions begin again, so that the result does not depend on how far ahead the workers were."""
        for bot, kind in outcome.dropped.items():
            self._referee.dropped[bot] = kind
        for session, future in waiting.items():
            if not outcome.dropped.keys().isdisjoint(session.bots):
                future.cancel()
                waiting[session] = pool.submit(_play, session)
