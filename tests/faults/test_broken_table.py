"""A table whose stored state is corrupt fails its own requests, and nobody else's."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.faults.tools import NO_CLOCKS, at_once, sql, stakes
from tests.kit import InProcess, refused, until


@contextmanager
def over_and_over(*calls):
    """Often enough that each shares a batch with whatever else is asked meanwhile."""
    stop = threading.Event()

    def repeat(call):
        while not stop.is_set():
            call()

    with ThreadPoolExecutor(len(calls)) as threads:
        repeats = [threads.submit(repeat, call) for call in calls]
        try:
            yield
        finally:
            stop.set()
    for each in repeats:
        each.result()


def test_a_corrupt_table_fails_no_other_move_read_or_clock(tmp_path, database):
    with InProcess(tmp_path, database) as server:
        broken = server.table("craps")
        (victim,) = broken.players
        sound = [server.table("craps", **NO_CLOCKS["craps"]).players[0] for _ in range(3)]
        timed = server.table("blackjack", players=2, betSeconds=1)
        ((state,),) = sql(database, f"SELECT state FROM tables WHERE id = {broken.id}")
        server.stop()
        sql(database, f"UPDATE tables SET state = '[1,', due_at = 1 WHERE id = {broken.id}")
        server.start()

        def fails(action):
            return lambda: refused(victim.send(action), 500)

        def play(player):
            for _ in range(15):
                assert player.do("bet/1", on="field") == player.view()

        with over_and_over(fails("bet/1"), fails("refresh"), fails("refresh")):
            timed.players[0].do("bet/10")
            at_once(*(lambda player=player: play(player) for player in sound))
        assert [stakes(player) for player in sound] == [[1] * 15] * 3
        until(lambda: timed.view()["RoundId"])
        assert f'"table":{broken.id},"event":"clock_failed"' in server.log.read_text()

        sql(database, f"UPDATE tables SET state = '{state}' WHERE id = {broken.id}")
        assert victim.do("bet/1")["You"]["Balance"] == 999
        server.audit()


def test_a_move_that_breaks_a_constraint_every_time_fails_no_other(tmp_path, postgres):
    url = postgres.new_database()
    with InProcess(tmp_path, url) as server:
        victim, *sound = (server.table("craps", **NO_CLOCKS["craps"]).players[0] for _ in range(4))
        victim.do("bet/1")
        taken = victim.ledger()[0]["RoundId"]
        sql(url, f"INSERT INTO rounds (id, table_id, at, record) VALUES ({taken}, {victim.table.id}, 0, '')")

        def play(player):
            for _ in range(5):
                player.do("bet/1", on="field")

        with over_and_over(*[lambda: victim.refused("roll", 500)] * 3):
            at_once(*(lambda player=player: play(player) for player in sound))
        assert [stakes(player) for player in sound] == [[1] * 5] * 3
