"""Starts a server by forking a process that has already imported it, which saves seconds at each start."""

import multiprocessing
import os
import signal
import subprocess
import sys

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.preloaded"])


class Forked:
    """Runs `target(*arguments)`, and stands in for a `Popen` whose output goes to `log`."""

    def __init__(self, target, arguments, environment, log):
        self._process = _forks.Process(target=_run, args=(target, arguments, environment, log))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("croupier", timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(target, arguments, environment, log):
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    target(*arguments)


def run_command(*arguments):
    from croupier import cli

    sys.argv = ["croupier", *arguments]
    cli.main()
