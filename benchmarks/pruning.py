"""Prunes a year down to a day while people play: python -m benchmarks.pruning [--database EMPTY_URL] [--rows N]"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from statistics import quantiles
from threading import Event

import httpx
import typer
from sqlalchemy import func, select

from benchmarks import history, servers
from benchmarks.population import Table
from croupier.service.checks.audit import audit
from croupier.storage import schema, whole_tables
from croupier.storage.database import Database

_DAYS, _DAY = 365, 24 * 60 * 60 * 1000
_PLAYERS = 8
_SECONDS_WITHOUT = 10


def _play(url: str, table: Table, stop: Event) -> list[float]:
    """The seconds that each move took. None may fail."""
    player, seconds = table.players[0], []
    with httpx.Client(base_url=url, headers={"Authorization": f"Bearer {player.token}"}, trust_env=False) as http:
        while not stop.is_set():
            placed = http.get(table.path(player, "bet/1?on=anySeven")).raise_for_status()
            own = next(each for each in placed.json()["data"]["Players"] if each["Id"] == player.id)
            removed = http.get(table.path(player, f"remove/{own['Bets'][-1]['Id']}"))
            # The table's clock may have rolled the dice in between.
            if removed.headers.get("X-Error-Code") != "no_such_bet":
                removed.raise_for_status()
            seconds += [placed.elapsed.total_seconds(), removed.elapsed.total_seconds()]
    return seconds


def _has_old_rows(database: Database, before: float) -> bool:
    first_entry = select(schema.ledger.c.at).where(schema.ledger.c.reason != "CarriedForward").order_by("id").limit(1)
    with database.reading() as connection:
        oldest = connection.scalar(first_entry), connection.scalar(select(func.min(schema.rounds.c.at)))
    return any(at is not None and at < before for at in oldest)


def _run(name: str, url: str, database: Database, tables: list[Table], variables: dict[str, str]) -> None:
    stop, before = Event(), time.time() * 1000 - _DAY
    with servers.croupier(url, variables=variables) as server, ThreadPoolExecutor(_PLAYERS) as pool:
        began = time.monotonic()
        playing = [pool.submit(_play, server.url, table, stop) for table in tables]
        try:
            time.sleep(_SECONDS_WITHOUT)
            while variables and _has_old_rows(database, before):
                time.sleep(1)
        finally:
            stop.set()
        took, seconds = time.monotonic() - began, [each for player in playing for each in player.result()]
    slow = f"p99 {quantiles(seconds, n=100)[-1] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
    print(f"{name}: {took:.0f} s, {len(seconds) / took:.0f} moves a second, {slow}", flush=True)
    if faults := audit(database).faults:
        raise SystemExit(faults[0])
    with database.reading() as connection:
        entries, rounds = (whole_tables.count(connection, table) for table in (schema.ledger, schema.rounds))
    print(f"The audit passes, with {entries:,} ledger rows and {rounds:,} rounds.", flush=True)


def main(database: str | None = None, rows: int = 1_000_000) -> None:
    with nullcontext(database) if database else servers.sqlite() as url:
        tables = [table for table in history.build(url, rows, _DAYS) if table.game == "craps"][:_PLAYERS]
        with closing(Database(url)) as opened:
            _run("Without pruning", url, opened, tables, {})
            _run("While pruning", url, opened, tables, {"CROUPIER_KEEP_DAYS": "1"})


if __name__ == "__main__":
    typer.run(main)
