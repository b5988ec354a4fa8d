"""Standings and statistics at ten times the data, and a large export: python -m benchmarks.records

They run on SQLite, or on two empty PostgreSQL databases: --small URL --large URL.
"""

import time
from collections import Counter
from contextlib import ExitStack, closing
from statistics import median
from typing import Any

import httpx
import typer
from msgspec.structs import replace

from benchmarks import servers
from benchmarks.population import Table, populate
from croupier.rules import statistics
from croupier.rules.game import Round
from croupier.rules.games.poker.game import POKER
from croupier.rules.simulator import Simulator
from croupier.rules.views import timestamp
from croupier.storage import counters, formats, history, results
from croupier.storage.database import Database

DAY = 86_400_000
START = 1_700_000_000_000
SPAN = 30 * DAY
HANDS_AT_ONCE = 10
SAMPLES = 300


def played_hand(table: Table) -> Round[Any]:
    simulator = Simulator(POKER)
    for player in table.players:
        simulator.sit(player.id, 1000)
    simulator.move(table.players[0].id, "deal")
    while hand := simulator.table.state.live_hand:
        simulator.move(hand.entrants[hand.turn].seat.player, "call")
    return simulator.rounds[0]


def fill(url: str, hands: int) -> Table:
    """So many hands at one table, and as many again at one table for every thousand, all in the same 30 days."""
    tables = populate(url, ["poker"] * (1 + hands // 1000))
    samples = {table.id: played_hand(table) for table in tables}
    options, steps = POKER.options_type(), hands // HANDS_AT_ONCE
    with closing(Database(url)) as database, database.writing() as connection:
        for step in range(steps):
            at, places = START + SPAN * step // steps, [tables[0].id, tables[1 + step % (len(tables) - 1)].id]
            rounds, new, counts = [], [], Counter[tuple[int, str, str]]()
            ids = history.reserve_round_ids(connection, 2 * HANDS_AT_ONCE)
            for round_id, table in zip(ids, places * HANDS_AT_ONCE, strict=True):
                hand = replace(samples[table], id=round_id)
                rounds.append((round_id, table, at, None, formats.write_round(hand)))
                for player, win in statistics.wins(hand.results).items():
                    new.append(results.NewResult(table, player, round_id, win))
                    counted = statistics.with_common(POKER.counters(options, hand.record, player), win)
                    counts.update({(player, POKER.name, name): amount for name, amount in counted.items()})
            history.add_rounds(connection, rounds)
            results.add(connection, new, at)
            counters.add(connection, counts)
    return tables[0]


def paths(table: Table) -> dict[str, str]:
    def period(first_day: float, last_day: float) -> str:
        return f"from={timestamp(START + int(first_day * DAY))}&to={timestamp(START + int(last_day * DAY))}"

    standings, player = f"/v1/tables/{table.id}/standings", f"/v1/player/{table.players[0].id}"
    return {
        "standings, all time": standings,
        "standings, 28 days": f"{standings}?{period(0.7, 28.7)}",
        "standings, 6 hours": f"{standings}?{period(15.1, 15.35)}",
        "statistics": f"{player}/stats",
        "a player's 10 rounds": f"{player}/rounds?limit=10",
    }


def milliseconds(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return (time.perf_counter() - began) * 1000


def export(server: servers.Running, client: httpx.Client, table: Table) -> None:
    before = peak = server.megabytes()
    size, began = 0, time.perf_counter()
    with client.stream("GET", f"/v1/tables/{table.id}/export") as answer:
        for chunk in answer.raise_for_status().iter_bytes(1 << 20):
            size, peak = size + len(chunk), max(peak, server.megabytes())
    took = time.perf_counter() - began
    print(f"export of {size / 1e6:4.0f} MB in {took:3.0f} s: the server grew from {before:.0f} to {peak:.0f} MB")


def main(hands: int = 10_000, small: str = "", large: str = "") -> None:
    with ExitStack() as stack:
        sides = []
        for given, size in ((small, hands), (large, 10 * hands)):
            url = given or stack.enter_context(servers.sqlite())
            table = fill(url, size)
            server = stack.enter_context(servers.croupier(url))
            headers = {"Authorization": f"Bearer {table.players[0].token}"}
            client = stack.enter_context(httpx.Client(base_url=server.url, headers=headers, trust_env=False))
            sides.append((server, client, table))
        for name in paths(table):
            # In turns, so that a busy machine slows both alike.
            pairs = [[milliseconds(client, paths(table)[name]) for _, client, table in sides] for _ in range(SAMPLES)]
            few, many = map(median, zip(*pairs, strict=True))
            print(f"{name:24}{few:6.2f} ms small {many:6.2f} ms large  {many / few:5.2f}")
        for side in sides:
            export(*side)


if __name__ == "__main__":
    typer.run(main)
