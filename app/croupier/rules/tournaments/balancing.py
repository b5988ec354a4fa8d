"""Breaks and balances a tournament's tables. A player is only ever moved from a table that is between hands."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier.rules.fairness import Stream, shuffled
from croupier.rules.table import Seat
from croupier.rules.tournaments.tables import TournamentTable


def tables_needed(players: int, seats: int) -> int:
    return -(-players // seats)


def spare_tables(tables: Sequence[TournamentTable]) -> int:
    return len(tables) - tables_needed(sum(map(len, tables)), tables[0].table.options.seats)


def balance(tables: Sequence[TournamentTable], rng: Stream) -> list[TournamentTable]:
    """Gives the tables that are left."""
    # All are chosen first, so that nobody is moved to a table that is itself about to break.
    broken = sorted([table for table in reversed(tables) if table.is_between_hands], key=len)[: spare_tables(tables)]
    left = [table for table in tables if table not in broken]
    for table in broken:
        _break(table, left, rng)
    while idle := [table for table in left if table.is_between_hands]:
        largest, smallest = max(idle, key=len), min(left, key=len)
        if len(largest) - len(smallest) < 2:
            break
        # The next big blind moves, to the seat that the big blind will reach first.
        seat = min(largest.table.seats, key=lambda each: largest.steps_to_big_blind(each.number))
        _move(seat, largest, smallest, min(smallest.seats_for_arrivals, key=smallest.steps_to_big_blind))
    return left


def _break(broken: TournamentTable, others: list[TournamentTable], rng: Stream) -> None:
    for seat in shuffled(broken.table.seats, rng):
        smallest = min(others, key=len)
        free = smallest.seats_for_arrivals
        _move(seat, broken, smallest, free[rng.below(len(free))])
    broken.close()


def _move(seat: Seat, old: TournamentTable, new: TournamentTable, number: int) -> None:
    stack = old.table.state.stack_of(seat.player)
    old.send_off(seat.player, "Moved", "TableChanged", TableId=new.table.id)
    new.sit(replace(seat, number=number), stack)
