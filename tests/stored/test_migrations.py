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


def test_from_schema_0001(tmp_path, database):
    names, now = ["Coraline", "C\u043eraline", "Wybie"], int(time.time() * 1000)
    first_answer = b'{"status":"ok","data":{"table":{"Id":77,"Name":"Lounge"}},"error":null}'
    with closing(Database(database)) as opened, opened.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "migrations"))
        command.upgrade(config, "0001")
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
