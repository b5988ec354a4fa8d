"""`refresh` and moves against a bare FastAPI route: python -m benchmarks.rates [--database EMPTY_POSTGRES_URL]

With `--against COMMIT`, that commit takes turns with this one on SQLite, and each rate is also a share of its rate.
`--game` picks the loads. Poker is hold'em, and its other variants are also given as a share of it:

    python -m benchmarks.rates --game poker --game omaha --against COMMIT
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import median_low
from typing import Annotated

import typer

from benchmarks import commits, servers, wrk
from benchmarks.population import GAMES, VARIANTS, Table, populate

TABLES_EACH = 48
LOADS = (*GAMES, *VARIANTS)

Works = dict[tuple[str, str, str], Callable[[], wrk.Rate]]
"""By load, request and commit. This commit has no name."""


def tables_for(loads: Sequence[str]) -> list[str]:
    return [load for load in loads for _ in range(TABLES_EACH)]


def works(
    server: servers.Running, url: str, loads: Sequence[str], everyone: list[Table], seconds: int, commit: str = ""
) -> Works:
    found: Works = {}
    for place, load in enumerate(loads):
        tables = everyone[place * TABLES_EACH : (place + 1) * TABLES_EACH]
        found[load, "moves", commit] = partial(wrk.moves, server, url, seconds, tables)
        found[load, "refresh", commit] = partial(wrk.reads, server, seconds, "refresh", tables)
    return found


def main(
    database: str = "",
    against: str = "",
    seconds: int = 5,
    runs: int = 3,
    game: Annotated[list[str] | None, typer.Option(help=f"Any of {', '.join(LOADS)}; by default the games.")] = None,
) -> None:
    if database and against:
        raise typer.BadParameter("--against compares on SQLite, so it refuses --database")
    if unknown := set(game or ()) - set(LOADS):
        raise typer.BadParameter(f"{min(unknown)} is none of {', '.join(LOADS)}")
    loads = [load for load in LOADS if load in (game or GAMES)]
    with ExitStack() as stack:
        url = database or stack.enter_context(servers.sqlite())
        tables = populate(url, tables_for(loads))
        found = works(stack.enter_context(servers.croupier(url)), url, loads, tables, seconds)
        if against:
            # That commit may not have the variants.
            games = [load for load in loads if load in GAMES]
            other, url = stack.enter_context(commits.checked_out(against)), stack.enter_context(servers.sqlite())
            tables = other.populate(url, tables_for(games))
            found |= works(stack.enter_context(other.serve(url)), url, games, tables, seconds, against)
        bare_route = partial(wrk.reads, stack.enter_context(servers.bare()), seconds, "/healthz")
        # Those that are compared run next to each other.
        order = sorted(found, key=lambda key: (key[1], LOADS.index(key[0]), not key[2]))
        bare, *measured = wrk.take_turns(bare_route, *(found[key] for key in order), runs=runs)
    rates = dict(zip(order, measured, strict=True))
    print(f"{'bare route':20}{median_low(bare).per_second:8.0f}/s")
    for load, request in product(loads, ("moves", "refresh")):
        ours = rates[load, request, ""]
        rate, p99 = median_low(ours)
        line = f"{f'{load} {request}':20}{rate:8.0f}/s  {wrk.share(ours, bare):5.2f} of bare  p99 {p99:5.1f} ms"
        name, key = ("hold'em", ("poker", request, "")) if load in VARIANTS else (against, (load, request, against))
        print(line, *([f" {wrk.share(ours, rates[key]):5.2f} of {name}"] if name and key in rates else []))


if __name__ == "__main__":
    typer.run(main)
