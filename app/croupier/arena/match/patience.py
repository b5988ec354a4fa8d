"""When a match drops a bot that keeps hanging or ending."""

import multiprocessing
from typing import Any

from croupier.arena import loop
from croupier.arena.loop import FaultKind
from croupier.arena.programs.program import Crashed, Fault, Garbled, Late, Program
from croupier.rules.refusal import Refusal

# More than one deal of poker can cost in its two seatings, so that a single bad deal drops nobody.
_MOST_LOST_IN_A_ROW = 10
_MOST_WAITS = 20

_KINDS: dict[type[Fault], FaultKind] = {Late: "Timeouts", Garbled: "Illegal", Crashed: "Crashes"}
_STATES: tuple[FaultKind | None, ...] = (None, *_KINDS.values())
SKIPPED = "was not asked"


class Dropped:
    """For each bot that has been dropped, what its moves count as. The parent writes it, and forked workers read it."""

    def __init__(self, bots: int) -> None:
        self._states = multiprocessing.RawArray("b", bots)

    def __getitem__(self, bot: int) -> FaultKind | None:
        state: int = self._states[bot]
        return _STATES[state]

    def __setitem__(self, bot: int, kind: FaultKind) -> None:
        self._states[bot] = _STATES.index(kind)


class Patience:
    """For one bot in one session, over all its seatings."""

    def __init__(self, bot: int, dropped: Dropped) -> None:
        self.dropped_for: FaultKind | None = None
        """Set if this session drops the bot."""
        self._bot, self._dropped = bot, dropped
        self._lost_in_a_row = self._waits = 0

    def ask(self, program: Program, view: Any) -> Any:
        """Raises what `play_deals` counts."""
        if kind := self.dropped_for or self._dropped[self._bot]:
            raise _error(kind, SKIPPED)
        try:
            decision = program.ask(view)
        except Fault as fault:
            raise self._count(fault) from None
        self._lost_in_a_row = 0
        return decision

    def _count(self, fault: Fault) -> Exception:
        kind = _KINDS[type(fault)]
        if not fault.lost_process:
            self._lost_in_a_row = 0
            return _error(kind, str(fault))
        self._lost_in_a_row += 1
        self._waits += not isinstance(fault, Crashed)
        if self._lost_in_a_row >= _MOST_LOST_IN_A_ROW or self._waits >= _MOST_WAITS:
            self.dropped_for = kind
        return _error(kind, f"{fault}, and {'is dropped' if self.dropped_for else 'gets a new process'}")


def _error(kind: FaultKind, text: str) -> Exception:
    if kind == "Illegal":
        return Refusal("bad_move", text)
    return loop.Late(text) if kind == "Timeouts" else RuntimeError(text)
