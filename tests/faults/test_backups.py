"""A backup taken during play, and the manual's ways to restore it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from tests.faults.commands import command, complaint, succeeds
from tests.faults.crowd import SETTINGS, Crowd
from tests.faults.tools import connect, keyed, sql
from tests.kit import ROOT, InProcess, Server

LEDGER = "SELECT * FROM ledger ORDER BY id"


def restore_during_play(server, back_up, restore):
    """`restore` gives the URL of the restored database."""
    crowd = Crowd(server)
    (ann,) = server.table("craps").players
    kept = ann.do("bet/10", keyed("kept"))
    with crowd.playing():
        crowd.play_on()
        before = sql(server.database, LEDGER)
        back_up()
        ann.do("bet/20")
        crowd.play_on()
    server.kill()
    server.database = server.settings["database"] = restore()
    server.audit()
    assert sql(server.database, LEDGER)[: len(before)] == before

    server.start()
    assert ann.do("bet/10", keyed("kept")) == kept
    view = ann.view()
    assert {key for key in kept | view if view[key] != kept[key]} == {"Version", "Fairness"}
    with crowd.playing():
        crowd.play_on(50)
    server.audit()
    assert "Traceback" not in server.log.read_text()


def test_sqlite(tmp_path):
    live, backup = tmp_path / "croupier.db", tmp_path / "backup.db"

    def back_up():
        succeeds("backup", backup, "--database", f"sqlite:///{live}")
        assert backup.stat().st_mode & 0o077 == live.stat().st_mode & 0o077 == 0

    def restore():
        # The crash has left a log, which belongs to the old file and must not be played into the restored one.
        assert Path(f"{live}-wal").stat().st_size
        live.unlink()
        succeeds("backup", live, "--database", f"sqlite:///{backup}")
        return f"sqlite:///{live}"

    with Server(tmp_path, **SETTINGS) as server:
        restore_during_play(server, back_up, restore)


def test_postgresql(tmp_path, postgres):
    live, restored, dump = postgres.new_database(), postgres.new_database(), tmp_path / "croupier.dump"

    def back_up():
        postgres.run("pg_dump", "--format=custom", f"--file={dump}", live)

    def restore():
        postgres.run("pg_restore", "--single-transaction", "--no-owner", f"--dbname={restored}", dump)
        succeeds("reseed", "--database", restored)
        return restored

    with Server(tmp_path, live, **SETTINGS) as server:
        restore_during_play(server, back_up, restore)


def url(file):
    return f"sqlite:///{file}"


def files(folder):
    """A lock is no data, and SQLite rebuilds its -shm file at will."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith((".lock", "-shm"))}


def names(file):
    return [name for (name,) in sql(url(file), "SELECT name FROM tables ORDER BY id")]


@pytest.fixture
def saved(tmp_path):
    """A backup as the first release made it, in a folder of its own."""
    file = tmp_path / "100% safe? #1" / "saved.db"
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as database:
        database.executescript((ROOT / "tests/stored/format-1.sql").read_text() + "PRAGMA journal_mode = WAL;")
    return file


@pytest.fixture
def crashed(tmp_path, saved):
    """A database as a killed server leaves it: only its log knows that the tables are called Later."""
    running, file = Path(shutil.copy(saved, tmp_path / "running.db")), tmp_path / "live" / "croupier.db"
    file.parent.mkdir()
    with connect(url(running)) as connection:
        connection.execute("UPDATE tables SET name = 'Later'")
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{running}{suffix}", f"{file}{suffix}")
    return file


def test_a_restore_keeps_the_replaced_database_whole_and_the_backup_unchanged(saved, crashed):
    before = files(saved.parent)
    said = [succeeds("restore", saved, "--database", url(crashed)) for _ in range(2)]
    first, second = (Path(text.split("is kept as ")[1].split(".\n")[0]) for text in said)
    assert (names(first), names(second), names(crashed)) == (["Later"] * 4, ["Lounge"] * 4, ["Lounge"] * 4)
    assert "Renewed the secrets of 4 tables" in said[0] and "2 rounds in play" in said[0]
    assert files(crashed.parent).keys() == {first.name, second.name, crashed.name}
    assert crashed.stat().st_mode & 0o077 == 0
    assert files(saved.parent) == before and list(saved.parent.iterdir()) == [saved]
    succeeds("audit", "--database", url(crashed))


def test_a_restore_reads_a_backups_log_and_leaves_it_as_it_is(tmp_path, crashed):
    before = files(crashed.parent)
    succeeds("restore", crashed, "--database", url(tmp_path / "new.db"))
    assert names(tmp_path / "new.db") == ["Later"] * 4
    assert files(crashed.parent) == before


def test_a_backup_on_a_read_only_disk_restores(tmp_path, saved):
    with mock.patch("os.access", lambda _path, mode: mode != os.W_OK):
        succeeds("restore", saved, "--database", url(tmp_path / "new.db"))
    assert names(tmp_path / "new.db") == ["Lounge"] * 4
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("way", ["restore", "backup", "copy", "nothing"])
def test_the_log_of_a_database_that_was_moved_away_is_kept(tmp_path, saved, crashed, way):
    backup, moved = tmp_path / "backup.db", crashed.rename(tmp_path / "moved.db")
    succeeds("restore", saved, "--database", url(tmp_path / "current.db"))
    succeeds("backup", backup, "--database", url(tmp_path / "current.db"))
    if way == "restore":
        said = succeeds("restore", backup, "--database", url(crashed))
    elif way == "backup":
        said = succeeds("backup", crashed, "--database", url(backup))
    else:
        if way == "copy":
            shutil.copy(backup, crashed)
            assert "belongs to a database that was there before" in complaint("audit", "--database", url(crashed))
        with InProcess(tmp_path, url(crashed)) as server:
            said = server.log.read_text()
    assert names(crashed) == ([] if way == "nothing" else ["Lounge"] * 4)
    assert names(moved.rename(said.split("rename its main file to ")[1].split(".db.")[0] + ".db")) == ["Later"] * 4


def test_a_backup_that_has_been_served_keeps_its_own_log(tmp_path, saved):
    backup, killed = saved.with_name("backup.db"), tmp_path / "croupier.db"
    succeeds("backup", backup, "--database", url(shutil.copy(saved, tmp_path)))
    backup = backup.rename(tmp_path / backup.name)
    with InProcess(tmp_path, url(backup)) as server:
        server.player(username="newcomer").create(name="Later")
        for suffix in ("", "-wal"):
            shutil.copy(f"{backup}{suffix}", f"{killed}{suffix}")
    with InProcess(tmp_path):
        assert names(killed)[4:] == ["Later"]


def test_nothing_replaces_or_reseeds_a_database_that_is_being_served(tmp_path, saved):
    live, backup = tmp_path / "croupier.db", shutil.copy(saved, tmp_path / "backup.db")
    with InProcess(tmp_path) as server:
        ann = server.player()
        assert "a server is using" in complaint("restore", backup, "--database", url(live))
        assert "a server is using" in complaint("reseed", "--database", url(live))
        moved = live.rename(tmp_path / "moved.db")
        assert "a server is using" in complaint("backup", live, "--database", url(backup))
        moved.rename(live)
        assert ann.balance() == 1000
    assert not list(tmp_path.glob("*replaced*"))


def change(statement):
    return lambda file: sql(url(file), statement)


def spoil_an_index(file):
    script = "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, 'table_id, id', 'at, id')"
    with connect(url(file)) as connection:
        connection.executescript(script)


FAULTS = {
    "there is no database at": Path.unlink,
    "file is not a database": lambda file: file.write_text("Not a database.\n" * 100),
    "is not a Croupier database": lambda file: file.write_bytes(b""),
    "malformed": lambda file: os.truncate(file, file.stat().st_size // 2),
    "is damaged": spoil_an_index,
    "newer release": change("UPDATE alembic_version SET version_num = '9999'"),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_bad_backup_is_refused_before_anything_is_touched(tmp_path, saved, crashed, words):
    backup = Path(shutil.copy(saved, tmp_path / "backup.db"))
    FAULTS[words](backup)
    before = files(crashed.parent)
    line = complaint("restore", backup, "--database", url(crashed))
    assert words in line and str(backup) in line
    assert files(crashed.parent) == before

    crashed.unlink()
    del before[crashed.name]
    assert words in complaint("backup", crashed, "--database", url(backup))
    assert files(crashed.parent) == before


def test_a_restore_to_the_wrong_place(tmp_path, crashed):
    before = files(crashed.parent)
    for target, words in [
        (url(crashed), "is the database itself"),
        (url(crashed.parent), "it is a folder"),
        (url(tmp_path / "missing" / "croupier.db"), "the folder does not exist"),
        ("postgresql://croupier@127.0.0.1/casino", "pg_restore"),
    ]:
        assert words in complaint("restore", crashed, "--database", target)
    assert files(crashed.parent) == before


@pytest.mark.parametrize(("fault", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space left"), 1)])
def test_a_restore_that_fails_at_the_last_step_puts_the_database_back(saved, crashed, fault, status):
    before = files(crashed.parent)
    with mock.patch.object(Path, "replace", side_effect=fault):
        assert command("restore", saved, "--database", url(crashed)).returncode == status
    assert files(crashed.parent) == before
