"""One file for what all the bots print, in which each has a share of its own."""

import multiprocessing
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

SHARE_BYTES = 128 * 1024
"""Each bot has one for its prints and one for its faults, so that no flood of prints hides a traceback."""


def printable(line: str) -> str:
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() or char == "\t" else ascii(char)[1:-1] for char in line)


class BotLog:
    """Forked workers share it."""

    def __init__(self, path: Path, file: int, names: Sequence[str]) -> None:
        self.path, self._file = path, file
        self._names = [printable(name) for name in names]
        self._used = multiprocessing.RawArray("q", 2 * len(names))

    @property
    def is_empty(self) -> bool:
        return not any(self._used)

    def printed(self, bot: int, text: bytes) -> None:
        self._write(2 * bot, text.decode(errors="replace"))

    def fault(self, bot: int, text: str) -> None:
        self._write(2 * bot + 1, f"croupier: {text}")

    def _write(self, share: int, text: str) -> None:
        room = SHARE_BYTES - self._used[share]
        if room <= 0:
            return
        name, kind = self._names[share // 2], ("prints", "faults")[share % 2]
        data = "".join(f"[{name}] {printable(line)}\n" for line in text.splitlines()).encode()
        self._used[share] += len(data)
        if len(data) >= room:
            kept = data[: data.rfind(b"\n", 0, room) + 1]
            data = kept + f"[{name}] croupier: further {kind} of this bot are left out\n".encode()
        try:
            os.write(self._file, data)
        except OSError:
            # A full disk costs the log, and not the match.
            self._used[share] = SHARE_BYTES


@contextmanager
def open_log(path: Path | None, names: Sequence[str]) -> Iterator[BotLog]:
    """With no `path` it is a new temporary file, which is kept only if something was written."""
    is_temporary = path is None
    if path is None:
        file, name = tempfile.mkstemp(prefix="croupier-bots-", suffix=".log")
        os.close(file)
        path = Path(name)
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o666)
    log = BotLog(path, file, names)
    try:
        yield log
    finally:
        os.close(file)
        if is_temporary and log.is_empty:
            path.unlink(missing_ok=True)
