"""How a Python file and a command are each spoken to."""

import json
import sys
import time
from typing import Any

from croupier.arena.programs import runner
from croupier.arena.programs.entrants import Entrant
from croupier.arena.programs.pipes import Child, Ended
from croupier.arena.programs.program import Crashed, Garbled, Late, Program, Supervision
from croupier.rules.fairness import digest


class PythonFile(Program):
    def _launch(self) -> Child:
        command = [sys.executable, "-P", runner.__file__, str(self.entrant.file)]
        child = Child(command, self._supervision.reaper, self._log, logs_output=False)
        child.send(b"%d\n" % int(digest("croupier/bot", self._seed, self._starts)[:16], 16))
        return child

    def _check(self, child: Child) -> None:
        try:
            self._wait_for_start(child)
        except Late as late:
            raise Crashed(f"{late}; see --start-seconds") from None

    def _wait_for_start(self, child: Child) -> None:
        kind, why = self._answer(child, self._supervision.start_seconds)
        if kind != "ready":
            raise Crashed(why)
        self._is_ready = True

    def _ask(self, child: Child, view: bytes) -> Any:
        if not self._is_ready:
            self._wait_for_start(child)
        child.send(view)
        kind, value = self._answer(child, self._supervision.move_seconds)
        if kind == "raised":
            raise Crashed(f"raised an exception\n{value}", lost_process=False)
        if kind == "garbled":
            raise Garbled(value, lost_process=False)
        return value

    def _answer(self, child: Child, seconds: float) -> tuple[str, Any]:
        deadline = time.monotonic() + seconds
        while not (lines := self._lines_by(child, deadline)):
            pass
        try:
            kind, value = json.loads(lines[0])
        except (ValueError, TypeError, RecursionError):
            raise Garbled("returned something far too large for a move") from None
        return kind, value


class Command(Program):
    """It has started once it has read its first view."""

    def _launch(self) -> Child:
        return Child(self.entrant.command, self._supervision.reaper, self._log, logs_output=True)

    def _check(self, child: Child) -> None:
        # A space shows whether it reads, and asks for no move.
        child.send(b" ")
        self._wait_for_start(child)

    def _wait_for_start(self, child: Child) -> list[bytes]:
        deadline = time.monotonic() + self._supervision.start_seconds
        while not child.has_read_all:
            try:
                lines = self._lines_by(child, deadline, glance=True)
            except Ended:
                self._is_ready = child.has_read_all
                if not self._is_ready:
                    raise
                lines = []
            if child.has_read_all:
                self._is_ready = True
                return lines
            self._stray(lines)
        self._is_ready = True
        return []

    def _ask(self, child: Child, view: bytes) -> Any:
        if self._is_ready:
            self._stray(child.lines(0))
        child.send(view)
        lines = [] if self._is_ready else self._wait_for_start(child)
        deadline, has_written = time.monotonic() + self._supervision.move_seconds, False
        while True:
            # What comes before the view has been read cannot be its answer.
            answers = lines if lines and child.has_read_all else []
            for place in reversed(range(len(answers))):
                if found := _as_move(lines[place]):
                    self._stray(lines[:place] + lines[place + 1 :])
                    return found[0]
            has_written = has_written or any(map(bytes.strip, answers))
            self._stray(lines)
            try:
                lines = self._lines_by(child, deadline)
            except Late as late:
                if has_written:
                    raise Garbled('wrote no line that is a move in JSON, such as "call" with its quotes') from None
                raise Late(f"{late} (a move must end with a newline, and be flushed)") from None

    def _stray(self, lines: list[bytes]) -> None:
        if lines:
            self._log(b"\n".join(lines))


def _as_move(line: bytes) -> tuple[Any] | None:
    """The line's value, if it has the shape of a move."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    match value:
        case None | str() | [str(), *_]:
            return (value,)
        case dict() if any(key.lower() == "action" for key in value):
            return (value,)
    return None


def program(entrant: Entrant, number: int, supervision: Supervision, seed: str = "") -> Program:
    return (PythonFile if entrant.file else Command)(entrant, number, supervision, seed)
