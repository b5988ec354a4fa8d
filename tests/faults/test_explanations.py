"""What cannot start, or cannot run, says why in one line and harms nothing."""

import socket
import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from croupier import Settings
from croupier.errors import SetupError
from croupier.main import open_database
from croupier.storage import migrate
from croupier.storage.database import Database
from croupier.storage.urls import parse_url
from tests.faults.tools import NO_CLOCKS, sql
from tests.kit import InProcess, croupier


@pytest.fixture
def explanation(tmp_path):
    def run(*arguments, status=1, **settings):
        result = croupier(*arguments, cwd=tmp_path, **{"host": "127.0.0.1", "port": 0} | settings)
        assert (result.returncode, result.stdout) == (status, ""), result.stderr
        (line,) = result.stderr.splitlines()
        assert line.startswith("croupier: ")
        return line

    return run


def migrated(url):
    with closing(Database(url)) as database:
        migrate.upgrade(database)
    return url


def test_a_second_server_on_one_sqlite_file_by_any_name(tmp_path, explanation):
    with InProcess(tmp_path) as first:
        (tmp_path / "alias.db").symlink_to("croupier.db")
        assert "another server is using" in explanation("serve", "--database", "sqlite:///alias.db")
        assert first.player().balance() == 1000


def test_a_database_from_a_newer_release(database, explanation):
    sql(migrated(database), "UPDATE alembic_version SET version_num = '9999'")
    for command in ("serve", "audit"):
        assert "newer release" in explanation(command, "--database", database)
    assert sql(database, "SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("command", [["serve"], ["audit"], ["backup", "copy.db"]], ids=lambda command: command[0])
def test_a_file_that_is_no_database(tmp_path, explanation, command):
    notes, text = tmp_path / "notes.txt", "Not a database.\n" * 100
    notes.write_text(text)
    assert f"{notes}: file is not a database" in explanation(*command, "--database", "sqlite:///notes.txt")
    assert notes.read_text() == text
    assert not (tmp_path / "copy.db").exists()


def test_the_audit_of_a_missing_file_does_not_create_it(tmp_path, explanation):
    assert "there is no database at" in explanation("audit")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_never_overwrites(tmp_path, explanation):
    migrated(f"sqlite:///{tmp_path / 'croupier.db'}")
    (tmp_path / "copy.db").write_text("precious")
    assert "File exists" in explanation("backup", "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"


@pytest.mark.parametrize(
    ("command", "url"),
    [
        ("serve", "postgresql://croupier:hunter2@127.0.0.1:{}/casino"),
        ("audit", "postgresql://croupier@127.0.0.1:{}/casino?password=hunter2"),
    ],
)
def test_an_unreachable_postgresql_is_named_without_its_password(explanation, command, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        line = explanation(command, "--database", url.format(port))
    assert f"127.0.0.1:{port}/casino" in line
    assert "refused" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("password", ["open@hunter2", "open@hunter2/x", "open@hunter2?x=y"])
def test_a_password_with_a_bare_at_sign_is_not_taken_for_a_host(password):
    with pytest.raises(SetupError, match="%40") as raised:
        parse_url(f"postgresql://croupier:{password}@127.0.0.1/casino")
    assert "hunter2" not in str(raised.value)


def why_no_start(url):
    with pytest.raises(SetupError) as raised, open_database(Settings(database=url)):
        pass
    (line,) = str(raised.value).splitlines()
    return line


def test_an_old_sqlite(tmp_path):
    url = f"sqlite:///{tmp_path / 'croupier.db'}"
    with mock.patch("sqlite3.sqlite_version_info", (3, 34, 1)):
        assert "SQLite is 3.34.1, and Croupier needs 3.35 or later" in why_no_start(url)
    with mock.patch("sqlite3.sqlite_version_info", (3, 35, 0)):
        migrated(url)


def test_a_sqlite_without_json(tmp_path):
    class WithoutJson(sqlite3.Connection):
        def execute(self, statement):
            return super().execute(statement.replace("json_each", "absent"))

    with mock.patch("sqlite3.connect", WithoutJson):
        assert "without the JSON functions" in why_no_start(f"sqlite:///{tmp_path / 'croupier.db'}")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_database_that_is_not_utf8(postgres, encoding):
    url = postgres.new_database("template0", encoding)
    assert f"is encoded in {encoding}, and Croupier needs UTF8" in why_no_start(url)
    assert sql(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(0,)]


def test_sequences_behind_their_tables_are_named_with_a_cure_that_works(tmp_path, postgres):
    url = postgres.new_database()

    def roll(player):
        player.do("bet/1", on="field" if player.view()["Point"] else "pass")
        player.do("roll")

    def play(server):
        (player,) = server.table("craps", **NO_CLOCKS["craps"]).players
        roll(player)
        roll(player)
        return player

    with InProcess(tmp_path, url) as server:
        ann = play(server)
        server.stop()
        for name in ("players", "tables", "ledger", "rounds"):
            sql(url, f"ALTER SEQUENCE {name}_id_seq RESTART")
        line = why_no_start(url)
        assert "behind their tables" in line and line.count("setval") == 4
        sql(url, line.partition("mend them with ")[2])
        # The usual cure forgets the round that each table has coming.
        sql(url, "SELECT setval('rounds_id_seq', max(id)) FROM rounds")
        sql(url, why_no_start(url).partition("mend them with ")[2])
        server.start()
        play(server)
        roll(ann)
        server.audit()


def test_a_port_in_use(tmp_path, explanation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is already in use" in explanation("serve", "--port", port)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "words"),
    [
        (["--port", "70000"], {}, 2, "--port cannot be '70000'"),
        (["--auth", "none"], {}, 2, "'auto', 'required' or 'open'"),
        ([], {"starting_coins": "lots"}, 2, "CROUPIER_STARTING_COINS cannot be 'lots'"),
        (["--sandbox", "--database", "sqlite:///real.db"], {}, 2, "--sandbox uses a throwaway database"),
        (["--workers", "2"], {}, 1, "needs --database postgresql://"),
        (["--database", "croupier.db"], {}, 1, "must look like sqlite:///croupier.db"),
        (["--database", "sqlite:///missing/croupier.db"], {}, 1, "the folder does not exist"),
    ],
)
def test_a_bad_setting(tmp_path, explanation, arguments, settings, status, words):
    assert words in explanation("serve", *arguments, status=status, **settings)
    assert list(tmp_path.iterdir()) == []
