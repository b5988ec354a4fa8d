"""Resident memory under mixed load, with clients connecting and dropping: python -m benchmarks.soak"""

import asyncio
import json
import random
import secrets
from collections import Counter

import typer

from benchmarks import servers
from benchmarks.connection import Connection, connect, version_of
from benchmarks.population import GAMES, Player, Table, populate
from benchmarks.servers import Running

TABLES_PER_GAME = 20


async def move(connection: Connection, table: Table, player: Player, view: bytes) -> int:
    """A random move from those on offer, with a key and a seed, as the bundled clients send it."""
    actions = [each for each in json.loads(view)["data"]["You"]["Actions"] if each["Action"] not in ("allIn", "sitOut")]
    if not actions:
        return 200
    kind = random.choice(sorted({each["Action"] for each in actions}))
    action = random.choice([each for each in actions if each["Action"] == kind])
    argument = action.get("BetId") or (action["Min"] if kind in ("bet", "raise", "topUp") else None)
    route = f"{kind}/{argument or ''}?seed={secrets.token_hex(8)}"
    route += f"&on={action['On']}" if "On" in action else ""
    route += f"&number={action['Numbers'][0]}" if action.get("Numbers") else ""
    return (await connection.ask(table.path(player, route), player, key=secrets.token_hex(16)))[0]


async def visit(server: Running, table: Table, player: Player, statuses: Counter[int]) -> None:
    """Plays and looks around, then vanishes in the middle of a stream or a wait."""
    async with connect(server) as connection:
        for _ in range(5):
            _, view = await connection.ask(table.path(player, "refresh"), player)
            statuses[await move(connection, table, player, view)] += 1
            await asyncio.sleep(random.uniform(0, 0.6))
        page = random.choice(("/v1/tables", f"/v1/tables/{table.id}/rounds?limit=3", f"/v1/player/{player.id}/ledger"))
        statuses[(await connection.ask(page, player))[0]] += 1
        wait = f"refresh?since={version_of(view) + 20}&wait=30"
        connection.send(table.path(player, random.choice(("stream", wait))), player)
        await asyncio.sleep(random.uniform(0, 1))


async def soak(server: Running, tables: list[Table], minutes: int) -> None:
    statuses: Counter[int] = Counter()

    async def keep_visiting(table: Table, player: Player) -> None:
        while True:
            await visit(server, table, player, statuses)

    async with asyncio.TaskGroup() as group:
        clients = [group.create_task(keep_visiting(table, player)) for table in tables for player in table.players]
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            print(f"minute {minute:2}: {server.megabytes():6.1f} MB resident; statuses {dict(statuses)}", flush=True)
        for client in clients:
            client.cancel()


def main(minutes: int = 10) -> None:
    with servers.sqlite() as url:
        tables = populate(url, [game for game in GAMES for _ in range(TABLES_PER_GAME)])
        with servers.croupier(url, rate_limits=True) as server:
            asyncio.run(soak(server, tables, minutes))


if __name__ == "__main__":
    typer.run(main)
