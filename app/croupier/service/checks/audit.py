"""Accounts for every coin, from one snapshot of the database."""

from collections import Counter
from dataclasses import dataclass, field

import msgspec
from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.rules.game import AnyTable
from croupier.service.checks.pools import Pools
from croupier.service.checks.shares import Shares
from croupier.storage import accounts, formats, ledger
from croupier.storage.database import Database
from croupier.storage.migrate import explained, require_current


@dataclass
class Audit:
    entries: int = 0
    issued: int = 0
    """What the house has paid out, less what it has won."""
    in_balances: int = 0
    on_tables: int = 0
    in_pools: int = 0
    """Buy-ins that tournaments have yet to pay out."""
    unread: Counter[str] = field(default_factory=Counter)
    """The coins on the tables of each game that is not installed, for which the ledger's word is taken."""
    faults: list[str] = field(default_factory=list)


def audit(database: Database) -> Audit:
    require_current(database)
    found = Audit()
    with explained(database), database.reading() as connection:
        found.entries, house = ledger.house_total(connection)
        found.issued = -house
        found.faults += [f"ledger entry {entry} does not sum to zero" for entry in ledger.unbalanced(connection)]
        found.faults += [
            f"round {paid} was settled, but is not in the history" for paid in ledger.unrecorded_rounds(connection)
        ]
        _check_players(connection, found, _check_tables(connection, found))
    if found.issued != (held := found.in_balances + found.on_tables + found.in_pools):
        found.faults.append(f"the house has issued {found.issued} coins, but {held} are held")
    return found


def _check_tables(connection: Connection, found: Audit) -> dict[int, list[tuple[str, int]]]:
    """Gives the seats of each player."""
    sums = ledger.sums_by_table(connection)
    if sums.pop(None, 0):
        found.faults.append("the ledger has coins on a table that it does not name")
    seats: dict[int, list[tuple[str, int]]] = {}
    shares, pools = Shares(connection), Pools(connection)
    for row in ledger.all_tables(connection):
        expected = sums.pop(row.id, 0)
        try:
            taken = formats.read_seats(row)
            table = formats.read_table(row).table if row.game in installed_games() else None
        except (msgspec.DecodeError, ValueError, KeyError):
            found.faults.append(f"table {row.id} cannot be read")
            continue
        if table is None:
            found.on_tables += expected
            found.unread[row.game] += expected
        elif table.tournament:
            pools.add_table(installed_games()[table.game], table, table.tournament.id)
            if expected:
                found.faults.append(f"table {table.id} plays for chips, but its ledger entries sum to {expected}")
        else:
            _check_coins(table, expected, found)
            found.faults += shares.faults(installed_games()[table.game], table)
        for seat in taken:
            seats.setdefault(seat.player, []).append((row.game, row.id))
    found.faults += [f"the ledger names table {table_id}, which does not exist" for table_id in sums]
    found.faults += pools.faults()
    found.in_pools = pools.coins
    return seats


def _check_coins(table: AnyTable, expected: int, found: Audit) -> None:
    game = installed_games()[table.game]
    coins = game.coins(table.state)
    found.on_tables += coins
    if coins != expected:
        found.faults.append(f"table {table.id} holds {coins} coins, but its ledger entries sum to {expected}")
    if (coins and not table.involved) or not set(game.stakes(table.state)) <= set(table.involved):
        found.faults.append(f"table {table.id} holds coins that nobody can get back")


def _read_seats(stored: str) -> list[tuple[str, int]] | None:
    try:
        return sorted((game, table) for game, tables in accounts.read_seats(stored).items() for table in tables)
    except msgspec.DecodeError:
        return None


def _check_players(connection: Connection, found: Audit, seats: dict[int, list[tuple[str, int]]]) -> None:
    sums = ledger.sums_by_player(connection)
    for player, balance, stored_seats in ledger.all_balances(connection):
        expected = sums.pop(player, 0)
        found.in_balances += balance
        if balance != expected or balance < 0:
            found.faults.append(f"player {player} has {balance} coins, but their ledger entries sum to {expected}")
        if _read_seats(stored_seats) != sorted(seats.get(player, [])):
            found.faults.append(f"player {player} and the tables disagree about where they sit")
    found.faults += [f"the ledger names player {player}, who does not exist" for player in sums]
