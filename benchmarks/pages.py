"""Clocks and logins while 20 clients loop on the dearest public pages: python -m benchmarks.pages

With `--database` and an empty PostgreSQL database, it leaves out the comparison with a smaller leaderboard.
"""

import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from statistics import median
from typing import Any

import httpx
import typer
from sqlalchemy import insert

from benchmarks import servers, wrk
from benchmarks.population import GAMES, PASSWORD, Table, populate
from croupier.storage import leaderboard, schema
from croupier.storage.database import Database

_FIRST_ID = 1_000_000
_SAMPLES = 8
# Enough to fill a page of the lobby, and to give each of wrk's connections a table.
_TABLES_A_GAME = 70
_TOP = "/v1/leaderboard?limit=200"


def rank_players(url: str, count: int) -> int:
    """Gives a player who is 300 places from the bottom."""
    rng = random.Random(1)
    wins = {player: rng.randint(-1000, 1000) for player in range(_FIRST_ID, _FIRST_ID + count)}
    blank = {"firstname": "", "lastname": "", "mail": "", "tokens": "{}", "seats": "{}", "left_tables": "[]"}
    zeros = dict.fromkeys(("balance", "seen_at", "created_at", "revision", "logged_in"), 0)
    rows = [{"id": each, "username": f"p{each}", "username_key": f"p{each}", **blank, **zeros} for each in wins]
    with closing(Database(url)) as database, database.writing() as connection:
        connection.execute(insert(schema.players), rows)
        leaderboard.add(connection, [(player, "blackjack", win, 1) for player, win in wins.items()])
        if database.shared:
            connection.exec_driver_sql(f"SELECT setval('players_id_seq', {max(wins)})")
            # As autovacuum would within a minute.
            connection.exec_driver_sql("ANALYZE")
    return sorted(wins, key=lambda player: (-wins[player], player))[-300]


@contextmanager
def looping(url: str) -> Iterator[None]:
    command = ["wrk", "-t1", "-c20", "-d600s", "--timeout", "30s", url]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as load:
        try:
            time.sleep(1)
            yield
        finally:
            load.terminate()


class Probe:
    """Two players at a table that deals a second after the first bet."""

    def __init__(self, http: httpx.Client, table: Table) -> None:
        self._http, self._table = http, table
        self._player = table.players[0]
        created = self._get("createTable/Probe?betSeconds=1")["table"]["Id"]
        for player in table.players[:2]:
            self._player = player
            self._get(f"join/{created}")

    def _get(self, action: str) -> Any:
        headers = {"Authorization": f"Bearer {self._player.token}"}
        answer = self._http.get(self._table.path(self._player, action), headers=headers)
        return answer.raise_for_status().json().get("data")

    def login_millis(self) -> float:
        began = time.monotonic()
        self._http.post("/v1/login", json={"Username": self._player.username, "Password": PASSWORD}).raise_for_status()
        return (time.monotonic() - began) * 1000

    def clock_millis_late(self) -> float:
        """From sending the bet to seeing the cards, less the second."""
        began = time.monotonic()
        self._get("bet/1")
        view = self._get(f"refresh?since={self._get('refresh')['Version']}&wait=30")
        late = (time.monotonic() - began - 1) * 1000
        if not view["Finished"]:
            self._get("stand")
        return late


def report(name: str, probe: Probe, idle: float) -> None:
    late = max(probe.clock_millis_late() for _ in range(_SAMPLES))
    login = median(probe.login_millis() for _ in range(_SAMPLES))
    print(f"{name:28}clock at worst {late:4.0f} ms late   login {login:4.0f} ms, {login / idle:.2f} of idle")


def compare_with_a_tenth(server: servers.Running, deep: str) -> None:
    with servers.sqlite() as url:
        populate(url, [])
        small_deep = f"{_TOP}&before={rank_players(url, 10_000)}"
        with servers.croupier(url) as small:
            for name, path, small_path in (("top", _TOP, _TOP), ("bottom", deep, small_deep)):
                works = partial(wrk.reads, server, 2, path), partial(wrk.reads, small, 2, small_path)
                many, few = wrk.take_turns(*works, runs=7)
                print(f"a page at the {name} costs {wrk.share(few, many):.2f} of what it does with 10,000 players")


def main(database: str = "") -> None:
    with ExitStack() as stack:
        url = database or stack.enter_context(servers.sqlite())
        tables = populate(url, [*GAMES] * _TABLES_A_GAME)
        deep = f"{_TOP}&before={rank_players(url, 100_000)}"
        server = stack.enter_context(servers.croupier(url))
        pages = {"the top of the leaderboard": _TOP, "its last places": deep, "the lobby": "/v1/tables?limit=200"}
        http = stack.enter_context(httpx.Client(base_url=server.url, timeout=60, trust_env=False))
        for table in tables[: len(GAMES)]:
            path = pages[f"{table.game} history"] = f"/v1/tables/{table.id}/rounds?limit=200"
            while len(http.get(path).json()["data"]["rounds"]) < 200:
                wrk.moves(server, url, 10, [each for each in tables if each.game == table.game][:40])
        probe = Probe(http, tables[-len(GAMES)])
        for name, path in pages.items():
            idle = median(probe.login_millis() for _ in range(_SAMPLES))
            with looping(server.url + path):
                report(name, probe, idle)
        if not database:
            compare_with_a_tenth(server, deep)


if __name__ == "__main__":
    typer.run(main)
