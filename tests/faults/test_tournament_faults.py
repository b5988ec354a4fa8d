"""Tournaments through downtime, held and damaged rows, restores, copies and pruning."""

import json
import time
from datetime import datetime

import pytest

from croupier.service.tables.scheduler import Scheduler
from croupier.service.transactions import directing
from tests.faults.commands import succeeds
from tests.faults.test_audit import alter, change_amounts, faults
from tests.faults.test_copying import copy, rows
from tests.faults.test_stalls import has_dealt, held, table_with_a_clock
from tests.faults.tools import NO_CLOCKS, at_once, sql
from tests.kit import InProcess, Server, ok, refused, until
from tests.tournaments import Cup, showdown

DAY = 24 * 60 * 60


@pytest.fixture(scope="module")
def server(postgres, tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("tournaments"), postgres.new_database(), sandbox=True) as server:
        yield server
        server.audit()
    assert "Traceback" not in server.log.read_text() and "write_failed" not in server.log.read_text()


def move_to(server, cup):
    for each in (cup, *cup.players):
        each.server = server


def is_seated(player):
    """Unlike a read of the tournament, this takes in no report."""
    return player.send("refresh").is_success


def play_out(cup):
    while cup.view()["Status"] == "Running":
        for player in filter(is_seated, cup.players):
            if move := next((move for move in ("deal", "allIn", "call") if move in _offered(player)), None):
                player.send(move)
    assert (cup.view()["Status"], sum(cup.each("Prize"))) == ("Finished", 100 * len(cup.players))
    cup.server.audit()


def _offered(player):
    answer = player.send("refresh")
    return [each["Action"] for each in ok(answer)["You"]["Actions"]] if answer.is_success else []


def test_the_level_clock_stands_still_while_no_server_runs(tmp_path, database):
    def seconds_left():
        answer = server.http.get(f"/tournaments/{cup.id}")
        times = (answer.headers["X-Server-Time"], ok(answer)["tournament"]["NextLevelAt"])
        now, next_level = map(datetime.fromisoformat, times)
        return (next_level - now).total_seconds()

    with Server(tmp_path, database) as server:
        cup = Cup(server, 2, levelSeconds=300)
        before = seconds_left()
        server.kill()
        # As if all that is stored had happened an hour ago.
        sql(database, "UPDATE house SET beat_at = beat_at - 3600000, paused = paused - 3600000")
        server.start()
        after = seconds_left()
        assert (cup.view()["Level"], before - 30 < after <= before + 3) == (1, True)
        until(lambda: seconds_left() < after - 0.1)


@pytest.mark.parametrize("row", ["tournaments WHERE id = {0}", "tables WHERE id = {1}", "players WHERE id = {2}"])
def test_a_held_row_puts_off_the_places_and_holds_up_nobody_else(server, row, monkeypatch):
    cup = Cup(server, 4, seats=3, prizes="100")
    (bystander,) = server.table("craps", **NO_CLOCKS["craps"]).players
    table, other = cup.tables()
    winner, loser = table.players
    tries, catching_up = [], directing.catching_up
    monkeypatch.setattr(directing, "catching_up", lambda key: tries.append(key) or catching_up(key))
    with held(server.database, row.format(cup.id, other.id, other.players[0].id)):
        began = time.monotonic()
        showdown(table, winner, loser)
        timed = table_with_a_clock(server)
        until(lambda: bystander.do("bet/1", on="field") and has_dealt(timed))
        assert is_seated(loser)
        assert 0 < len(tries) <= time.monotonic() - began + 1
    until(lambda: not is_seated(loser))
    assert [len(each.players) for each in cup.tables()] == [3]


def test_a_tournament_goes_on_without_the_row_of_a_player_who_is_out(server):
    cup = Cup(server, 3, prizes="100")
    winner, second, third = cup.players
    (table,) = cup.tables()
    showdown(table, winner, third)
    (table,) = cup.tables()
    with held(server.database, f"players WHERE id = {third.id}"):
        showdown(table, winner, second)
        until(lambda: not is_seated(winner), 10)
    assert cup.each("Place") == [1, 2, 3]


def test_a_start_that_waits_for_its_host_fails_no_other_move(server):
    cup = Cup(server, 2, entrants=3)
    cup.host.do(f"withdraw/{cup.id}")
    third, last = server.player(), server.player()
    third.game = last.game = "poker"
    third.do(f"enter/{cup.id}")
    (bystander,) = server.table("craps", **NO_CLOCKS["craps"]).players

    def play():
        for _ in range(20):
            bystander.do("bet/1", on="field")
            time.sleep(0.05)

    with held(server.database, f"players WHERE id = {cup.host.id}"):
        answer, _ = at_once(lambda: last.send(f"enter/{cup.id}"), play)
    assert "is locked" in refused(answer, 503).sentence
    assert last.do(f"enter/{cup.id}")["tournament"]["Status"] == "Running"


def test_of_many_who_enter_at_once_only_those_who_fit_pay(casino):
    cup = Cup(casino, 1, entrants=5, seats=2)
    late = [casino.player() for _ in range(8)]
    answers = at_once(*(lambda each=each: each.get(f"/player/{each.id}/poker/enter/{cup.id}") for each in late))
    assert [refused(each).code for each in answers if not each.is_success] == ["tournament_started"] * 4
    assert [each.balance() for each in late] == [900 if each.is_success else 1000 for each in answers]
    casino.audit()


def test_a_bot_that_waits_for_a_start_is_not_hired_again(casino):
    first, second = (Cup(casino, 1, entrants=3) for _ in range(2))
    entered = [cup.host.do("addBot", tournament=cup.id)["tournament"]["Entrants"] for cup in (first, second)]
    seated = casino.table("craps").players[0].do("addBot")["Players"]
    people = {first.host.id, second.host.id}
    bots = [each["Id"] for some in entered for each in some if each["Id"] not in people]
    assert len({*bots, *(each["Id"] for each in seated if each["Bot"])}) == 3


@pytest.fixture
def unreported(tmp_path, monkeypatch):
    """A stopped server's running tournament, in which a player has lost their last chip and has no place yet."""

    async def ignore(self, _tournament, reporting):
        self._rest(reporting, 1000)

    with monkeypatch.context() as patch, InProcess(tmp_path, sandbox=True) as server:
        cup = Cup(server, 4, seats=3, chips=777, prizes="70,30")
        table, other = cup.tables()
        other.players[0].do("deal")
        patch.setattr(Scheduler, "_take_in", ignore)
        showdown(table, *table.players)
        succeeds("backup", tmp_path / "saved.db", "--database", server.database)
    return cup, table.players[1]


def test_a_restored_tournament_takes_in_the_report_that_was_waiting_and_plays_on(tmp_path, unreported):
    cup, loser = unreported
    succeeds("restore", tmp_path / "saved.db", "--database", cup.server.database)
    with InProcess(tmp_path) as server:
        move_to(server, cup)
        until(lambda: not is_seated(loser), 10)
        play_out(cup)


def test_a_tournament_is_copied_there_and_back_in_mid_play(tmp_path, postgres, unreported):
    cup, loser = unreported
    first, there, back = cup.server.database, postgres.new_database(), f"sqlite:///{tmp_path / 'back.db'}"
    assert "400 in prize pools" in copy(first, there).stdout
    assert rows(there) == rows(first)
    succeeds("reseed", "--database", there)
    with InProcess(tmp_path, there) as server:
        move_to(server, cup)
        until(lambda: not is_seated(loser), 10)
        assert cup.host.do("createTournament/Next")["tournament"]["Id"] == cup.id + 1
    copy(there, back)
    with InProcess(tmp_path, back) as server:
        move_to(server, cup)
        play_out(cup)


@pytest.mark.parametrize("damage", ["row", "table", "lost tables"])
def test_a_damaged_tournament_stops_no_other_clock_and_goes_on_once_mended(tmp_path, unreported, damage, monkeypatch):
    cup, loser = unreported
    url = cup.server.database
    name, key = ("tables", 2) if damage == "table" else ("tournaments", cup.id)
    ((state,),) = sql(url, f"SELECT state FROM {name} WHERE id = {key}")
    damaged = state.replace('"Running"', '"Finished"').replace("[1,2]", "[]") if damage == "lost tables" else "[1,"
    sql(url, f"UPDATE {name} SET state = '{damaged}' WHERE id = {key}")
    tries, catching_up = [], directing.catching_up
    monkeypatch.setattr(directing, "catching_up", lambda key: tries.append(key) or catching_up(key))
    began = time.monotonic()
    with InProcess(tmp_path) as server:
        timed = table_with_a_clock(server)
        until(lambda: has_dealt(timed))
        listed = ok(server.http.get("/tournaments", params={"entrants": False}))["tournaments"]
        assert len(listed) == (damage in ("table", "lost tables"))
    assert 0 < len(tries) <= time.monotonic() - began + 1
    assert "tournament 1" in faults(url)
    sql(url, f"UPDATE {name} SET state = '{state}' WHERE id = {key}")
    with InProcess(tmp_path) as server:
        move_to(server, cup)
        until(lambda: not is_seated(loser))
        server.audit()


def test_the_audit_names_what_has_been_altered(unreported):
    url = unreported[0].server.database
    saved = {name: sql(url, f"SELECT id, state FROM {name}") for name in ("tables", "tournaments")}

    def found():
        said = faults(url)
        for name, states in saved.items():
            for key, state in states:
                sql(url, f"UPDATE {name} SET state = '{state}' WHERE id = {key}")
        return said

    def reseat(change):
        """Gives table 2 other seats, which `change` makes from those of tables 1 and 2."""
        stored = [json.loads(state) for _, state in sorted(saved["tables"])]
        seats = [next(part for part in each if "player" in str(part) and len(part) == 2) for each in stored]
        seats[1][:] = change(*seats)
        alter(url, f"UPDATE tables SET state = '{json.dumps(stored[1])}' WHERE id = 2")

    change_amounts(url, 1, {1554: 1553})
    assert "tournament 1 has 3107 chips on its tables, and should have 3108" in found()
    for change in (lambda first, second: [*second, [3, *first[0][1:]]], lambda _, second: second[:1]):
        reseat(change)
        assert "tournament 1 does not have each remaining player at exactly one table" in found()
    alter(url, "UPDATE tournaments SET state = replace(state, '[1,2]', '[1]')")
    assert "tournament 1 and the tables disagree about which of them are in play" in found()
    alter(url, "UPDATE tournaments SET state = replace(state, '[1,null,null,0,0]', '[1,null,null,5,0]')")
    assert "tournament 1 has taken 95 coins from player 1, but their ledger entries there sum to 100" in found()
    alter(url, "UPDATE ledger SET table_amount = 101, house_amount = -1 WHERE reason = 'BuyIn' AND player_id = 2")
    assert "tournament 1 has taken 100 coins from player 2, but their ledger entries there sum to 101" in found()


def test_buy_ins_that_are_carried_forward_stay_in_their_pools(tmp_path, database):
    with InProcess(tmp_path, database, sandbox=True, keep_days=1) as server:
        running, waiting = Cup(server, 3, prizes="70,30"), Cup(server, 1, entrants=3)
        running.host.do(f"enter/{waiting.id}")
        (table,) = running.tables()
        showdown(table, *running.players[:2])
        # Otherwise the blinds would rise all day, and end the tournament.
        ok(server.http.post(f"/tables/{table.id}/pause", headers=running.host.headers))
        assert running.view()["Paused"]
        server.skip(DAY + 60)
        assert [(each["Reason"], each["Amount"]) for each in running.host.ledger()] == [("CarriedForward", 800)]
        assert table.rounds() == []
        server.audit()
        play_out(running)
        waiting.host.do(f"cancelTournament/{waiting.id}")
        server.skip(2 * DAY)
        assert running.host.balance() == 900 + running.each("Prize")[0]
        server.audit()
