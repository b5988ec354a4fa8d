"""`croupier audit` fails on a database that has been altered behind the server's back."""

import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from croupier.cli import cli
from croupier.rules.game import Game
from croupier.rules.games.poker.game import Poker
from croupier.storage import ledger
from tests.conftest import DATABASES
from tests.faults.tools import NO_CLOCKS, connect, is_sqlite, sql
from tests.kit import InProcess, croupier

STAKES = {"blackjack": 123, "craps": 234, "poker": 345}
SHARES = {
    "blackjack bets": (1, {1: 123, 2: 234}),
    "craps bets": (2, {1: 123, 2: 234}),
    "stacks, back to their buy-ins": (3, {1: 137, 2: 263}),
    "stacks in a hand": (4, {4: 311, 5: 322}),
}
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


@pytest.fixture(scope="module", params=DATABASES)
def shared(request, tmp_path_factory):
    """Players 1 and 2 hold the coins of tables 1 to 3. At the last a pot has changed hands, with no ledger entry.

    At table 4 players 4 and 5 are in a hand with a bot, which player 6 has left, to come back with a new stack.
    """
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with InProcess(tmp_path_factory.mktemp("shares"), url, sandbox=True, bot_seconds=10) as server:
        ann, bob, _ = server.table(players=3, **NO_CLOCKS["blackjack"]).players
        ann.do("bet/123")
        bob.do("bet/234")
        ann.join(ann.create("craps", **NO_CLOCKS["craps"]))
        bob.join(ann.table)
        ann.table.dice((3, 4))
        for player, move in ((ann, "bet/5"), (ann, "roll"), (ann, "bet/123"), (bob, "bet/234")):
            player.do(move)
        ann.join(ann.create("poker", **NO_CLOCKS["poker"]))
        bob.join(ann.table)
        for player, move in ((ann, "deal"), (ann, "raise/63"), (bob, "allIn"), (ann, "fold")):
            player.do(move)
        first, second, leaver = server.player(), server.player(), server.player()
        live = first.create("poker", **NO_CLOCKS["poker"])
        for player, buy_in in ((first, 311), (second, 322), (leaver, 333)):
            player.join(live, buyIn=buy_in)
        first.do("addBot")
        first.do("deal")
        leaver.do("leave")
        leaver.join(live, buyIn=344)
        server.audit()
    return server.database


def copy_of(url, request, tmp_path):
    if is_sqlite(url):
        return f"sqlite:///{shutil.copy(url.removeprefix('sqlite:///'), tmp_path)}"
    return request.getfixturevalue("postgres").new_database(template=url.rpartition("/")[2])


@pytest.fixture
def copy(request, played, tmp_path):
    return copy_of(played, request, tmp_path)


@pytest.fixture
def shared_copy(request, shared, tmp_path):
    return copy_of(shared, request, tmp_path)


def alter(url, statement):
    with connect(url) as connection:
        if not is_sqlite(url):
            # As in SQLite by default: no foreign key is in the way.
            connection.execute("SET session_replication_role = replica")
        assert connection.execute(statement).rowcount


def change_amounts(url, table, amounts):
    def changed(value):
        return list(map(changed, value)) if isinstance(value, list) else amounts.get(value, value)

    ((state,),) = sql(url, f"SELECT state FROM tables WHERE id = {table}")
    alter(url, f"UPDATE tables SET state = '{json.dumps(changed(json.loads(state)))}' WHERE id = {table}")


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
    change_amounts(copy, table, {STAKES[game]: STAKES[game] + 1})
    assert f"table {table} holds {STAKES[game] + 1} coins, but its ledger entries sum to {STAKES[game]}" in faults(copy)


@pytest.mark.parametrize("shares", SHARES)
def test_coins_moved_between_players_at_a_table_are_named(shared_copy, shares):
    table, held = SHARES[shares]
    moved = dict(zip(held, (63, -63), strict=True))
    change_amounts(shared_copy, table, {coins: coins + moved[player] for player, coins in held.items()})
    assert re.findall(r"table (\d+) holds (\d+) coins for player (\d+), .* (\d+)", faults(shared_copy)) == [
        tuple(map(str, (table, coins + moved[player], player, coins))) for player, coins in held.items()
    ]


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("DELETE FROM rounds WHERE table_id = 3", "table 3 holds 263 coins for player 2"),
        ("UPDATE rounds SET record = '[1,' WHERE table_id = 3", "of table 3 cannot be read"),
    ],
)
def test_a_pot_needs_its_round(shared_copy, statement, fault):
    alter(shared_copy, statement)
    assert fault in faults(shared_copy)


def test_a_game_that_does_not_say_whose_some_coins_are_still_lets_nobody_gain(shared_copy, monkeypatch):
    monkeypatch.setattr(Poker, "table_shares", Game.table_shares)
    assert CliRunner().invoke(cli, ["audit", "--database", shared_copy]).exit_code == 0
    change_amounts(shared_copy, 4, {311: 310, 322: 323})
    assert re.findall(r"for player (\d+)", faults(shared_copy)) == ["5"]


def test_a_tables_rounds_are_read_past_the_first_page(sqlite_casino, monkeypatch):
    monkeypatch.setattr(ledger, "_ROUNDS_AT_ONCE", 2)
    ann, bob = sqlite_casino.table("poker", 2, **NO_CLOCKS["poker"]).players
    for button, other in ((ann, bob), (bob, ann), (ann, bob)):
        button.do("deal")
        button.do("raise/10")
        other.do("fold")
    sqlite_casino.audit()
