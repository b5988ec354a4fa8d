"""Runs a command until standard input closes.

The system closes a pipe however its writer ends, by SIGKILL too, so the command never outlives the game.
"""

import os
import subprocess
import sys
import threading

_GRACE_SECONDS = 5


def supervise(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop_at_end_of_input() -> None:
        while os.read(0, 1):
            pass
        child.terminate()
        try:
            child.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(supervise(sys.argv[1:]))
