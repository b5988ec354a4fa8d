"""Each migration carries over the rows that it reshapes, on both databases."""

import hashlib
import json
import sqlite3
import time
import zlib
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, text

from croupier.storage import migrate, results
from croupier.storage.database import Database
from tests.faults.tools import sql, via
from tests.kit import ROOT, InProcess, Player, ok, profile, refused

HOUR = 3_600_000
PLAYER = text(
    "INSERT INTO players (username, username_key, firstname, lastname, mail, password_hash, logged_in, balance, "
    "tokens, seats, left_tables, seen_at, created_at, revision) "
    "VALUES (:name, :key, '', '', '', 'none', false, 0, '{}', '{}', '[]', 0, 0, 0)"
)

ADDED = {
    "0004": "ix_tables_active tables.name_key tables.people tables.playing tables.active_at tables.free_at",
    "0005": "visits admin_log ix_players_external ix_players_renaming tables.access "
    "players.external_id players.banned players.erased players.renaming",
    "0006": "totals results counters ix_rounds_at",
    "0007": "jobs ix_ledger_carried ix_ledger_carried_player",
    "0008": "entries tournaments ledger.tournament_id",
}


def alembic_on(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "migrations"))
    return config


def go_back_to(revision, connection):
    """Drops the indexes, columns and tables that came after it."""
    for name in " ".join(ADDED[later] for later in sorted(ADDED, reverse=True) if later > revision).split():
        table, _, column = name.partition(".")
        whole = f"DROP {'INDEX' if name.startswith('ix_') else 'TABLE'} {name}"
        connection.exec_driver_sql(f"ALTER TABLE {table} DROP COLUMN {column}" if column else whole)
    command.stamp(alembic_on(connection), revision)


def copy_rows(dump, connection):
    """From the dump of a SQLite database into a database of either kind with the same schema."""
    schema = MetaData()
    schema.reflect(connection)
    with closing(sqlite3.connect(":memory:")) as source:
        source.executescript((ROOT / "tests/stored" / dump).read_text())
        source.row_factory = sqlite3.Row
        for table in schema.sorted_tables:
            if rows := [dict(row) for row in source.execute(f"SELECT * FROM {table.name}")]:
                connection.execute(table.delete())
                connection.execute(table.insert(), rows)
                if connection.dialect.name == "postgresql" and "id" in table.c:
                    sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
                    # Past every id in the dump, those of rounds in play too.
                    connection.exec_driver_sql(f"SELECT setval({sequence}, 1000)")


def test_from_schema_0001(tmp_path, database):
    names, now = ["Coraline", "C\u043eraline", "Wybie"], int(time.time() * 1000)
    first_answer = b'{"status":"ok","data":{"table":{"Id":77,"Name":"Lounge"}},"error":null}'
    with closing(Database(database)) as opened, opened.writing() as connection:
        command.upgrade(alembic_on(connection), "0001")
        connection.execute(PLAYER, [{"name": name, "key": name.casefold()} for name in names])
        connection.exec_driver_sql(
            "INSERT INTO standings VALUES (1, 'craps', 50, 2), (1, 'poker', -80, 1), (2, 'craps', 10, 4)"
        )
        connection.exec_driver_sql(f"UPDATE house SET beat_at = {now}, paused = {-48 * HOUR}")
        request = hashlib.sha256(b"31:/v1/player/3/createTable/Lounge?").hexdigest()[:32]
        reply = {"request": request, "body": zlib.compress(first_answer), "at": now - HOUR}
        connection.execute(text("INSERT INTO replies VALUES ('3:k1', :request, :body, :at)"), reply)

    with InProcess(tmp_path, database) as server:

        def board(**query):
            leaders = ok(server.http.get("/leaderboard", params=query))["leaderboard"]
            return [(each["Rank"], each["Id"], each["WinMoney"], each["Rounds"]) for each in leaders]

        assert board() == [(1, 2, 10, 4), (2, 1, -30, 3)]
        assert board(game="craps") == [(1, 1, 50, 2), (2, 2, 10, 4)]
        assert [ok(server.http.get(f"/players/{name}"))["player"]["Id"] for name in names] == [1, 2, 3]
        for name in ("Cor\u0430line", "C\u043eRALINE", "Wybi\u0435"):
            assert refused(server.http.post("/register", json=profile(name))).code == "name_taken"
        retry = server.http.get("/player/3/createTable/Lounge", headers={"Idempotency-Key": "k1"})
        assert retry.content == first_answer


def test_from_schema_0002(tmp_path, database):
    with closing(Database(database)) as opened, opened.writing() as connection:
        command.upgrade(alembic_on(connection), "0002")
        copy_rows("schema-0002.sql", connection)

    with InProcess(tmp_path, database) as server:
        assert [json.loads(seats) for (seats,) in sql(database, "SELECT seats FROM players ORDER BY id")] == [
            {"blackjack": [1], "poker": [3]},
            {"craps": [2]},
            {"craps": [2], "poker": [3]},
            {"poker": [3]},
            {},
        ]
        ann, bob, cy = players = [Player(server, number, f"player{number}") for number in (1, 2, 3)]
        bob.game, cy.game = "craps", "poker"
        for player in players:
            player.login()
        # Each has a round in play, which its first events go on with.
        for player, action, round_id, types, wins in (
            (ann, "stand", 3, "Move Reveal Card Payout RoundEnded", [-10]),
            (bob, "roll", 5, "Move RoundStarted Roll Payout Payout BetMoved RoundEnded", [-10, -5]),
            (cy, "fold", 7, "Move Payout Payout Payout RoundEnded", [-1, 11, -10]),
        ):
            assert player.do("refresh", after=0).items() >= {"Seq": 0, "Events": []}.items()
            player.do(action)
            told = player.do("refresh", after=0)["Events"]
            assert [(each["Seq"], each["Type"]) for each in told] == list(enumerate(types.split(), 1))
            assert {each["RoundId"] for each in told} == {round_id}
            assert [each["WinMoney"] for each in told if each["Type"] == "Payout"] == wins

        second = ann.create()
        ann.join(second, also=True)
        assert (ann.view()["Table"]["Id"], ann.do("refresh", table=1)["Seq"]) == (second.id, 5)
        server.audit()


def test_from_schema_0003(tmp_path, database):
    def lobby(**query):
        return ok(server.http.get("/tables", params=query))["tables"]

    with InProcess(tmp_path, database) as server:
        full, empty = server.table("craps", 1, seats=2), server.player().create(name="Große Straße")
        full.players[0].do("addBot")
        before = lobby()
    with closing(Database(database)) as opened, opened.writing() as connection:
        go_back_to("0003", connection)
        connection.exec_driver_sql(f"UPDATE house SET beat_at = beat_at - {720 * HOUR}, paused = paused - {720 * HOUR}")

    with InProcess(tmp_path, database) as server:
        assert [row | {"ActiveAt": None} for row in lobby()] == [row | {"ActiveAt": None} for row in before]
        assert [(row["Id"], row["People"], row["Bots"]) for row in lobby(sort="active")] == [
            (full.id, 1, 1),
            (empty.id, 0, 0),
        ]
        assert [row["Id"] for row in lobby(open=True)] == [row["Id"] for row in lobby(q="STRASSE")] == [empty.id]


def test_from_schema_0004(tmp_path, database):
    """What is filled in from old rows is what play would have written."""

    def derived():
        return {name: sorted(sql(database, f"SELECT * FROM {name}")) for name in ("visits", *ADDED["0006"].split()[:3])}

    def upgraded(*statements):
        with closing(Database(database)) as opened:
            with opened.writing() as connection:
                go_back_to("0004", connection)
                for statement in statements:
                    connection.exec_driver_sql(statement)
            migrate.upgrade(opened)
        return derived()

    def roll(times):
        for _ in range(times):
            craps.dice([3, 4])
            shooter.do("bet/10")
            shooter.do("roll")

    with InProcess(tmp_path, database, sandbox=True) as server:
        craps, poker = server.table("craps"), server.table("poker", 2, autoDealSeconds=0)
        shooter, passer_by = craps.players[0], server.player()
        passer_by.join(craps)
        passer_by.do("leave")
        poker.players[0].do("deal")
        poker.players[0].do("leave")
        server.skip(60)
        roll(2)
    # The sandbox's time is lost, so the time of day steps back.
    with InProcess(tmp_path, database, sandbox=True) as server:
        craps.server, shooter = server, via(server, shooter)
        roll(1)
    played = derived()
    assert (passer_by.id, craps.id) in played["visits"]
    assert [row[2:3] + row[4:] for row in played["totals"] if row[0] == craps.id] == [(0, 2, 20), (1, 1, 10)]
    assert upgraded() == played

    first = min(row[1] for row in played["results"] if row[2] == craps.id)
    found = upgraded(
        f"UPDATE rounds SET record = '[1,' WHERE id = {first}", f"UPDATE tables SET game = 'gone' WHERE id = {poker.id}"
    )
    assert [row[:2] for row in found["results"]] == [row[:2] for row in played["results"] if row[1] != first]
    assert sorted(row[2:] for row in found["counters"] if row[1] == "gone") == [
        ("rounds", 1),
        ("rounds", 1),
        ("win", -1),
        ("win", 1),
    ]

    with closing(Database(database)) as opened, opened.writing() as connection:
        assert results.round_ids(connection, shooter.id, first, 9) == [row[1] for row in found["results"][:2]]
        assert [len(results.delete_old_rounds(connection, 2**62, 3)) for _ in range(3)] == [3, 1, 0]
    assert derived() == found | {"results": []}
