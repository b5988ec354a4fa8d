"""Builds a casino with a long past: rounds that were really played, dated over a span of days, and rounds in play."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import cycle

from sqlalchemy import update

from benchmarks.population import Table, populate
from croupier.rules.engine import TableEngine
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal
from croupier.service.services import Services
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.settings import Settings
from croupier.storage import ledger, schema
from croupier.storage.database import Database

_DAY = 24 * 60 * 60 * 1000
# Hold'em adds no ledger row for a hand, so it has the fewest tables.
_GAMES = ("blackjack", "craps", "blackjack", "craps", "poker") * 8
_OPENING = {"blackjack": Move("bet", 10), "craps": Move("bet", 10, on="field"), "poker": Move("deal")}
_PLAYING = {
    "blackjack": [Move("stand")],
    "craps": [Move("bet", 10, on="pass"), Move("roll")],
    "poker": [Move("check"), Move("call")],
}


def build(url: str, ledger_rows: int, days: float) -> list[Table]:
    """Fills an empty database with at least `ledger_rows`, spread evenly over the last `days`. It passes the audit."""
    tables = populate(url, _GAMES)
    with closing(Database(url)) as database:
        asyncio.run(_play(Services(Settings(database=url, rate_limits=False), database), tables, ledger_rows, days))
    return tables


async def _play(services: Services, tables: list[Table], ledger_rows: int, days: float) -> None:
    span = round(days * _DAY)
    ids = [table.id for table in tables]

    def backdate(work: UnitOfWork) -> int:
        work.connection.execute(update(schema.players).values(created_at=schema.players.c.created_at - span))
        work.connection.execute(update(schema.ledger).values(at=schema.ledger.c.at - span))
        return ledger.house_total(work.connection)[0]

    async with services.running():
        done = await services.writer.submit(Command(backdate))
        while done < ledger_rows:
            ago = span - span * done // ledger_rows
            done += await services.writer.submit(Command(partial(_play_rounds, tables, ago), tables=ids))
        await services.writer.submit(Command(partial(_leave_in_play, tables), tables=ids))


def _play_rounds(tables: list[Table], ago: int, work: UnitOfWork) -> int:
    """One at each table. Gives the number of ledger rows."""
    entries, now, events = 0, work.time_of_day, len(work.events)
    work.time_of_day -= ago
    for table in tables:
        engine = _start_round(work, table)
        for player, move in _turns(table):
            if engine.rounds:
                break
            with suppress(Refusal):
                engine.move(player, move)
        work.post(engine)
        entries += sum(bool(each.to_player or each.from_house) for each in engine.transfers)
    work.time_of_day = now
    # A server would have pruned them long ago.
    del work.events[events:]
    return entries


def _turns(table: Table) -> Iterator[tuple[int, Move]]:
    return cycle((player.id, move) for player in table.players for move in _PLAYING[table.game])


def _start_round(work: UnitOfWork, table: Table) -> TableEngine:
    engine = work.engine(work.tables[table.id].table)
    for player in table.players:
        with suppress(Refusal):
            engine.move(player.id, _OPENING[table.game])
    return engine


def _leave_in_play(tables: list[Table], work: UnitOfWork) -> None:
    for table in tables:
        work.post(_start_round(work, table))
