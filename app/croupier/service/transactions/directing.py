"""A tournament in a unit of work, which holds its row, all its tables and its entrants."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from croupier.rules.game import AnyTable
from croupier.rules.tournaments.director import Director
from croupier.rules.tournaments.state import Tournament
from croupier.service.errors import unknown
from croupier.service.transactions.access import Caller, authorize_tournament
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import tournaments


def catching_up(tournament_id: int, if_locked: Literal["wait", "fail"] = "fail") -> Command[Tournament]:
    run = partial(_catch_up, tournament_id=tournament_id)
    return Command(run, if_locked=if_locked, tournaments=(tournament_id,), remaining_only=True)


def director(work: UnitOfWork, tournament_id: int, caller: Caller) -> Director:
    """For the tournament as it stands now: its clocks and its tables' reports come first."""
    if tournament_id not in work.tournaments:
        raise unknown("tournament", tournament_id)
    authorize_tournament(work.tournaments[tournament_id], caller)
    _catch_up(work, tournament_id)
    return _director(work, tournament_id)


def tables_of(work: UnitOfWork, tournament: Tournament) -> list[AnyTable]:
    return [work.tables[table_id].table for table_id in tournament.state.tables]


def post(work: UnitOfWork, director: Director) -> None:
    """Keeps all that the director did, so a player leaves one table and reaches the next in the same commit."""
    tournament, before = director.tournament, work.tournaments.get(director.tournament.id)
    for engine in director.engines:
        stored = work.tables.get(engine.table.id)
        if stored is None or stored.table is not engine.table:
            work.post(engine)
    for transfer in director.transfers:
        work.enter(transfer, None, tournament.id)
    if before is not None and tournament.state == before.state:
        return
    work.tournaments[tournament.id] = tournament
    work.changed_tournaments.add(tournament.id)
    now_in = set(tournament.remaining)
    changed = {tournament.host} if before is None else now_in.symmetric_difference(before.remaining)
    # Written at once, since a later command of this batch may ask who is in what.
    tournaments.mark_entries(work.connection, [(player, tournament.id, player in now_in) for player in sorted(changed)])


def _director(work: UnitOfWork, tournament_id: int) -> Director:
    tournament = work.tournaments[tournament_id]
    return Director(tournament, [_with_new_names(work, table) for table in tables_of(work, tournament)], work)


def _with_new_names(work: UnitOfWork, table: AnyTable) -> AnyTable:
    """While a rename is under way, a player who is moved must not carry the old name to a table that it has passed."""
    if all(seat.username == work.username(seat.player) for seat in table.seats):
        return table
    seats = tuple(replace(seat, username=work.username(seat.player)) for seat in table.seats)
    return replace(table, seats=seats, version=table.version + 1)


def _catch_up(work: UnitOfWork, tournament_id: int) -> Tournament:
    caught_up = _director(work, tournament_id)
    if caught_up.tournament.state.status == "Open":
        # Every start comes after this, so whoever was shut out before it gets the buy-in back, whatever was killed.
        for player in caught_up.tournament.remaining:
            if work.accounts[player].banned or work.accounts[player].erased:
                caught_up.withdraw(player)
    caught_up.catch_up()
    post(work, caught_up)
    return caught_up.tournament
