"""Counts uses in fixed windows of monotonic time, so that setting the system clock changes nothing."""

from collections import OrderedDict
from dataclasses import dataclass
from time import monotonic

_MAX_WINDOWS = 100_000


@dataclass(slots=True)
class _Window:
    ends_at: float
    uses: int = 0


class Windows:
    """Each user's window opens at their first use."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._seconds = seconds
        # All are equally long, so the first is the first to end.
        self._open: OrderedDict[int | str, _Window] = OrderedDict()

    def spend(self, who: int | str) -> float:
        """Counts one use and gives 0, or gives the seconds until one is allowed."""
        now, window = monotonic(), self._open.get(who)
        if window is None or window.ends_at <= now:
            self._make_room(now)
            window = self._open[who] = _Window(now + self._seconds)
        if window.uses >= self._most:
            return window.ends_at - now
        window.uses += 1
        return 0

    def wait(self, who: int | str) -> float:
        """The seconds until a use is allowed."""
        window = self._open.get(who)
        return max(0, window.ends_at - monotonic()) if window and window.uses >= self._most else 0

    def _make_room(self, now: float) -> None:
        while self._open and (len(self._open) >= _MAX_WINDOWS or next(iter(self._open.values())).ends_at <= now):
            self._open.popitem(last=False)
