"""`croupier copy`, between real databases of both kinds."""

import json
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from croupier.cli import cli
from croupier.errors import SetupError
from croupier.registry import installed_games
from croupier.storage import migrate
from croupier.storage.copying import copying
from croupier.storage.database import Database
from croupier.storage.schema import metadata
from tests.faults.commands import command, complaint, succeeds
from tests.faults.test_restarts import play_a_round
from tests.faults.tools import GAMES, NO_CLOCKS, connect, is_sqlite, keyed, sql
from tests.forks import Forked, run_command
from tests.kit import ROOT, InProcess, Player, Server, clean_environment, free_port, ok, until
from tests.stored.test_formats import assert_holds
from tests.stored.test_migrations import copy_rows

STORED = ROOT / "tests/stored"


def url(file):
    return f"sqlite:///{file}"


def copy(source, target):
    result = command("copy", "--database", source, "--to", target)
    assert result.returncode == 0, result.stderr
    assert "Every coin is accounted for" in result.stdout
    assert "\x1b" not in result.stderr
    return result


def refusal(source, target):
    return complaint("copy", "--database", source, "--to", target)


def rows(database):
    """Of every table, but for SQLite's stand-in for a sequence."""
    found = {}
    with connect(database) as connection:
        for table in metadata.sorted_tables:
            columns = ", ".join(f'"{column.name}"' for column in table.c if column.name != "last_round_id")
            found[table.name] = set(connection.execute(f'SELECT {columns} FROM "{table.name}"').fetchall())
    return found


def shape(database):
    """PostgreSQL's indexes and constraints."""
    constraints = "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = to_regnamespace"
    indexes = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'"
    return set(sql(database, f"{constraints}('public') UNION ALL {indexes}"))


def load(dump, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.read_text())
    return url(file)


@pytest.fixture
def source(tmp_path):
    """A stopped casino of this release, with rounds in play."""
    database = load(STORED / "schema-0004.sql", tmp_path / "source.db")
    succeeds("reseed", "--database", database)
    return database


def start_rounds(cards, dice, holdem):
    while cards.view()["Phase"] != "Playing":
        for player in cards.players:
            player.send("bet/10")
    dice.players[0].do("bet/10", on="field")
    if "deal" in holdem.players[0].actions():
        holdem.players[0].do("deal")


def seen(tables):
    views = [player.view() | {"Deadline": None} for table in tables for player in table.players]
    return views, [table.events() for table in tables]


@pytest.mark.slow
def test_play_goes_on_there_and_back_and_between_like_databases(tmp_path, postgres):
    first, last = tmp_path / "croupier.db", tmp_path / "back again.db"
    started_once = postgres.new_database()
    with InProcess(tmp_path, started_once):
        migrated = shape(started_once)
    with Server(tmp_path) as server:
        tables = [server.table(game, players=2, **NO_CLOCKS[game]) for game in GAMES]
        tables[0].players[0].create(name="Tab \\N 'and' \"é🎲\" 100%25")
        first_answer = tables[1].players[0].do("bet/10", keyed("before the move"))
        start_rounds(*tables)
        before = seen(tables)
        server.kill()
    files = [first, Path(f"{first}-wal")]
    contents = [file.read_bytes() for file in files]
    assert "Copying ledger: " in copy(url(first), url(tmp_path / "twin.db")).stderr
    assert [file.read_bytes() for file in files] == contents
    assert rows(url(tmp_path / "twin.db")) == rows(url(first))

    old = url(first)
    for new in (started_once, postgres.new_database(), url(last)):
        expected = rows(old)
        assert "Serve only the new database" in copy(old, new).stdout
        assert rows(new) == rows(old) == expected
        assert new == url(last) or shape(new) == migrated
        with InProcess(tmp_path, new) as server:
            for table in tables:
                for each in (table, *table.players):
                    each.server = server
            assert seen(tables) == before
            assert tables[1].players[0].do("bet/10", keyed("before the move")) == first_answer
            for table in [*tables, server.table("craps", **NO_CLOCKS["craps"])]:
                assert installed_games()[table.game].verify(play_a_round(table))
            start_rounds(*tables)
            before = seen(tables)
            server.audit()
        old = new
    assert stat.S_IMODE(last.stat().st_mode) == 0o600
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' ORDER BY name"
    assert sql(url(last), indexes) == sql(url(first), indexes)


def test_a_second_run_changes_nothing_and_says_so(source, database):
    # A counter that has fallen behind the rounds that the tables hold is mended on the way.
    sql(source, "UPDATE house SET last_round_id = 0")
    coming = max(json.loads(state)[3] for (state,) in sql(source, "SELECT state FROM tables"))
    copy(source, database)
    assert sql(database, "SELECT last_round_id FROM house") == [(coming,)]
    assert "already holds this copy" in copy(source, database).stdout
    sql(database, "UPDATE players SET firstname = 'Changed' WHERE id = 1")
    changed = rows(database)
    again = command("copy", "--database", source, "--to", database)
    assert again.returncode == 1
    assert "already holds data, so nothing was changed" in again.stderr
    assert rows(database) == changed


def test_an_older_schema_is_migrated_in_the_copy_alone(tmp_path, database, postgres):
    dump = STORED / "format-1.sql"
    if is_sqlite(database):
        old = postgres.new_database()
        with closing(Database(old)) as opened, opened.writing() as connection:
            migrate.upgrade_to(connection, "0001")
            copy_rows(dump.name, connection)
    else:
        old = load(dump, tmp_path / "old.db")
    with closing(Database(database)) as started_once:
        migrate.upgrade(started_once)
    copy(old, database)
    assert sql(old, "SELECT version_num FROM alembic_version") == [("0001",)]
    recorded = json.loads(dump.with_suffix(".json").read_text())
    with InProcess(tmp_path, database) as server:
        players = {number: Player(server, number, name) for number, name in enumerate(recorded["usernames"], 1)}
        for player in players.values():
            player.login()
        for player, path, expected in recorded["requests"]:
            assert_holds(ok(players[player].get(path)), expected, path)


def test_a_copy_of_a_backup_is_never_served_with_its_old_secrets(tmp_path, source, database):
    succeeds("backup", tmp_path / "saved.db", "--database", source)
    copy(url(tmp_path / "saved.db"), database)
    with InProcess(tmp_path, database):
        pass
    old, new = (
        {json.loads(row[0])[2][0] for row in sql(each, "SELECT state FROM tables")} for each in (source, database)
    )
    assert len(old) == len(new)
    assert not old & new


def has_no_tables(database):
    return not sql(database, "SELECT * FROM " + ("sqlite_master" if is_sqlite(database) else "pg_stat_user_tables"))


@pytest.mark.slow
def test_an_interrupted_copy_leaves_nothing_and_can_run_again(tmp_path, source, database):
    sql(
        source,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60000) "
        "INSERT INTO retired_shoes SELECT i, printf('%200d', i) FROM n",
    )
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        log = tmp_path / f"{stop.name}.log"
        log.touch()
        process = Forked(run_command, ["copy", "--database", source, "--to", database], clean_environment(), log)
        until(lambda log=log: "Copying retired_shoes" in log.read_text(), 60)
        process.send_signal(stop)
        assert process.wait(60) == status, log.read_text()
        assert stop == signal.SIGKILL or "run the same command again" in log.read_text().splitlines()[-1]
        assert has_no_tables(database)
    assert "Copied" in copy(source, database).stdout
    assert rows(database) == rows(source)


def test_ctrl_c_just_as_postgresql_starts_to_take_rows_is_no_database_error(source, postgres, monkeypatch):
    monkeypatch.setattr("psycopg.cursor.Copy", Mock(side_effect=KeyboardInterrupt))
    target = postgres.new_database()
    done = CliRunner().invoke(cli, ["copy", "--database", source, "--to", target])
    assert done.exit_code == 130 and "run the same command again" in done.output, done.output
    assert has_no_tables(target)


def test_a_copy_that_fails_is_not_kept(tmp_path, source, postgres):
    shutil.copy(tmp_path / "source.db", tmp_path / "odd.db")
    sql(url(tmp_path / "odd.db"), "UPDATE players SET firstname = char(0)")
    sql(source, "UPDATE players SET balance = balance + 1 WHERE id = 1")
    target = postgres.new_database()
    for old, new, reason in (
        (source, url(tmp_path / "new.db"), "the audit failed, with 2 faults, so nothing was written"),
        (source, target, "the audit failed"),
        (url(tmp_path / "odd.db"), target, "cannot copy to postgresql://"),
    ):
        result = command("copy", "--database", old, "--to", new)
        assert result.returncode == 1
        assert reason in result.stderr.splitlines()[-1]
    assert has_no_tables(target)
    assert not (tmp_path / "new.db").exists()


def test_a_database_that_is_being_served_is_refused(tmp_path, source, database):
    with InProcess(tmp_path, database) as server:
        assert "a server is using" in refusal(database, url(tmp_path / "new.db"))
        assert "a server is using" in refusal(source, database)
        assert server.player().id == 1
    assert not (tmp_path / "new.db").exists()


def test_a_server_that_starts_on_the_source_meanwhile_fails_the_copy(tmp_path, source, postgres):
    shared = postgres.new_database()
    copy(source, shared)
    with (
        closing(Database(shared)) as old,
        closing(Database(url(tmp_path / "new.db"))) as new,
        pytest.raises(SetupError, match="during the copy"),
        copying(old, new, lambda *_: None),
        InProcess(tmp_path, shared) as server,
    ):
        server.player()
    assert not (tmp_path / "new.db").exists()


def test_each_mistake_gets_one_line_with_no_password(tmp_path, source, postgres):
    def secret(database):
        return database.replace("croupier@", "croupier:hunter2@") + "?password=hunter2"

    full, new = postgres.new_database(), url(tmp_path / "new.db")
    copy(source, full)
    away = secret(f"postgresql://croupier@127.0.0.1:{free_port()}/casino")
    (tmp_path / "link.db").hardlink_to(tmp_path / "source.db")
    (tmp_path / "notes.txt").write_text("These are not rows. " * 50)
    sql(url(tmp_path / "other.db"), "CREATE TABLE recipes (name)")
    for old, target, reason in (
        (source, source, "to itself"),
        (source, url(tmp_path / "link.db"), "to itself"),
        (secret(full), full.replace("postgresql:", "postgres:").replace("127.0.0.1", "localhost"), "to itself"),
        (source, url(tmp_path / "missing/new.db"), "the folder does not exist"),
        (source, url(tmp_path), "it is a folder"),
        (source, url(tmp_path / "notes.txt"), "file is not a database"),
        (source, url(tmp_path / "other.db"), "already holds data"),
        (url(tmp_path / "missing.db"), new, "there is no database at"),
        (secret(postgres.new_database()), new, "is not a Croupier database"),
        (source, away, "cannot use postgresql://"),
        (away, new, "cannot use postgresql://"),
        (source, secret(postgres.url("absent")), "does not exist"),
        (source, secret(postgres.new_database("template0", "LATIN1")), "is encoded in LATIN1"),
        (source, "mysql://croupier:hunter2@example.com/casino", "--to: database must look like"),
        (source, "", "--to: database must look like"),
    ):
        line = refusal(old, target)
        assert reason in line
        assert "hunter2" not in line
    assert "hunter2" not in complaint("copy", secret(full), "--to", new, status=2)
    assert not (tmp_path / "new.db").exists()
