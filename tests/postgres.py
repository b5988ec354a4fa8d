"""A throwaway PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.kit import free_port, until


def find_programs():
    """The folder of `initdb`. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def is_dead(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Cluster:
    def __init__(self, programs):
        self.programs = programs
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="croupier-postgres-"))
        self.process = None
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        options = ["-D", "data", "-U", "croupier", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        try:
            self.run("initdb", *options, cwd=self.folder, user=self._user)
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process is not None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(60)
        shutil.rmtree(self.folder)

    def run(self, program, *arguments, **options):
        """One of PostgreSQL's programs, which must succeed."""
        command = [self.programs / program, *arguments]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
        assert result.returncode == 0, result.stdout + result.stderr

    def start(self):
        # A child of this process, which reaps it: a zombie would keep its claim on the folder.
        command = [self.programs / "postgres", "-D", "data", "-p", str(self.port), "-h", "127.0.0.1"]
        command += ["-k", self.folder]
        # No fsync: tests kill processes, whose writes the system still has.
        command.append("-F")
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, user=self._user, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        until(self._is_up, 120)

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        """SIGKILL for every process of the cluster, so the next start recovers from the log."""
        postmaster = psutil.Process(self.process.pid)
        # Held still, it starts no more children and does not tidy up after them.
        postmaster.suspend()
        until(lambda: postmaster.status() == psutil.STATUS_STOPPED)
        children = postmaster.children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.kill()
        self.process.wait()
        until(lambda: all(map(is_dead, children)))

    def url(self, name):
        return f"postgresql://croupier@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1", encoding="UTF8"):
        name = f"casino{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} ENCODING {encoding}")
        return self.url(name)
