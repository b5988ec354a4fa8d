"""Another commit of Croupier, to measure beside this one. It runs on this environment's libraries."""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchmarks import servers
from benchmarks.population import Table

_POPULATE = """
import sys, msgspec
from benchmarks.population import populate
sys.stdout.buffer.write(msgspec.json.encode(populate(sys.argv[1], sys.argv[2:])))
"""


@dataclass(frozen=True)
class Commit:
    folder: Path

    @property
    def _variables(self) -> dict[str, str]:
        # The safe path keeps the working folder, which is this commit, from coming first.
        return {"PYTHONPATH": os.pathsep.join((str(self.folder), str(self.folder / "app"))), "PYTHONSAFEPATH": "1"}

    def populate(self, url: str, games: Sequence[str]) -> list[Table]:
        """By that commit's own code, which may not know today's schema."""
        command = [sys.executable, "-c", _POPULATE, url, *games]
        return msgspec.json.decode(subprocess.check_output(command, env=os.environ | self._variables), type=list[Table])

    def serve(self, url: str) -> AbstractContextManager[servers.Running]:
        script = tomllib.loads((self.folder / "pyproject.toml").read_text())["project"]["scripts"]["croupier"]
        return servers.croupier(url, package=script.partition(".")[0], variables=self._variables)


@contextmanager
def checked_out(commit: str) -> Iterator[Commit]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Commit(Path(folder))
