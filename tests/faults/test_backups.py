"""A backup taken during play, and the manual's way to restore it."""

from pathlib import Path

from tests.faults.crowd import SETTINGS, Crowd
from tests.faults.tools import keyed, sql
from tests.kit import Server, croupier

LEDGER = "SELECT * FROM ledger ORDER BY id"


def succeeds(*arguments):
    result = croupier(*arguments)
    assert result.returncode == 0, result.stderr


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
    assert ann.view() == kept == ann.do("bet/10", keyed("kept"))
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
        return restored

    with Server(tmp_path, live, **SETTINGS) as server:
        restore_during_play(server, back_up, restore)
