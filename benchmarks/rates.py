"""`refresh` and moves against a bare FastAPI route: python -m benchmarks.rates [--database EMPTY_POSTGRES_URL]

With `--against COMMIT`, that commit takes turns with this one on SQLite, and each rate is also a share of its rate.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from statistics import median_low

import typer

from benchmarks import commits, servers, wrk
from benchmarks.population import GAMES, Table, populate

TABLES = [game for game in GAMES for _ in range(48)]


def works(server: servers.Running, url: str, everyone: list[Table], seconds: int) -> dict[str, Callable[[], wrk.Rate]]:
    found: dict[str, Callable[[], wrk.Rate]] = {}
    for game in GAMES:
        tables = [table for table in everyone if table.game == game]
        found[f"{game} moves"] = partial(wrk.moves, server, url, seconds, tables)
        found[f"{game} refresh"] = partial(wrk.reads, server, seconds, "refresh", tables)
    return found


def main(database: str = "", against: str = "", seconds: int = 5, runs: int = 3) -> None:
    if database and against:
        raise typer.BadParameter("--against compares on SQLite, so it refuses --database")
    with ExitStack() as stack:
        url = database or stack.enter_context(servers.sqlite())
        tables = populate(url, TABLES)
        sides = [works(stack.enter_context(servers.croupier(url)), url, tables, seconds)]
        if against:
            other, url = stack.enter_context(commits.checked_out(against)), stack.enter_context(servers.sqlite())
            tables = other.populate(url, TABLES)
            sides.append(works(stack.enter_context(other.serve(url)), url, tables, seconds))
        bare_route = partial(wrk.reads, stack.enter_context(servers.bare()), seconds, "/healthz")
        bare, *rates = wrk.take_turns(bare_route, *(side[name] for name in sides[0] for side in sides), runs=runs)
    print(f"{'bare route':20}{median_low(bare).per_second:8.0f}/s")
    for place, name in enumerate(sides[0]):
        ours, *theirs = rates[place * len(sides) : (place + 1) * len(sides)]
        rate, p99 = median_low(ours)
        line = f"{name:20}{rate:8.0f}/s  {wrk.share(ours, bare):5.2f} of bare  p99 {p99:5.1f} ms"
        print(line, *(f" {wrk.share(ours, each):5.2f} of {against}" for each in theirs))


if __name__ == "__main__":
    typer.run(main)
