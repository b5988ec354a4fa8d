"""A throwaway PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.kit import free_port


def find_programs():
    """The folder of `initdb`. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Cluster:
    def __init__(self, programs):
        self.programs = programs
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="croupier-postgres-"))
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        self._run("initdb", "-D", "data", "-U", "croupier", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop", check=False)
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, *arguments]
        result = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True, timeout=120)
        assert not check or result.returncode == 0, result.stdout + result.stderr

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", "-D", "data", "-o", options, "-l", "log", "-w", "start")

    def crash(self):
        """Every process quits at once with no checkpoint, so the next start recovers from the log."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def url(self, name):
        return f"postgresql://croupier@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"casino{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
