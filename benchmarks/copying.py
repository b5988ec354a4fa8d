"""Copies a large casino to PostgreSQL and back: python -m benchmarks.copying EMPTY_POSTGRES_URL [--rows N]"""

import subprocess
import sys
import time
from contextlib import closing, suppress

import httpx
import psutil
import typer

from benchmarks import history, servers
from benchmarks.population import Table
from croupier.storage import schema, whole_tables
from croupier.storage.database import Database

_DAYS = 365
_MOVES = {"blackjack": "stand", "craps": "bet/10?on=field", "poker": "call"}


def _copy(name: str, source: str, target: str) -> None:
    """Runs the command itself, so the time includes its start and its audit."""
    began, peak = time.monotonic(), 0
    with subprocess.Popen([sys.executable, "-m", "croupier", "copy", "--database", source, "--to", target]) as process:
        watched = psutil.Process(process.pid)
        # Sampled, because the system's own peak for a child includes the memory of the parent that forked it.
        while process.poll() is None:
            time.sleep(0.02)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, watched.memory_info().rss)
    if process.returncode:
        raise SystemExit(f"{name} failed")
    print(f"{name}: {time.monotonic() - began:.1f} s, and {peak / 1e6:.0f} MB of memory at most", flush=True)


def _play_on(url: str, tables: list[Table]) -> None:
    """Makes a move in a round that was in play, in each game, with the tokens from before the copy."""
    with servers.croupier(url) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        for table in {table.game: table for table in tables}.values():
            move = _MOVES[table.game]
            answers = (
                http.get(table.path(player, move), headers={"Authorization": f"Bearer {player.token}"})
                for player in table.players
            )
            if not any(answer.is_success for answer in answers):
                raise SystemExit(f"nobody can move at the {table.game} table")
    print("Play goes on in every game.")


def main(postgres: str, rows: int = 1_000_000) -> None:
    with servers.sqlite() as first, servers.sqlite() as last:
        began = time.monotonic()
        tables = history.build(first, rows, _DAYS)
        with closing(Database(first)) as database, database.reading() as connection:
            entries, rounds = (whole_tables.count(connection, table) for table in (schema.ledger, schema.rounds))
            size = database.file.stat().st_size if database.file else 0
        built = f"{entries:,} ledger rows and {rounds:,} rounds, {size / 1e6:.0f} MB"
        print(f"Built {built}, in {time.monotonic() - began:.0f} s", flush=True)
        _copy("SQLite to PostgreSQL", first, postgres)
        _copy("PostgreSQL to SQLite", postgres, last)
        _play_on(last, tables)


if __name__ == "__main__":
    typer.run(main)
