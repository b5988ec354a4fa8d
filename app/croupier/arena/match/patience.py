"""When a match stops asking a bot that keeps hanging or ending. It depends on the bot's faults, never on the cores."""

import multiprocessing
import time
from collections.abc import Callable
from typing import Any

from croupier.arena import loop
from croupier.arena.loop import FaultKind
from croupier.arena.programs.program import Crashed, Fault, Garbled, Late, Program
from croupier.rules.refusal import Refusal

MOST_IN_A_ROW = 5
MOST_WAITS = 20

_KINDS: dict[type[Fault], FaultKind] = {Late: "Timeouts", Garbled: "Illegal", Crashed: "Crashes"}
_VERDICTS: tuple[FaultKind | None, ...] = (None, *_KINDS.values())
SKIPPED = "was not asked"


class Verdicts:
    """Which bots are out of the whole match, for giving no answer in their first session. Forked workers share it."""

    def __init__(self, bots: int) -> None:
        self._given = multiprocessing.RawArray("b", [-1] * bots)

    def give(self, bot: int, out_for: FaultKind | None) -> None:
        """Only the first counts."""
        if self._given[bot] < 0:
            self._given[bot] = _VERDICTS.index(out_for)

    def out_for(self, bot: int, is_first_session: bool, interrupt: Callable[[], None]) -> FaultKind | None:
        """A later session waits for the first one's verdict, which mostly comes with the bot's first move."""
        while self._given[bot] < 0 and not is_first_session:
            interrupt()
            time.sleep(0.005)
        verdict: int = self._given[bot]
        return _VERDICTS[max(verdict, 0)]


class Patience:
    """For one bot in one session, over all its seatings."""

    def __init__(self, bot: int, verdicts: Verdicts, out_for: FaultKind | None) -> None:
        self.out_for = out_for
        self._bot, self._verdicts = bot, verdicts
        self._in_a_row = self._waits = 0

    def ask(self, program: Program, view: Any) -> Any:
        """Raises what `play_deals` counts."""
        if self.out_for:
            raise _error(self.out_for, SKIPPED)
        try:
            decision = program.ask(view)
        except Fault as fault:
            raise self._count(fault) from None
        self._answered()
        return decision

    def _answered(self) -> None:
        self._in_a_row = 0
        self._verdicts.give(self._bot, None)

    def _count(self, fault: Fault) -> Exception:
        kind = _KINDS[type(fault)]
        if not fault.lost_process:
            self._answered()
            return _error(kind, str(fault))
        self._in_a_row += 1
        self._waits += not isinstance(fault, Crashed)
        if self._in_a_row >= MOST_IN_A_ROW or self._waits >= MOST_WAITS or fault.at_start:
            self.out_for = kind
            self._verdicts.give(self._bot, kind)
        return _error(kind, f"{fault}, and {'is no longer asked' if self.out_for else 'gets a new process'}")


def _error(kind: FaultKind, text: str) -> Exception:
    if kind == "Illegal":
        return Refusal("bad_move", text)
    return loop.Late(text) if kind == "Timeouts" else RuntimeError(text)
