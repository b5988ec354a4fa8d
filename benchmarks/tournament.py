"""House bots play a tournament to its end beside a cash game: python -m benchmarks.tournament

It takes `--database` with an empty PostgreSQL database. With `--bot-seconds 0.001` the bots play as fast as they can.
"""

import time
from contextlib import ExitStack, closing
from statistics import median, quantiles
from typing import Any

import httpx
import typer
from sqlalchemy import func, select

from benchmarks import servers
from benchmarks.population import Player, Table, populate
from croupier.service.checks.audit import audit
from croupier.storage import schema
from croupier.storage.database import Database

_SECONDS_BETWEEN_MOVES = 0.02
_MOVES_BETWEEN_LOOKS = 50


class CashGame:
    """Five people who check and call, and whose first is also the tournament's host."""

    def __init__(self, http: httpx.Client, table: Table) -> None:
        self._http, self._table = http, table
        self._to_act: int | None = None
        self.millis: list[float] = []

    def ask(self, action: str, player: Player | None = None) -> Any:
        player = player or self._table.players[0]
        answer = self._http.get(self._table.path(player, action), headers={"Authorization": f"Bearer {player.token}"})
        return answer.raise_for_status().json()["data"]

    def move(self) -> None:
        mover = next((player for player in self._table.players if player.id == self._to_act), None)
        began = time.monotonic()
        self._to_act = self.ask("call" if mover else "deal", mover)["ToAct"]
        self.millis.append((time.monotonic() - began) * 1000)


def _report(name: str, millis: list[float]) -> None:
    p99 = quantiles(millis, n=100, method="inclusive")[-1]
    print(f"{name}: {len(millis)} cash moves; median {median(millis):.0f} ms, p99 {p99:.0f}, slowest {max(millis):.0f}")


def main(database: str = "", bots: int = 1000, level_seconds: int = 8, bot_seconds: float = 0.4) -> None:
    with ExitStack() as stack:
        url = database or stack.enter_context(servers.sqlite())
        (table,) = populate(url, ["poker"])
        server = stack.enter_context(servers.croupier(url, variables={"CROUPIER_BOT_SECONDS": str(bot_seconds)}))
        http = stack.enter_context(httpx.Client(base_url=server.url, timeout=60, trust_env=False))
        cash = CashGame(http, table)
        options = f"entrants={bots}&levelSeconds={level_seconds}&autoDealSeconds=1"
        shown = cash.ask(f"createTournament/Thousand?{options}")["tournament"]
        for _ in range(bots):
            began = time.monotonic()
            shown = cash.ask(f"addBot?tournament={shown['Id']}")["tournament"]
        print(f"the entry that started it took {(time.monotonic() - began) * 1000:.0f} ms")
        crowded = 0
        while shown["Status"] == "Running":
            for _ in range(_MOVES_BETWEEN_LOOKS):
                cash.move()
                time.sleep(_SECONDS_BETWEEN_MOVES)
            crowded = len(cash.millis) if shown["Remaining"] > bots // 2 else crowded
            shown = http.get(f"/v1/tournaments/{shown['Id']}").raise_for_status().json()["data"]["tournament"]
        seconds = time.monotonic() - began
        opened = stack.enter_context(closing(Database(url)))
        with opened.reading() as connection:
            hands = connection.scalar(select(func.count()).where(schema.rounds.c.table_id != table.id))
        print(f"{shown['Status']} after {seconds:.0f} s, {hands} hands and {shown['Level']} levels")
        print(f"{server.megabytes():.0f} MB resident; the audit's faults: {audit(opened).faults}")
        _report("throughout", cash.millis)
        _report("while over half the field was in", cash.millis[:crowded])


if __name__ == "__main__":
    typer.run(main)
