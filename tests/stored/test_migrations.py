"""Each migration carries over the rows that it reshapes, on both databases."""

import hashlib
import time
import zlib
from contextlib import closing

from alembic import command
from alembic.config import Config
from sqlalchemy import text

from croupier.storage.database import Database
from tests.kit import ROOT, InProcess, ok, profile, refused

HOUR = 3_600_000
PLAYER = text(
    "INSERT INTO players (username, username_key, firstname, lastname, mail, password_hash, logged_in, balance, "
    "tokens, seats, left_tables, seen_at, created_at, revision) "
    "VALUES (:name, :key, '', '', '', 'none', false, 0, '{}', '{}', '[]', 0, 0, 0)"
)


def alembic_on(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "migrations"))
    return config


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


def test_from_schema_0003(tmp_path, database):
    def lobby(**query):
        return ok(server.http.get("/tables", params=query))["tables"]

    with InProcess(tmp_path, database) as server:
        full, empty = server.table("craps", 1, seats=2), server.player().create(name="Große Straße")
        full.players[0].do("addBot")
        before = lobby()
    with closing(Database(database)) as opened, opened.writing() as connection:
        for column in ("ix_tables_active", "name_key", "people", "playing", "active_at", "free_at"):
            kind = "DROP INDEX" if column.startswith("ix_") else "ALTER TABLE tables DROP COLUMN"
            connection.exec_driver_sql(f"{kind} {column}")
        command.stamp(alembic_on(connection), "0003")

    with InProcess(tmp_path, database) as server:
        assert [row | {"ActiveAt": None} for row in lobby()] == [row | {"ActiveAt": None} for row in before]
        assert [(row["Id"], row["People"], row["Bots"]) for row in lobby(sort="active")] == [
            (full.id, 1, 1),
            (empty.id, 0, 0),
        ]
        assert [row["Id"] for row in lobby(open=True)] == [row["Id"] for row in lobby(q="STRASSE")] == [empty.id]
