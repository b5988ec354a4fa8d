"""What a player has learnt from rounds that a restore undoes is of no use afterwards."""

import itertools
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from unittest import mock

import pytest

from croupier.registry import installed_games
from croupier.rules import fairness
from croupier.rules.game import Outcome
from croupier.rules.games.craps.game import Craps
from croupier.service.checks.verify import read_round, verify
from croupier.storage import reseeding, tables
from tests.faults.commands import complaint, succeeds
from tests.faults.tools import GAMES, NO_CLOCKS, sql, via, waiting_poll
from tests.kit import ROOT, InProcess, Player, ok

SHOE = {"penetration": 0.75, **NO_CLOCKS["blackjack"]}


def last_round(player):
    return ok(player.get(f"/tables/{player.table.id}/rounds"))["rounds"][0]


def blackjack_round(player, **query):
    player.do("bet/1", **query)
    player.do("stand")
    return last_round(player)


def roll(player, **query):
    player.do("bet/1", on="field" if player.view()["Point"] else "pass")
    player.do("roll", **query)
    return last_round(player)


def poker_hand(ann, bob):
    ann.do("deal")
    views = [player.view() for player in (ann, bob)]
    return [[each["Cards"] for each in view["Players"]] for view in views]


def assert_all_verify(player):
    for each in ok(player.get(f"/tables/{player.table.id}/rounds"))["rounds"]:
        assert verify(read_round(json.dumps(each).encode()))


class Cheat:
    """Sits at a table of each kind before the backup, plays on after it, and remembers."""

    def __init__(self, server):
        self.dice, self.cards = (server.table(game, **NO_CLOCKS[game]).players[0] for game in ("craps", "blackjack"))
        self.waiting_shoe, self.shoe_in_play = (server.table("blackjack", **SHOE).players[0] for _ in range(2))
        self.poker = server.table("poker", players=2, **NO_CLOCKS["poker"]).players
        blackjack_round(self.waiting_shoe)
        while self.shoe_in_play.view()["Phase"] != "Playing":
            self.shoe_in_play.do("bet/1")

    def _deals(self, server):
        via(server, self.shoe_in_play).do("stand")
        seats = {"blackjack": self.cards, "waiting shoe": self.waiting_shoe, "shoe in play": self.shoe_in_play}
        deals = {name: blackjack_round(via(server, player))["Cards"] for name, player in seats.items()}
        return deals | {"poker": poker_hand(*(via(server, player) for player in self.poker))}

    def learn(self, server):
        self.secret, self.deals = roll(self.dice)["Proof"]["ServerSeed"], self._deals(server)

    def foresees(self, server):
        """The tables at which the cheat works."""
        keys = ((seed, fairness.mix(self.secret, [(self.dice.id, seed)])) for seed in map(str, itertools.count()))
        seed, key = next(found for found in keys if fairness.throw(found[1]) == (6, 6))
        rolled = roll(via(server, self.dice), seed=seed)
        # Honest dice show 6-6 too, now and then, but not from this key.
        known = {"craps"} if (rolled["Dice"], rolled["Proof"]["Key"]) == ([6, 6], key) else set()
        return known | {name for name, deal in self._deals(server).items() if deal == self.deals[name]}

    def assert_fails(self, server):
        assert self.foresees(server) == set()
        for player in (self.dice, self.cards, self.waiting_shoe, self.shoe_in_play):
            via(server, player).do("leave")
            assert_all_verify(via(server, player))
        server.audit()


@pytest.fixture(scope="module")
def backups(tmp_path_factory):
    """The cheat, and a folder with a backup of today's kind and one as the first release made it, with no mark."""
    folder = tmp_path_factory.mktemp("backups")
    with InProcess(folder) as server:
        cheat = Cheat(server)
        succeeds("backup", folder / "marked.db", "--database", server.database)
        with (
            closing(sqlite3.connect(folder / "croupier.db")) as live,
            closing(sqlite3.connect(folder / "unmarked.db")) as copy,
        ):
            live.backup(copy)
        cheat.learn(server)
    return cheat, folder


def test_the_cheat_works_where_nothing_is_renewed(tmp_path, backups):
    cheat, folder = backups
    shutil.copy(folder / "unmarked.db", tmp_path / "croupier.db")
    with InProcess(tmp_path) as server:
        assert cheat.foresees(server) == {"craps", "blackjack", "waiting shoe", "shoe in play", "poker"}


@pytest.mark.parametrize(
    ("backup", "way"),
    [
        ("marked", "restore"),
        ("marked", "copy"),
        ("unmarked", "restore"),
        ("unmarked", "backup"),
        ("unmarked", "reseed"),
    ],
)
def test_the_cheat_fails_on_sqlite(tmp_path, backups, backup, way):
    cheat, folder = backups
    saved, live = folder / f"{backup}.db", tmp_path / "croupier.db"
    if way == "restore":
        succeeds("restore", saved, "--database", f"sqlite:///{live}")
    elif way == "backup":
        succeeds("backup", live, "--database", f"sqlite:///{saved}")
    else:
        shutil.copy(saved, live)
    if way == "reseed":
        assert succeeds("reseed", "--database", f"sqlite:///{live}").splitlines() == [
            "Renewed the secrets of 5 tables, and retired 1 shoe.",
            "The cards of 1 round in play cannot be renewed, and may be known.",
        ]
    with InProcess(tmp_path) as server:
        cheat.assert_fails(server)
        assert ('"reseeded"' in server.log.read_text()) == (way in ("copy", "backup"))


def test_the_cheat_fails_on_postgresql(tmp_path, postgres):
    live, restored, dump = postgres.new_database(), postgres.new_database(), tmp_path / "saved.dump"
    with InProcess(tmp_path, live) as server:
        cheat = Cheat(server)
        postgres.run("pg_dump", "--format=custom", f"--file={dump}", live)
        cheat.learn(server)
    postgres.run("pg_restore", "--single-transaction", "--no-owner", f"--dbname={restored}", dump)
    succeeds("reseed", "--database", restored)
    with InProcess(tmp_path, restored) as server:
        cheat.assert_fails(server)


def test_a_running_server_and_its_pollers_notice_and_seeds_are_dropped(tmp_path, postgres):
    with InProcess(tmp_path, postgres.new_database()) as server, ThreadPoolExecutor() as threads:
        (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
        before = ann.do("bet/1", seed="known to the server")
        poll = waiting_poll(threads, ann)
        succeeds("reseed", "--database", server.database)
        after = ok(poll.result(10))
        assert after["Fairness"] != before["Fairness"]
        ann.refused("roll", 409, version=before["Version"])
        proof = roll(ann)["Proof"]
        assert (proof["Commitment"], proof["PlayerSeeds"]) == (after["Fairness"]["Commitment"], [])


@pytest.fixture
def released(tmp_path):
    """The first release's database: two blackjack tables, one of craps and one of poker, with rounds in play."""
    with closing(sqlite3.connect(tmp_path / "croupier.db")) as database:
        database.executescript((ROOT / "tests/stored/format-1.sql").read_text())
    return f"sqlite:///{tmp_path / 'croupier.db'}"


def next_secrets(url):
    return [json.loads(state)[2][0] for (state,) in sql(url, "SELECT state FROM tables ORDER BY id")]


def renewed(url, before):
    return [old != new for old, new in zip(before, next_secrets(url), strict=True)]


def test_the_version_passes_any_that_the_lost_play_reached(tmp_path, backups):
    cheat, folder = backups
    shutil.copy(folder / "marked.db", tmp_path / "croupier.db")
    ((lost,),) = sql(
        f"sqlite:///{folder / 'croupier.db'}", f"SELECT state FROM tables WHERE id = {cheat.dice.table.id}"
    )
    with InProcess(tmp_path) as server:
        view = via(server, cheat.dice).view()
        assert view["Version"] > json.loads(lost)[4]
        # A second start has nothing to renew.
        server.stop()
        server.start()
        assert via(server, cheat.dice).view() == view


def test_a_released_database_plays_out_its_rounds_with_the_same_cards_and_clocks(tmp_path, released):
    clocks = sql(released, "SELECT due_at FROM tables")
    for _ in range(2):
        before = next_secrets(released)
        succeeds("reseed", "--database", released)
        assert all(renewed(released, before))
    assert sql(released, "SELECT due_at FROM tables") == clocks
    with InProcess(tmp_path) as server:
        for number in (1, 2):
            player = Player(server, number, f"player{number}")
            player.login()
            player.do("stand")
        view = player.view()
        assert ([card["Value"] for card in view["Dealer"]["Cards"][:2]], view["Shoe"]) == ([6, 10], None)
        assert verify(read_round(server.http.get(f"/rounds/{view['RoundId']}").content))
        server.audit()


def test_the_next_start_finishes_an_interrupted_reseed(tmp_path, released):
    before, save = next_secrets(released), tables.save_states

    def save_until_table_3(connection, rows):
        save(connection, rows)
        if rows[0][0] == 3:
            raise KeyboardInterrupt

    with mock.patch.object(reseeding, "_AT_ONCE", 2), mock.patch.object(tables, "save_states", save_until_table_3):
        assert "run croupier reseed again" in complaint("reseed", "--database", released, status=130)
    assert renewed(released, before) == [True, True, False, False]
    with InProcess(tmp_path):
        assert all(renewed(released, before))


@contextmanager
def uninstalled(*games):
    with mock.patch.dict(installed_games()):
        for game in games:
            del installed_games()[game]
        yield


def test_the_tables_of_an_uninstalled_game_are_renewed_when_it_is_back(tmp_path, database):
    with InProcess(tmp_path, database) as server:
        cheat = Cheat(server)
    before, clocks = next_secrets(database), sql(database, "SELECT due_at FROM tables ORDER BY id")
    shoes = sql(database, "SELECT count(*) FROM retired_shoes")
    with uninstalled(*GAMES):
        said = succeeds("reseed", "--database", database)
    assert "The game blackjack is not installed, so 3 blackjack tables will be renewed at the first start" in said
    assert all(renewed(database, before))
    assert sql(database, "SELECT count(*) FROM retired_shoes") == shoes
    with InProcess(tmp_path, database) as server:
        assert sql(database, "SELECT due_at FROM tables ORDER BY id") == clocks
        assert via(server, cheat.waiting_shoe).view()["Shoe"] is None
        assert_all_verify(via(server, cheat.waiting_shoe))
        # Hold'em has a commitment of its own kind, which only the game can make.
        ann, bob = (via(server, player) for player in cheat.poker)
        poker_hand(ann, bob)
        ann.do("leave")
        assert_all_verify(bob)
        server.audit()


def test_a_damaged_table_is_named_and_holds_up_no_other(tmp_path, released):
    before = next_secrets(released)
    ((state,),) = sql(released, "SELECT state FROM tables WHERE id = 2")
    sql(released, "UPDATE tables SET state = '[1,' WHERE id = 2")
    said = succeeds("reseed", "--database", released)
    assert "secrets of 3 tables" in said and "1 craps table cannot be read" in said
    with InProcess(tmp_path) as server:
        server.stop()
        sql(released, f"UPDATE tables SET state = '{state}' WHERE id = 2")
        server.start()
        assert all(renewed(released, before))


@pytest.mark.parametrize(
    "drop_secrets",
    [lambda _game, _state: 1 / 0, lambda game, _state: Outcome(game.open(game.options_type()))],
    ids=["raises", "loses coins"],
)
def test_a_game_that_fails_to_drop_its_secrets_is_named(released, drop_secrets):
    before = sql(released, "SELECT state FROM tables")
    with mock.patch.object(Craps, "drop_secrets", drop_secrets):
        assert "the game craps cannot renew the secrets of table 2" in complaint("reseed", "--database", released)
    assert sql(released, "SELECT state FROM tables") == before


def test_reseed_creates_no_database(tmp_path):
    assert "there is no database at" in complaint("reseed", "--database", f"sqlite:///{tmp_path}/croupier.db")
    assert list(tmp_path.iterdir()) == []
