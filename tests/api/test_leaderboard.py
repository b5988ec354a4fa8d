"""Paging through a long leaderboard, and pages beside play."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

from sqlalchemy import insert

from croupier.service.accounts import leaderboard as ranks
from croupier.service.transactions import pages
from croupier.storage import leaderboard, migrate, schema
from croupier.storage.database import Database
from tests.kit import InProcess, ok, refused, until

PLAYERS = 2500


def fill(url):
    """Gives the results that it has added. Many players tie."""
    rng = random.Random(1)
    results = [
        (player, game, rng.choice([-10, 0, rng.randint(-500, 500)]), 1)
        for player in range(1, PLAYERS + 1)
        for game in rng.sample(["blackjack", "craps"], rng.randint(1, 2))
    ]
    blank = dict.fromkeys(["firstname", "lastname", "mail"], "") | {"tokens": "{}", "seats": "{}", "left_tables": "[]"}
    blank |= dict.fromkeys(["balance", "seen_at", "created_at", "revision"], 0) | {"logged_in": False}
    with closing(Database(url)) as database:
        migrate.upgrade(database)
        with database.writing() as connection:
            connection.execute(insert(schema.players), [{"username": f"p{each}", **blank} for each in range(PLAYERS)])
            leaderboard.add(connection, results)
    return results


def expected_board(results, game):
    totals = {}
    for player, played, win, _ in results:
        if game in (None, played):
            totals[player] = totals.get(player, 0) + win
    ordered = sorted(totals, key=lambda player: (-totals[player], player))
    return [(rank, player, totals[player]) for rank, player in enumerate(ordered, 1)]


def page(server, **query):
    given = {name: value for name, value in query.items() if value is not None}
    leaders = ok(server.http.get("/leaderboard", params=given))["leaderboard"]
    return [(each["Rank"], each["Id"], each["WinMoney"]) for each in leaders]


def test_every_page_has_the_right_ranks(tmp_path, database, monkeypatch):
    results = fill(database)
    with InProcess(tmp_path, database) as server:
        for game in (None, "craps"):
            board = expected_board(results, game)
            for place in (len(board), 1500, 1, 999, 1000, 1001, len(board) - 1):
                assert page(server, game=game, before=board[place - 1][1], limit=3) == board[place : place + 3]
                assert page(server, game=game, player=board[place - 1][1]) == [board[place - 1]]
            walked = page(server, game=game, limit=200)
            while more := page(server, game=game, before=walked[-1][1], limit=200):
                walked += more
            assert walked == board
        assert page(server, before=PLAYERS + 1) == page(server, player=PLAYERS + 1) == []

        results.append((board[-1][1], "craps", 9999, 1))
        with closing(Database(database)) as opened, opened.writing() as connection:
            leaderboard.add(connection, results[-1:])
        board = expected_board(results, None)
        assert page(server, before=board[500][1], limit=3) == board[501:504]
        later = time.monotonic() + ranks.CHECKPOINT_SECONDS
        monkeypatch.setattr(ranks, "time", SimpleNamespace(monotonic=lambda: later))
        assert page(server, before=board[2100][1], limit=3) == board[2101:2104]


def test_play_and_logins_go_on_while_pages_are_stuck(tmp_path, monkeypatch):
    stuck, release = threading.Event(), threading.Event()

    def hang(*_):
        stuck.set()
        assert release.wait(30)
        return []

    monkeypatch.setattr(leaderboard, "page", hang)
    monkeypatch.setattr(pages, "MAX_BUILDING", 2)
    monkeypatch.setattr(pages, "MAX_WAITING", 2)
    with InProcess(tmp_path) as server, ThreadPoolExecutor(5) as threads:
        readers = [threads.submit(server.http.get, "/leaderboard") for _ in range(5)]
        try:
            assert stuck.wait(30)
            (refusal,) = until(lambda: [reader.result() for reader in readers if reader.done()])
            assert "too much queued" in refused(refusal, 503).sentence
            table = server.table("blackjack", players=2, betSeconds=1)
            table.players[0].do("bet/10")
            until(lambda: table.view()["RoundId"])
        finally:
            release.set()
        assert sorted(reader.result().status_code for reader in readers) == [200, 200, 200, 200, 503]
