"""`refresh` and moves against a bare FastAPI route: python -m benchmarks.rates [--database EMPTY_POSTGRES_URL]"""

from contextlib import nullcontext
from functools import partial

import typer

from benchmarks import servers, wrk
from benchmarks.population import populate
from croupier.registry import installed_games

TABLES_PER_GAME = 48


def main(database: str = "", seconds: int = 5) -> None:
    with nullcontext(database) if database else servers.sqlite() as url:
        everyone = populate(url, [game for game in installed_games() for _ in range(TABLES_PER_GAME)])
        with servers.bare() as bare, servers.croupier(url) as server:
            works = {"bare route": partial(wrk.reads, bare, seconds, "/healthz")}
            for game in installed_games():
                tables = [table for table in everyone if table.game == game]
                works[f"{game} moves"] = partial(wrk.moves, server, url, seconds, tables)
                works[f"{game} refresh"] = partial(wrk.reads, server, seconds, "refresh", tables)
            rates = wrk.median(*works.values())
        for name, rate in zip(works, rates, strict=True):
            share = rate.per_second / rates[0].per_second
            print(f"{name:20}{rate.per_second:8.0f}/s  {share:5.2f} of bare  p99 {rate.p99_millis:5.1f} ms")


if __name__ == "__main__":
    typer.run(main)
