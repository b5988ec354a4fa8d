"""Raw rates from wrk: one thread, 32 connections, the median of three runs."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from benchmarks.population import Table
from benchmarks.servers import Running
from croupier.storage import schema
from croupier.storage.database import Database

_MILLIS = {"us": 0.001, "ms": 1, "s": 1000}


class Rate(NamedTuple):
    per_second: float
    p99_millis: float


def take_turns(*works: Callable[[], Rate], runs: int = 3) -> list[list[Rate]]:
    """Each work's rates. They go forwards and then backwards, so that none always follows the same other."""
    rates: list[list[Rate]] = [[] for _ in works]
    turns = list(zip(works, rates, strict=True))
    for _ in range(runs):
        for work, found in turns:
            found.append(work())
        turns.reverse()
    return rates


def median(*works: Callable[[], Rate], runs: int = 3) -> list[Rate]:
    return [median_low(rates) for rates in take_turns(*works, runs=runs)]


def share(ours: list[Rate], theirs: list[Rate]) -> float:
    """Compares each run with its neighbour in time, so that a slow spell of the machine falls on both."""
    return median_low(one.per_second / other.per_second for one, other in zip(ours, theirs, strict=True))


def _run(url: str, seconds: int, *script: str) -> tuple[Rate, int]:
    """The rate of answers, and how many of them were failures."""
    lua = ["-s", str(Path(__file__).with_name("load.lua")), url, "--", *script] if script else [url]
    command = ["wrk", "-t1", "-c32", f"-d{seconds}s", "--latency", *lua]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rate, p99 = re.search(r"Requests/sec:\s+(\S+)", report), re.search(r"99%\s+([\d.]+)(\w+)", report)
    if rate is None or p99 is None or "Socket errors" in report:
        raise SystemExit(report)
    failures = re.search(r"Non-2xx or 3xx responses: (\d+)", report)
    return Rate(float(rate[1]), float(p99[1]) * _MILLIS[p99[2]]), int(failures[1]) if failures else 0


def _scripted(server: Running, seconds: int, work: str, tables: Sequence[Table]) -> tuple[Rate, int]:
    with tempfile.NamedTemporaryFile("w") as listing:
        for table in tables:
            folder = "/" if table.game == "blackjack" else f"/{table.game}/"
            print(folder, *(f"{player.id} {player.token}" for player in table.players), file=listing)
        listing.flush()
        return _run(server.url, seconds, work, listing.name)


def reads(server: Running, seconds: int, what: str, tables: Sequence[Table] = ()) -> Rate:
    """`what` is a path, or with `tables` a route that each of their players calls in turn."""
    rate, failures = _scripted(server, seconds, what, tables) if tables else _run(server.url + what, seconds)
    if failures:
        raise SystemExit(f"{failures} requests for {what} failed")
    return rate


def _versions(database: str) -> int:
    with closing(Database(database)) as opened, opened.reading() as connection:
        # By its place in the stored array, so that this also reads another commit's database.
        return sum(msgspec.json.decode(state)[4] for state in connection.scalars(select(schema.tables.c.state)))


def moves(server: Running, database: str, seconds: int, tables: Sequence[Table]) -> Rate:
    """Counts only requests that changed a table on disk: not refusals, nor a `stand` on a natural."""
    before = _versions(database)
    rate, _ = _scripted(server, seconds, tables[0].game, tables)
    return Rate(min(rate.per_second, (_versions(database) - before) / seconds), rate.p99_millis)
