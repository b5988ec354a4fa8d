"""Writes log lines to a file descriptor. A reader that pauses or a disk that fills costs lines, and never a request."""

import os
import stat
import threading
import time
from collections.abc import Callable, Iterator

from croupier.service.telemetry.prometheus import DROPPED_LOG_LINES

Notice = Callable[[int], bytes]
"""Makes the line which says that so many lines were dropped."""

_MAX_QUEUED = 2 * 1024 * 1024
# Waking the thread for every line would cost more than writing it.
_GATHER_SECONDS = 0.02
# On Linux a pipe keeps a write of this size whole, so the lines of several workers do not mix.
_ATOMIC_BYTES = 4096


class DirectOutput:
    """For a regular file, which waits for no reader."""

    def __init__(self, descriptor: int, notice: Notice) -> None:
        self._descriptor = descriptor
        self._notice = notice
        self._unreported = 0
        self._cut_short = False

    def write(self, lines: bytes) -> None:
        if self._unreported:
            self._report()
        if lost := self._send(lines):
            DROPPED_LOG_LINES.inc(lost)
            self._unreported += lost

    def drain(self, seconds: float) -> None:
        """Waits until every line has been written, but no longer than that."""

    def _report(self) -> None:
        if not self._send(b"\n" * self._cut_short + self._notice(self._unreported)):
            self._unreported = 0

    def _send(self, lines: bytes) -> int:
        """How many of them could not be written."""
        while lines:
            try:
                lines = lines[os.write(self._descriptor, lines) :]
                self._cut_short = bool(lines)
            except BlockingIOError:
                # Another process that shares the pipe has made it non-blocking.
                time.sleep(_GATHER_SECONDS)
            except OSError:
                return lines.count(b"\n")
        return 0


class QueuedOutput(DirectOutput):
    """For a pipe, a socket or a terminal. Only a thread of its own ever waits for the reader."""

    def __init__(self, descriptor: int, notice: Notice) -> None:
        super().__init__(descriptor, notice)
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        self._queue = bytearray()
        self._overflow = 0
        self._writing = False
        threading.Thread(target=self._run, name="log", daemon=True).start()

    def write(self, lines: bytes) -> None:
        with self._lock:
            if not self._queue:
                self._changed.notify_all()
            if len(self._queue) < _MAX_QUEUED:
                self._queue += lines
            else:
                self._overflow += 1
                DROPPED_LOG_LINES.inc()

    def drain(self, seconds: float) -> None:
        with self._lock:
            self._changed.wait_for(lambda: not (self._queue or self._writing), seconds)

    def _run(self) -> None:
        while True:
            with self._lock:
                self._writing = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._queue)
            time.sleep(_GATHER_SECONDS)
            with self._lock:
                lines, overflow = bytes(self._queue), self._overflow
                self._queue, self._overflow, self._writing = bytearray(), 0, True
            for piece in _pieces(lines):
                super().write(piece)
            if overflow:
                self._unreported += overflow
                self._report()


def _pieces(lines: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(lines):
        end = lines.rfind(b"\n", start, start + _ATOMIC_BYTES) + 1 or lines.index(b"\n", start) + 1
        yield lines[start:end]
        start = end


def open_output(descriptor: int, notice: Notice) -> DirectOutput:
    return (DirectOutput if stat.S_ISREG(os.fstat(descriptor).st_mode) else QueuedOutput)(descriptor, notice)
