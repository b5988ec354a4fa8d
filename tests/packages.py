"""Makes a game's package look installed to a child process, without the minute that pip would take."""

import os
import tomllib

from tests.kit import ROOT

ROULETTE = ROOT / "examples/roulette"


def with_games(folder, *sources, **entry_points):
    """Variables for a process that is to find these games. Modules are looked for in `folder` and `sources`."""
    info = folder / "games-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[croupier.games]", *lines]))
    return {"PYTHONPATH": os.pathsep.join(map(str, (folder, *sources)))}


def with_roulette(folder):
    """`Server(tmp_path, variables=with_roulette(tmp_path))`"""
    project = tomllib.loads((ROULETTE / "pyproject.toml").read_text())["project"]
    return with_games(folder / "packages", ROULETTE, **project["entry-points"]["croupier.games"])
