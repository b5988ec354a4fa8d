"""10,000 tables and a million ledger rows against a tenth of that: python -m benchmarks.growth"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import typer

from benchmarks import servers, wrk
from benchmarks.population import populate

BUSY_TABLES = 50


def works(stack: ExitStack, size: int, seconds: int) -> dict[str, Callable[[], wrk.Rate]]:
    url = stack.enter_context(servers.sqlite())
    tables = populate(url, ["blackjack"] * size, ledger_rows=size * 100)
    busy = tables[:: size // BUSY_TABLES]
    server = stack.enter_context(servers.croupier(url))
    # The first look at a table reads it from disk.
    wrk.reads(server, size // 1000 + 1, "refresh", tables)
    return {
        "lobby": partial(wrk.reads, server, seconds, "/v1/tables"),
        "ledger page": partial(wrk.reads, server, seconds, "ledger?limit=20", tables),
        f"refresh at {BUSY_TABLES} tables": partial(wrk.reads, server, seconds, "refresh", busy),
        "refresh at every table": partial(wrk.reads, server, seconds, "refresh", tables),
        f"moves at {BUSY_TABLES} tables": partial(wrk.moves, server, url, seconds, busy),
        "moves at every table": partial(wrk.moves, server, url, seconds, tables),
    }


def main(seconds: int = 5) -> None:
    with ExitStack() as stack:
        small, large = works(stack, 1000, seconds), works(stack, 10_000, seconds)
        for name in small:
            few, many = (rate.per_second for rate in wrk.median(small[name], large[name]))
            print(f"{name:26}{few:8.0f}/s small {many:8.0f}/s large  {many / few:5.2f}")


if __name__ == "__main__":
    typer.run(main)
