"""A child process that is spoken to in lines, never blocks its parent, and is ended with all of its children."""

import fcntl
import os
import select
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from croupier.arena.programs import reaper

MAX_LINE_BYTES = 64 * 1024


class Ended(Exception):
    """The process has closed its output."""


@contextmanager
def reaping() -> Iterator[int]:
    """Gives the pipe on which to tell the reaper of each process. Forked workers share it."""
    command = [sys.executable, "-I", "-S", reaper.__file__]
    # A session of its own, so that no signal to the command's group reaches it.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True) as process:
        assert process.stdin
        yield process.stdin.fileno()


def _environment() -> dict[str, str]:
    """Croupier's variables may hold a seed or a password. A fixed hash keeps the order of a Python bot's sets."""
    kept = {name: value for name, value in os.environ.items() if not name.upper().startswith("CROUPIER_")}
    return kept | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


class Child:
    def __init__(
        self, command: Sequence[str], reaper_pipe: int, log: Callable[[bytes], None], *, logs_output: bool
    ) -> None:
        """Its errors go to `log`, and with `logs_output` so does the output that is unread at its end."""
        self._reaper, self._log, self._logs_output = reaper_pipe, log, logs_output
        # The child's end stays open here too, to see whether it has read what it was sent.
        self._its_input, self._input = os.pipe()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=self._its_input,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                env=_environment(),
                start_new_session=True,
            )
        except OSError:
            os.close(self._its_input)
            os.close(self._input)
            raise
        os.write(self._reaper, b"%d\n" % self._process.pid)
        assert self._process.stdout and self._process.stderr
        self._output, self._errors = self._process.stdout.fileno(), self._process.stderr.fileno()
        self._partial = {self._output: b"", self._errors: b""}
        self._unsent = b""
        self._poll = select.poll()
        os.set_blocking(self._input, False)
        for pipe in self._partial:
            self._poll.register(pipe, select.POLLIN)

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def has_read_all(self) -> bool:
        return not self._unsent and not any(fcntl.ioctl(self._its_input, termios.FIONREAD, bytes(4)))

    def send(self, data: bytes = b"") -> None:
        """What the pipe has no room for goes during `lines`."""
        self._unsent += data
        with suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]

    def lines(self, seconds: float) -> list[bytes]:
        """Waits up to `seconds` for anything to be written, and gives the whole lines of output, if there are any."""
        if self._output not in self._partial:
            raise Ended
        if self._unsent:
            self.send()
            seconds = min(seconds, 0.001)
        return self._read(seconds)

    def _read(self, seconds: float) -> list[bytes]:
        found = []
        for pipe, _ in self._poll.poll(max(seconds, 0) * 1000):
            data = os.read(pipe, MAX_LINE_BYTES)
            *lines, rest = (self._partial[pipe] + data).split(b"\n")
            if rest and (not data or len(rest) > MAX_LINE_BYTES):
                lines, rest = [*lines, rest], b""
            self._partial[pipe] = rest
            if not data:
                self._poll.unregister(pipe)
                del self._partial[pipe]
            if pipe == self._output:
                found = lines
            elif lines:
                self._log(b"\n".join(lines))
        return found

    def _close_input(self) -> None:
        if self._input >= 0:
            os.close(self._input)
            self._input = -1

    def end(self, grace: float = 0) -> None:
        if grace:
            self._close_input()
            self._log_the_rest(grace)
        reaper.end_group(self._process.pid)
        self._process.wait()
        os.write(self._reaper, b"-%d\n" % self._process.pid)
        self._log_the_rest(0.1)
        for pipe, rest in self._partial.items():
            if rest and (self._logs_output or pipe == self._errors):
                self._log(rest)
        self._close_input()
        os.close(self._its_input)
        assert self._process.stdout and self._process.stderr
        self._process.stdout.close()
        self._process.stderr.close()

    def _log_the_rest(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._partial and (left := deadline - time.monotonic()) > 0:
            if (lines := self._read(left)) and self._logs_output:
                self._log(b"\n".join(lines))
