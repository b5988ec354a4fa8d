"""A stop or a crash in the middle of a round, and readers that do not read."""

import json
import socket
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from http.client import HTTPConnection

import pytest

from croupier.registry import installed_games
from tests.faults.tools import GAMES, NO_CLOCKS, keyed, metric, sql
from tests.kit import Server, events, ok, until


def seconds_left(table):
    answer = table.server.http.get(f"/tables/{table.id}")
    now, deadline = map(datetime.fromisoformat, (answer.headers["X-Server-Time"], ok(answer)["Deadline"]))
    return (deadline - now).total_seconds()


def play_a_round(table):
    """Each person makes the meekest move on offer until one more round is in the history."""
    before = len(table.rounds())

    def step():
        for player in table.players:
            offered = player.actions()
            meek = ["stand", "check", "call", "roll", "deal"] + ["bet"] * (table.game != "poker")
            if move := next((move for move in meek if move in offered), None):
                player.send("bet/1" if move == "bet" else move)
        return table.rounds()[::-1][before:]

    return until(step, 60)[0]


def test_a_round_goes_on_after_a_crash_with_the_same_cards_and_the_time_that_was_left(tmp_path, database):
    with Server(tmp_path, database) as server:
        cards, dice, holdem = tables = [server.table(game, players=2, **NO_CLOCKS[game]) for game in GAMES]
        with_bots = [server.table(game, **NO_CLOCKS[game]) for game in GAMES]
        for table in with_bots:
            table.players[0].do("addBot")
        commitments = {dice: dice.view()["Fairness"], holdem: holdem.view()["Fairness"]}
        while cards.view()["Phase"] != "Playing":
            commitments[cards] = cards.view()["Fairness"]
            for player in cards.players:
                player.do("bet/10")
        first_answer = dice.players[0].do("bet/10", keyed("before the crash"))
        holdem.players[0].do("deal")
        views = {player: player.view() | {"Deadline": None} for table in tables for player in table.players}
        timed = server.table("blackjack", players=2, betSeconds=300)
        timed.players[0].do("bet/10")

        began, left_before = time.monotonic(), seconds_left(timed)
        server.kill()
        killed = time.monotonic()
        # Downtime, which must not count against the clock.
        time.sleep(3)
        launched = time.monotonic()
        left_after = seconds_left(server.start() and timed)
        ran_at_most = time.monotonic() - began - (launched - killed)
        assert left_before - left_after <= ran_at_most
        until(lambda: seconds_left(timed) < left_after - 0.1)

        assert {player: player.view() | {"Deadline": None} for player in views} == views
        assert dice.players[0].do("bet/10", keyed("before the crash")) == first_answer
        for table in tables:
            finished = play_a_round(table)
            assert finished["Proof"]["Commitment"] == commitments[table]["Commitment"]
            assert installed_games()[table.game].verify(finished)
        for table in with_bots:
            until(lambda table=table: any(result["Bot"] for result in play_a_round(table)["Results"]), 60)
        server.audit()


def test_a_bots_move_that_was_pending_at_a_crash_is_made_with_nobody_asking(tmp_path, database):
    with Server(tmp_path, database, bot_seconds=2) as server:
        table = server.table("blackjack", **NO_CLOCKS["blackjack"])
        table.players[0].do("addBot")
        table.players[0].do("bet/10")
        server.kill()
        server.start()
        bets = "SELECT count(*) FROM ledger WHERE reason = 'Bet' AND player_id = 2"
        assert until(lambda: sql(database, bets)[0][0]) == 1


@contextmanager
def unread_stream(server, path):
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 128)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(f"GET /v1{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        yield reader


def test_a_reader_that_never_reads_holds_up_neither_play_nor_a_stop(tmp_path):
    with Server(tmp_path, starting_coins=10**6) as server:
        table = server.table("craps", players=3, **NO_CLOCKS["craps"])
        for player in table.players:
            for hop in (f"{low}{high}" for low in range(1, 7) for high in range(low, 7)):
                player.do("bet/1", on="hop", number=hop)
        path = f"/tables/{table.id}/stream"
        with unread_stream(server, path) as stalled, events(server, path) as views:
            until(lambda: metric(server, "croupier_open_streams") == 2)
            next(views)
            for _ in range(300):
                version = table.players[0].do("bet/1", on="field")["Version"]
                assert next(views)["Version"] == version
            server.stop()
            stalled.settimeout(30)
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
            # A stream that had never filled up would end in the ordinary way.
            with stalled.makefile("rb") as backlog, pytest.raises(ConnectionResetError):
                backlog.read()
        assert server.process.returncode == 0
        assert "Traceback" not in server.log.read_text()


def test_a_stop_answers_waiting_polls_ends_streams_and_exits_0(tmp_path, database):
    with Server(tmp_path, database) as server, ExitStack() as stack:
        table = server.table("craps")
        (ann,) = table.players
        with ann.stream() as own, events(server, f"/tables/{table.id}/stream") as public:
            view = next(own)
            next(public)
            polls = [HTTPConnection("127.0.0.1", server.port, timeout=20) for _ in range(3)]
            for poll in polls:
                stack.callback(poll.close)
                poll.request("GET", f"/v1{ann.path('refresh')}?since={view['Version']}&wait=30", headers=ann.headers)
            # Sent after the polls, so they are waiting once these are answered.
            assert [ann.view() for _ in polls] == [view] * 3
            server.process.terminate()
            # Had they held up the stop, they would have been cut off instead.
            assert [json.load(poll.getresponse())["data"] for poll in polls] == [view] * 3
            assert list(own) == list(public) == []
        assert server.process.wait(20) == 0
        assert '"level":"error"' not in server.log.read_text()
