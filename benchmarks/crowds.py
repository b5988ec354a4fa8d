"""Crowds that wait for changes, and crowds that poll during logins: python -m benchmarks.crowds"""

import asyncio
import json
import random
import resource
import statistics
import time

import typer

from benchmarks import servers
from benchmarks.connection import connect, version_of
from benchmarks.population import PASSWORD, Player, Table, populate
from benchmarks.servers import Running

TABLES = 400
MOVES_PER_SECOND = 200
POLLERS = 1000
LOGINS = 20


def p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[98] * 1000


async def waiting(server: Running, tables: list[Table], seconds: int, *, streams: bool) -> str:
    """Times each delivery from when its move was sent."""
    sent: dict[int, float] = {}
    delays: list[float] = []
    connected = asyncio.Semaphore(0)

    async def watch(table: Table, player: Player) -> None:
        async with connect(server) as connection:
            if streams:
                connection.send(table.path(player, "stream"), player)
            view = (
                await connection.next_event()
                if streams
                else (await connection.ask(table.path(player, "refresh"), player))[1]
            )
            connected.release()
            while True:
                seen = version_of(view)
                poll = table.path(player, f"refresh?since={seen}&wait=30")
                view = await connection.next_event() if streams else (await connection.ask(poll, player))[1]
                if version_of(view) > seen:
                    delays.append(time.perf_counter() - sent[table.id])

    async def play(table: Table) -> None:
        interval = len(tables) / MOVES_PER_SECOND
        async with connect(server) as connection:
            await asyncio.sleep(random.uniform(0, interval))
            for _ in range(int(seconds / interval)):
                player, sent[table.id] = random.choice(table.players), time.perf_counter()
                status, body = await connection.ask(table.path(player, "bet/1?on=field"), player)
                assert status == 200, body
                await asyncio.sleep(sent[table.id] + interval - time.perf_counter())

    async with asyncio.TaskGroup() as group:
        watchers = [group.create_task(watch(table, player)) for table in tables for player in table.players]
        for _ in watchers:
            await connected.acquire()
        await asyncio.sleep(1)
        await asyncio.gather(*map(play, tables))
        megabytes = server.megabytes()
        for watcher in watchers:
            watcher.cancel()
    return f"{len(watchers)} clients, {len(delays)} deliveries, p99 {p99(delays):.1f} ms, {megabytes:.0f} MB resident"


async def polling(server: Running, tables: list[Table], seconds: int) -> str:
    """The 99th percentile is of the polls that ran while logins did."""
    seats = [(table, player) for table in tables for player in table.players][:POLLERS]
    polls: list[tuple[float, float]] = []
    statuses: list[int] = []
    storms: list[tuple[float, float]] = []

    async def poll(table: Table, player: Player) -> None:
        await asyncio.sleep(random.random())
        async with connect(server) as connection:
            for _ in range(seconds):
                started = time.perf_counter()
                statuses.append((await connection.ask(table.path(player, "refresh"), player))[0])
                polls.append((started, time.perf_counter()))
                await asyncio.sleep(started + 1 - time.perf_counter())

    async def log_in(player: Player) -> None:
        async with connect(server) as connection:
            body = json.dumps({"Username": player.username, "Password": PASSWORD})
            statuses.append((await connection.ask("/v1/login", body=body))[0])

    async def storm() -> None:
        for _ in range(3):
            await asyncio.sleep(seconds / 5)
            started = time.perf_counter()
            await asyncio.gather(*(log_in(player) for _, player in random.sample(seats, LOGINS)))
            storms.append((started, time.perf_counter()))

    await asyncio.gather(storm(), *(poll(*seat) for seat in seats))
    during = [end - start for start, end in polls if any(start < stop and end > begin for begin, stop in storms)]
    errors = sum(status != 200 for status in statuses)
    return f"{len(seats)} clients, {errors} errors, p99 {p99(during):.1f} ms over {len(during)} polls during logins"


def main(seconds: int = 20) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with servers.sqlite() as url:
        tables = populate(url, ["craps"] * TABLES)
        with servers.croupier(url, rate_limits=True) as server:
            print("waiting polls:", asyncio.run(waiting(server, tables, seconds, streams=False)))
            print("streams:      ", asyncio.run(waiting(server, tables, seconds, streams=True)))
            print("polling:      ", asyncio.run(polling(server, tables, seconds)))


if __name__ == "__main__":
    typer.run(main)
