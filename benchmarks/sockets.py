"""Crowds of sockets that follow tables: python -m benchmarks.sockets"""

import asyncio
import gc
import random
import resource
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack

import typer

from benchmarks import servers
from benchmarks.connection import Socket, open_socket, version_of
from benchmarks.crowds import p99
from benchmarks.population import Player, Table, populate
from benchmarks.servers import Running

TABLES = 1000
FOLLOWERS = 2000
MOVES_AT_ONE_TABLE = 5

Follower = tuple[Table, Player]


async def follow(server: Running, followers: Sequence[Follower], rate: int, seconds: int) -> str:
    """Times each push from when its move was sent, on the socket of a player at that table."""
    sent: dict[tuple[int, int], float] = {}
    versions: dict[int, int] = {}
    movers: dict[int, tuple[Table, Player, Socket]] = {}
    delays: list[float] = []

    async def listen(table: int, socket: Socket) -> None:
        seen = versions[table]
        while True:
            message = await socket.receive()
            if message.startswith(b'{"Table"'):
                # One push may bring several moves.
                now, version = time.perf_counter(), version_of(message)
                delays.extend(now - sent[table, each] for each in range(seen + 1, version + 1))
                seen = version
            elif b'"Status":200' not in message:
                raise RuntimeError(message)

    async def play(table: Table, player: Player, socket: Socket) -> None:
        interval = len(movers) / rate
        start = time.perf_counter() + random.uniform(0, interval)
        for number in range(round(seconds / interval)):
            await asyncio.sleep(start + number * interval - time.perf_counter())
            sent[table.id, versions[table.id] + number + 1] = time.perf_counter()
            socket.send(Id=number, Path=table.path(player, "bet/1?on=field"))

    async with AsyncExitStack() as sockets, asyncio.TaskGroup() as group:
        listeners = []
        for table, player in followers:
            socket = await sockets.enter_async_context(open_socket(server, player))
            socket.send(Id=0, Follow=table.id)
            versions[table.id] = version_of(await socket.receive())
            movers.setdefault(table.id, (table, player, socket))
            listeners.append(group.create_task(listen(table.id, socket)))
        await asyncio.sleep(1)
        await asyncio.gather(*(play(*mover) for mover in movers.values()))
        await asyncio.sleep(1)
        megabytes = server.megabytes()
        for listener in listeners:
            listener.cancel()
    expected = len(sent) * len(followers) // len(movers)
    return f"{len(delays)} of {expected} deliveries, p99 {p99(delays):.1f} ms, {megabytes:.0f} MB resident"


def measure(rate: int, seconds: int, *, at_one_table: bool) -> None:
    """In a new database, since the clock would roll the dice for an earlier run's bets."""
    with servers.sqlite() as url:
        tables = populate(url, ["craps"] * TABLES)
        followers = [(table, player) for table in tables for player in table.players]
        if at_one_table:
            followers = [(tables[0], player) for _, player in followers[:FOLLOWERS]]
        with servers.croupier(url, rate_limits=True) as server:
            result = asyncio.run(follow(server, followers, rate, seconds))
    print(f"{len(followers)} sockets at {'one table' if at_one_table else 'all tables'}, {rate} moves/s: {result}")


def main(seconds: int = 20, moves: int = 500) -> None:
    """`moves` is how many are made each second among the many tables."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    # This process's own pauses would be counted as the server's.
    gc.disable()
    measure(moves, seconds, at_one_table=False)
    measure(MOVES_AT_ONE_TABLE, seconds, at_one_table=True)


if __name__ == "__main__":
    typer.run(main)
