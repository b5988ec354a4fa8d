"""A tournament in a unit of work, which holds its row, all its tables and all its entrants."""

from croupier.rules.game import AnyTable
from croupier.rules.tournaments.director import Director
from croupier.rules.tournaments.state import Tournament
from croupier.service.errors import unknown
from croupier.service.transactions.access import Caller, authorize_tournament
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import tournaments


def catching_up(tournament_id: int) -> Command[None]:
    return Command(lambda work: _catch_up(work, tournament_id), tournaments=(tournament_id,), if_locked="fail")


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
    return Director(tournament, tables_of(work, tournament), work)


def _catch_up(work: UnitOfWork, tournament_id: int) -> None:
    caught_up = _director(work, tournament_id)
    caught_up.catch_up()
    post(work, caught_up)
