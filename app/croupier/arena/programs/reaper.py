"""Ends the bots that are still running when the command that started them has gone.

It reads a line for each process group: its id as it starts, and the id negated once it has been ended. The system
closes a pipe however its writers end, by SIGKILL too.
"""

import os
import signal
import sys
from contextlib import suppress


def end_group(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def main() -> None:
    running: set[int] = set()
    for group in map(int, sys.stdin):
        if group > 0:
            running.add(group)
        else:
            running.discard(-group)
    for group in running:
        end_group(group)


if __name__ == "__main__":
    main()
