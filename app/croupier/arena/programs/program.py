"""Asks a file or a command for moves, against the clock, and replaces its process when that hangs or ends."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec

from croupier.arena.programs.entrants import Entrant
from croupier.arena.programs.log import BotLog
from croupier.arena.programs.pipes import Child, Ended
from croupier.errors import SetupError

_GRACE_SECONDS = 1
_GLANCE_SECONDS = 0.005


class Fault(Exception):
    """A bot gave no move. The text goes after its name."""

    def __init__(self, text: str, *, lost_process: bool = True) -> None:
        super().__init__(text)
        self.lost_process = lost_process


class Late(Fault):
    pass


class Crashed(Fault):
    pass


class Garbled(Fault):
    """What the bot gave cannot be read as a move."""


@dataclass(frozen=True)
class Supervision:
    move_seconds: float
    start_seconds: float
    reaper: int
    log: BotLog
    interrupt: Callable[[], None] = lambda: None
    """Called at least ten times a second during a wait, which it may end by raising."""


class Program(ABC):
    def __init__(self, entrant: Entrant, number: int, supervision: Supervision, seed: str = "") -> None:
        """`number` is the bot's place in the log."""
        self.entrant, self._number, self._supervision, self._seed = entrant, number, supervision, seed
        self._child: Child | None = None
        self._starts = 0
        self._is_ready = self._is_checking = False
        self._last_words = b""

    def launch(self) -> Child:
        """Starts the process if there is none, and does not wait for it."""
        if self._child is None:
            self._is_ready, self._starts = False, self._starts + 1
            try:
                self._child = self._launch()
            except OSError as error:
                raise Crashed(f"cannot start: {error.strerror}") from error
        return self._child

    def ask(self, view: Mapping[str, Any]) -> Any:
        """What the bot returned, as JSON has it. Raises a `Fault`."""
        with self._ending_on_faults():
            return self._ask(self.launch(), msgspec.json.encode(view) + b"\n")

    def check(self) -> bool:
        """Raises `SetupError` for a bot that cannot play at all. Gives whether it started in time."""
        self._is_checking = True
        try:
            with self._ending_on_faults():
                self._check(self.launch())
        except Late:
            return False
        except Fault as fault:
            said = self._last_words.decode(errors="replace")
            raise SetupError(f"{self.entrant.typed} {fault}{self._explanation(said)}") from None
        finally:
            self.end()
            self._is_checking = False
        return True

    def finish(self) -> None:
        """Ends the process, which first has a moment to see the end of its input and save its work."""
        self.end(_GRACE_SECONDS)

    def end(self, grace: float = 0) -> None:
        child, self._child = self._child, None
        if child:
            child.end(grace)

    @contextmanager
    def _ending_on_faults(self) -> Iterator[None]:
        try:
            yield
        except Ended:
            raise self._ended() from None
        except Fault as fault:
            if fault.lost_process:
                self.end()
            raise

    def _ended(self) -> Crashed:
        child = self.launch()
        self.finish()
        status = child.status or 0
        how = f"status {status}" if status >= 0 else f"signal {-status}"
        return Crashed(f"exited {'' if self._is_ready else 'at once, '}with {how}")

    def _log(self, text: bytes) -> None:
        if self._is_checking:
            self._last_words = (self._last_words + b"\n" + text)[-4096:]
        else:
            self._supervision.log.printed(self._number, text)

    def _lines_by(self, child: Child, deadline: float, *, glance: bool = False) -> list[bytes]:
        """Raises only after a last look, since the delay may have been this process's own."""
        self._supervision.interrupt()
        left = deadline - time.monotonic()
        # A child of the bot may keep its output open, so the process itself is looked at too.
        lines = child.lines(min(left, _GLANCE_SECONDS if glance else 0.1))
        if not lines and child.status is not None and not (lines := child.lines(0)):
            raise Ended
        if left < -_GLANCE_SECONDS or (left <= 0 and not lines):
            if self._is_ready:
                raise Late(f"gave no move within {self._supervision.move_seconds:g} s")
            raise Late(f"did not start within {self._supervision.start_seconds:g} s")
        return lines

    def _explanation(self, said: str) -> str:
        lines = [line.strip() for line in said.splitlines() if line.strip()]
        errors = [line for line in lines if "error:" in line.lower()]
        return f": {(errors or lines)[-1][:200]}" if lines and self.entrant.command else ""

    @abstractmethod
    def _launch(self) -> Child: ...

    @abstractmethod
    def _check(self, child: Child) -> None: ...

    @abstractmethod
    def _ask(self, child: Child, view: bytes) -> Any: ...
