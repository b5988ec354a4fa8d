"""Two servers on one PostgreSQL database, asked for the same thing at the same moment."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import pytest

from croupier.storage import notices
from croupier.storage.database import Database
from tests.faults.tools import (
    GAMES,
    NO_CLOCKS,
    at_once,
    connect,
    keyed,
    past_503,
    running,
    sql,
    stakes,
    via,
    waiting_poll,
)
from tests.kit import PASSWORD, Server, events, ok, profile, refused, until

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres):
    # With an option that has a space, which every connection must read alike.
    folder, url = tmp_path_factory.mktemp("races"), postgres.new_database() + "?options=-c%20work_mem%3D8MB"
    with running(Server(folder, url), Server(folder, url)) as servers:
        yield servers
        servers[0].audit()


@contextmanager
def starting_gate(url):
    """Lets both servers read and neither write, until both are waiting: only their own locks keep them apart."""
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with connect(url) as gate:
        gate.execute("BEGIN")
        gate.execute("LOCK TABLE tables, players IN SHARE MODE")
        yield
        until(lambda: sql(url, waiting)[0][0] >= 2, 60)


def race(pair, *sends):
    """The answers, successes first."""
    with ThreadPoolExecutor(len(sends)) as threads, starting_gate(pair[0].database):
        answers = [threads.submit(past_503, send) for send in sends]
    return sorted((answer.result() for answer in answers), key=lambda answer: answer.status_code)


def on_both(pair, player):
    """The player at each server, with their account and table in its cache."""
    twins = [via(server, player) for server in pair]
    for twin in twins:
        twin.send("refresh")
    return twins


@pytest.mark.parametrize("game", GAMES)
def test_one_player_gets_the_last_seat(pair, game):
    table = pair[0].table(game, seats=2, **NO_CLOCKS[game])
    rivals = [server.player() for server in pair]
    for rival in rivals:
        rival.game = game
    won, lost = race(pair, *(lambda rival=rival: rival.send(f"join/{table.id}") for rival in rivals))
    ok(won)
    assert refused(lost).code == "table_full"
    assert len(table.view()["Players"]) == 2
    assert sorted(rival.send("refresh").status_code for rival in rivals) == [200, 400]


def test_a_seat_just_taken_on_one_is_not_given_away_as_abandoned_by_the_other(pair):
    late = pair[1].player()
    table = pair[0].table("blackjack", seats=1)
    assert late.refused(f"join/{table.id}").code == "table_full"


def test_a_player_who_joins_two_tables_at_once_ends_with_one_seat(pair):
    ann = pair[0].player()
    tables = [ann.create("poker"), ann.create("poker")]
    joins = zip(on_both(pair, ann), tables, strict=True)
    for answer in race(pair, *(lambda twin=twin, table=table: twin.send(f"join/{table.id}") for twin, table in joins)):
        ok(answer)
    assert sorted(len(table.view()["Players"]) for table in tables) == [0, 1]
    assert ann.balance() == 800


def test_one_balance_cannot_be_spent_in_two_games(pair):
    at_cards = pair[0].table("blackjack", players=2, **NO_CLOCKS["blackjack"]).players[0]
    at_dice = via(pair[1], at_cards)
    at_dice.join(at_dice.create("craps"))
    won, lost = race(pair, lambda: at_cards.send("bet/600"), lambda: at_dice.send("bet/600"))
    ok(won)
    refused(lost)
    assert stakes(at_cards) == [600]
    assert at_cards.balance() == at_dice.balance() == 400


def test_one_key_sent_to_both_acts_once(pair):
    twins = on_both(pair, pair[0].table("craps").players[0])
    first, second = race(pair, *(lambda twin=twin: twin.send("bet/10", keyed("once")) for twin in twins))
    assert ok(first) == ok(second)
    assert stakes(twins[0]) == [10]


def test_one_key_on_two_different_requests_serves_one(pair):
    here, there = on_both(pair, pair[0].table("craps").players[0])
    won, lost = race(pair, lambda: here.send("bet/10", keyed("once")), lambda: there.send("bet/20", keyed("once")))
    assert refused(lost, 409).code == "key_reused"
    assert stakes(here) == [1000 - ok(won)["You"]["Balance"]]


def test_of_two_moves_on_one_version_one_is_stale(pair):
    twins = on_both(pair, pair[0].table("craps").players[0])
    version = twins[0].view()["Version"]
    won, lost = race(pair, *(lambda twin=twin: twin.send("bet/10", version=version) for twin in twins))
    ok(won)
    assert refused(lost, 409).code == "stale_version"
    assert stakes(twins[0]) == [10]


def test_one_username_is_registered_once(pair):
    here, there = (server.http for server in pair)
    won, lost = race(
        pair,
        lambda: here.post("/register", json=profile("Twin")),
        lambda: there.post("/register", json=profile("tWIN")),
    )
    ok(won)
    assert refused(lost).code == "name_taken"


def test_a_clock_that_both_see_fall_due_runs_once(pair):
    table = pair[0].table("poker", players=2, turnSeconds=3, autoDealSeconds=0)
    dealt = table.players[0].do("deal")
    with starting_gate(pair[0].database):
        # The turn runs out while neither server can write.
        time.sleep(3)
    until(lambda: table.view()["Finished"])
    for server in pair:
        past_503(lambda server=server: via(server, table.players[0]).send("check"))
    (hand,) = table.rounds()
    assert [move["Action"] for move in hand["Moves"]] == ["smallBlind", "bigBlind", "fold"]
    assert table.view()["Version"] == dealt["Version"] + 1
    assert "clock_failed" not in "".join(server.log.read_text() for server in pair)


def test_bots_move_once(pair):
    table = pair[0].table("blackjack", **NO_CLOCKS["blackjack"])
    twins = on_both(pair, table.players[0])
    for twin in twins:
        twin.do("addBot")

    def stand_until_settled(player, turn):
        if "stand" in player.actions():
            player.do("stand")
        return len(table.rounds()) > turn

    for turn in range(10):
        twin = twins[turn % 2]
        twin.do("bet/1")
        until(partial(stand_until_settled, twin, turn))
    twins[0].do("leave")
    rounds = table.rounds()
    for played in rounds:
        bettors = [move["PlayerId"] for move in played["Moves"] if move["Action"] == "bet"]
        assert sorted(bettors) == sorted(result["Id"] for result in played["Results"])
        sums = f"SELECT player_id, sum(player_amount) FROM ledger WHERE round_id = {played['Id']} GROUP BY 1"
        assert dict(sql(pair[0].database, sums)) == {result["Id"]: result["WinMoney"] for result in played["Results"]}
    assert [len(played["Results"]) for played in rounds] == [3] * 10


def test_a_read_is_never_older_than_a_move_that_the_other_has_answered(pair):
    def bet_and_look(twins):
        for turn in range(25):
            mover, looker = twins[turn % 2], twins[1 - turn % 2]
            answered = mover.do("bet/1", on="field")
            assert looker.view() == answered
            assert ok(looker.get(f"/tables/{mover.table.id}"))["Version"] == answered["Version"]
            assert looker.balance() == answered["You"]["Balance"]

    # Without the wake-ups, which must have no part in this.
    sql(pair[0].database, f"SELECT pg_terminate_backend(pid) {LISTENERS}")
    players = [on_both(pair, pair[0].table("craps").players[0]) for _ in range(3)]
    at_once(*(lambda twins=twins: bet_and_look(twins) for twins in players))


@pytest.mark.parametrize("first_try", ["refresh", "bet/1"])
def test_a_revoked_token_is_dead_on_both(pair, first_try):
    here, there = on_both(pair, pair[0].table("craps").players[0])
    ok(here.server.http.post("/logout", headers=here.headers))
    assert there.refused(first_try, 401).code == here.refused(first_try, 401).code == "bad_token"


def test_a_new_password_ends_the_other_tokens_streams_on_the_other_server(pair):
    here, there = on_both(pair, pair[0].table("craps").players[0])
    there.login()
    with there.stream() as views:
        next(views)
        body = {"Password": PASSWORD, "NewPassword": "Changed#456"}
        ok(here.server.http.post(f"/player/{here.id}/password", json=body, headers=here.headers))
        here.do("bet/1")
        assert list(views) == []


def test_a_move_wakes_polls_and_streams_on_the_other_server(pair):
    here, there = on_both(pair, pair[0].table("craps").players[0])
    url = pair[0].database

    def assert_woken(before_the_move):
        with there.stream() as own, events(pair[1], f"/tables/{here.table.id}/stream") as public:
            version = next(own)["Version"]
            assert next(public)["Version"] == version
            with ThreadPoolExecutor() as threads:
                poll = waiting_poll(threads, there)
                before_the_move()
                answered = here.do("bet/1")
                assert ok(poll.result(20)) == next(own) == answered
            assert next(public)["Version"] == answered["Version"]

    def listeners():
        return set(sql(url, f"SELECT pid {LISTENERS}"))

    until(lambda: len(listeners()) == 2)
    assert_woken(lambda: None)
    dropped = listeners()
    assert_woken(lambda: sql(url, f"SELECT pg_terminate_backend(pid, 10000) {LISTENERS}"))
    until(lambda: len(listeners() - dropped) == 2)


def test_a_poll_is_woken_without_a_notice_while_another_watched_table_is_corrupt(pair):
    url = pair[0].database
    here, there = on_both(pair, pair[0].table("craps").players[0])
    _, victim = on_both(pair, pair[0].table("craps").players[0])
    ((state,),) = sql(url, f"SELECT state FROM tables WHERE id = {victim.table.id}")
    change = f"UPDATE tables SET revision = revision + 1, state = '{{}}' WHERE id = {victim.table.id}".format
    with ThreadPoolExecutor() as threads:
        polls = [waiting_poll(threads, each) for each in (there, victim)]
        sql(url, change("[1,"))
        try:
            sql(url, f"SELECT pg_terminate_backend(pid, 10000) {LISTENERS}")
            answered = here.do("bet/1")
            assert ok(polls[0].result(20)) == answered
            refused(polls[1].result(20), 500)
        finally:
            sql(url, change(state))


def test_a_move_is_announced_to_the_other_server(pair):
    """The slow poll would wake its watchers too, only later."""
    (ann,) = pair[0].table("craps").players

    async def hear():
        woken = asyncio.Queue()
        with closing(Database(pair[0].database)) as database:
            listening = asyncio.create_task(notices.listen(database, "another", woken.put_nowait))
            while woken.empty() and not listening.done():
                await asyncio.to_thread(ann.do, "bet/1")
            listening.cancel()
        return woken.get_nowait()

    assert asyncio.run(hear()) == ann.table.id
