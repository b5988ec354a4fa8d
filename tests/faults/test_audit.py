"""`croupier audit` fails on a database that has been altered behind the server's back."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from croupier.cli import cli
from tests.conftest import DATABASES
from tests.faults.tools import NO_CLOCKS, connect, is_sqlite, sql
from tests.kit import InProcess, croupier

STAKES = {"blackjack": 123, "craps": 234, "poker": 345}
BET = "id = (SELECT min(id) FROM ledger WHERE reason = 'Bet')"
ALTERATIONS = {
    "balance": ("UPDATE players SET balance = balance + 1 WHERE id = 1", "player 1 has"),
    "coins moved between balances": (
        "UPDATE players SET balance = balance + 3 - 2 * id WHERE id <= 2",
        "player 2 has",
    ),
    **{
        f"{leg} leg": (f"UPDATE ledger SET {leg}_amount = {leg}_amount + 1 WHERE {BET}", "does not sum to zero")
        for leg in ("player", "table", "house")
    },
    "entry that still sums to zero": (
        f"UPDATE ledger SET player_amount = player_amount + 1, house_amount = house_amount - 1 WHERE {BET}",
        "player 1 has",
    ),
    "entry given to another player": (f"UPDATE ledger SET player_id = 2 WHERE {BET}", "player 2 has"),
    "entry given to another table": (f"UPDATE ledger SET table_id = 2 WHERE {BET}", "table 2 holds"),
    "deleted bet": (f"DELETE FROM ledger WHERE {BET}", "table 1 holds"),
    "deleted loss": ("DELETE FROM ledger WHERE reason = 'Loss'", "table 4 holds"),
    "deleted welcome": ("DELETE FROM ledger WHERE id = 1", "player 1 has"),
    "deleted player": ("DELETE FROM players WHERE id = 1", "player 1, who does not exist"),
    "deleted table": ("DELETE FROM tables WHERE id = 2", "table 2, which does not exist"),
    "deleted round": ("DELETE FROM rounds", "is not in the history"),
    "unreadable table": ("UPDATE tables SET state = '[1,' WHERE id = 3", "table 3 cannot be read"),
    "unreadable options": ("UPDATE tables SET options = '[]' WHERE id = 3", "table 3 cannot be read"),
    "forgotten seat": ("UPDATE players SET seats = '{}' WHERE id = 1", "disagree about where they sit"),
    "unreadable seats": ("UPDATE players SET seats = '[1,' WHERE id = 1", "disagree about where they sit"),
}


@pytest.fixture(scope="module", params=DATABASES)
def played(request, tmp_path_factory):
    """Tables 1 to 3 each hold a stake of one game; at table 4 a roll has lost a bet."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with InProcess(tmp_path_factory.mktemp("audit"), url, sandbox=True) as server:
        cards, dice = (server.table(game, players=2, **NO_CLOCKS[game]) for game in ("blackjack", "craps"))
        cards.players[0].do(f"bet/{STAKES['blackjack']}")
        dice.players[0].do(f"bet/{STAKES['craps']}")
        ann = server.player()
        ann.join(ann.create("poker"), buyIn=STAKES["poker"])
        ann.join(ann.create("craps"))
        ann.table.dice((1, 1))
        ann.do("bet/5")
        ann.do("roll")
    return server.database


@pytest.fixture
def copy(request, played, tmp_path):
    if is_sqlite(played):
        return f"sqlite:///{shutil.copy(played.removeprefix('sqlite:///'), tmp_path)}"
    return request.getfixturevalue("postgres").new_database(template=played.rpartition("/")[2])


def alter(url, statement):
    with connect(url) as connection:
        if not is_sqlite(url):
            # As in SQLite by default: no foreign key is in the way.
            connection.execute("SET session_replication_role = replica")
        assert connection.execute(statement).rowcount


def faults(url):
    result = CliRunner().invoke(cli, ["audit", "--database", url], catch_exceptions=False)
    assert result.exit_code == 1
    assert "the audit failed" in result.stderr
    return result.stdout


def test_the_command_passes_until_one_coin_is_added(copy):
    passed = croupier("audit", "--database", copy)
    on_tables = sum(STAKES.values())
    assert passed.returncode == 0
    assert f"{5000 - on_tables - 5} in balances and {on_tables} on tables" in passed.stdout
    alter(copy, ALTERATIONS["balance"][0])
    failed = croupier("audit", "--database", copy)
    assert failed.returncode == 1
    assert "player 1 has 878 coins, but their ledger entries sum to 877" in failed.stdout


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_an_altered_row_is_named(copy, alteration):
    statement, fault = ALTERATIONS[alteration]
    alter(copy, statement)
    assert fault in faults(copy)


@pytest.mark.parametrize(("table", "game"), list(enumerate(STAKES, 1)))
def test_an_altered_stake_is_named(copy, table, game):
    def raised(value):
        return list(map(raised, value)) if isinstance(value, list) else value + 1 if value == STAKES[game] else value

    ((state,),) = sql(copy, f"SELECT state FROM tables WHERE id = {table}")
    alter(copy, f"UPDATE tables SET state = '{json.dumps(raised(json.loads(state)))}' WHERE id = {table}")
    assert f"table {table} holds {STAKES[game] + 1} coins, but its ledger entries sum to {STAKES[game]}" in faults(copy)
