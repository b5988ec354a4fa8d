"""Databases that releases have written open whole: their history, their proofs and their rounds in play.

Each `.sql` is a dump of a SQLite database. Its `.json` lists requests, and what that release answered. A later
release may add keys to an answer, and change nothing else.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from croupier.service.checks.verify import read_round, verify
from tests.kit import InProcess, Player, ok


def assert_holds(answer, expected, where):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(answer[key], value, f"{where}.{key}")
    elif isinstance(expected, list):
        for index, (given, value) in enumerate(zip(answer, expected, strict=True)):
            assert_holds(given, value, f"{where}[{index}]")
    else:
        assert answer == expected, where


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda path: path.stem)
def test_a_stored_database_opens_and_plays_on(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "croupier.db")) as database:
        database.executescript(dump.read_text())
    recorded = json.loads(dump.with_suffix(".json").read_text())
    with InProcess(tmp_path) as server:
        players = {number: Player(server, number, name) for number, name in enumerate(recorded["usernames"], 1)}
        for player in players.values():
            player.login()
        for player, path, expected in recorded["requests"]:
            assert_holds(ok(players[player].get(path)), expected, path)
        for round_id in recorded["rounds"]:
            assert verify(read_round(players[1].get(f"/rounds/{round_id}").content))
        server.audit()
