"""`croupier bot` at the tables of a real server."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from runpy import run_path

import pytest

from croupier import simulate
from tests.kit import PASSWORD, ROOT, InProcess, Server, clean_environment, croupier, ok, until
from tests.tournaments import Cup, showdown

pytestmark = pytest.mark.slow

PAIRS = ROOT / "examples/bots/pairs.py"


@contextmanager
def running(server, folder, *arguments, **settings):
    command = [sys.executable, "-m", "croupier", "bot", *map(str, arguments), "--url", server.url, "--log", "bot.log"]
    environment = clean_environment(**settings) | {"XDG_CONFIG_HOME": str(folder), "HOME": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    last, errors = process.communicate(timeout=60)
    assert len(last.splitlines()) == 1 and "Traceback" not in errors, last + errors
    return process.returncode, last


def host(player, table, power):
    ok(player.server.http.post(f"/tables/{table.id}/{power}", headers=player.headers))


def test_one_file_plays_in_a_simulation_a_match_and_at_a_live_table_across_a_restart(tmp_path):
    simulated = simulate("poker", [run_path(str(PAIRS))["decide"], "house:caller"], 10)["Bots"][0]
    assert simulated["Illegal"] == simulated["Crashes"] == 0
    matched = croupier("match", "poker", PAIRS, "house:caller", "--rounds", 10, "--json", tmp_path / "out.json")
    assert matched.returncode == 0 and json.loads((tmp_path / "out.json").read_text())["Bots"][0]["Illegal"] == 0

    def hands():
        answer = server.http.get("/tables/1/rounds", params={"limit": 1})
        return sum(each["Id"] for each in ok(answer)["rounds"]) if answer.is_success else 0

    with Server(tmp_path) as server:
        with running(server, tmp_path, "poker", PAIRS) as bot:
            until(lambda: hands() >= 2, 60)
            server.kill()
            server.start()
            before = hands()
            until(lambda: hands() >= before + 3, 60)
            bot.send_signal(signal.SIGINT)
            status, line = ending(bot)
        name = line.split()[0]
        assert status == 130 and name.startswith("pairs-") and "has left table 1" in line and "Faults: 0" in line
        assert name not in [player["Username"] for player in ok(server.http.get("/tables/1"))["Players"]]
        with running(server, tmp_path, "poker", PAIRS, "--rounds", 1) as bot:
            status, line = ending(bot)
        assert status == 0 and line.startswith(f"{name} has left table 1. Rounds: 1.")
        assert [file.stat().st_mode & 0o777 for file in tmp_path.rglob("bots/*.json")] == [0o600]
        server.audit()


def test_a_fault_gets_the_default_move_and_a_broke_bot_stops(sqlite_casino, tmp_path):
    (tmp_path / "wild.py").write_text('def decide(view):\n    return ("bet", 10) if not view["RoundId"] else 1 / 0\n')
    player = sqlite_casino.player(balance=10)
    table = player.create("blackjack")
    table.script("2h Ts 3d Tc")
    with running(sqlite_casino, tmp_path, "blackjack", "wild.py", "--table", table.id, token=player.token) as bot:
        status, line = ending(bot)
    assert status == 1 and "is broke" in line and "Won: -10. Faults: 1." in line
    assert "ZeroDivisionError" in (tmp_path / "bot.log").read_text() and table.view()["Players"] == []


def test_the_dice_are_rolled_for_a_bot_that_waits_out_a_pause_and_stops_at_a_close(sqlite_casino, tmp_path):
    source = """
def decide(view):
    return None if view["Players"][0]["Bets"] else {"Action": "bet", "Coins": 1, "On": "pass"}
"""
    (tmp_path / "line.py").write_text(source)
    owner = sqlite_casino.player()
    table = owner.create("craps")
    host(owner, table, "pause")
    account = {"username": "line bettor", "password": PASSWORD}
    with running(sqlite_casino, tmp_path, "craps", "line.py", "--table", table.id, **account) as bot:
        until(lambda: table.view()["Players"], 60)
        host(owner, table, "resume")
        until(lambda: len(table.rounds()) > 5)
        host(owner, table, "close")
        status, line = ending(bot)
    assert status == 0 and line.startswith("line bettor has stopped") and "was closed" in line and "Faults: 0" in line


def test_a_house_style_that_waits_for_a_person_opens_with_its_own_bet(sqlite_casino, tmp_path):
    player = sqlite_casino.player()
    table = player.create("blackjack")
    table.script("Th 9s Td 9c")
    place = ["--table", table.id, "--rounds", 1]
    with running(sqlite_casino, tmp_path, "blackjack", "house:basic", *place, token=player.token) as bot:
        status, line = ending(bot)
    assert status == 0 and "Won: +10. Faults: 0." in line


def test_a_bot_that_never_bets_does_not_hold_up_a_table_with_company(sqlite_casino, tmp_path):
    (tmp_path / "idle.py").write_text('def decide(view):\n    return "stand" if view["Phase"] == "Playing" else None\n')
    table = sqlite_casino.table("blackjack", players=1, betSeconds=1)
    table.script("Th 9s Td 9c")
    place = ["--table", table.id, "--rounds", 1]
    with running(sqlite_casino, tmp_path, "blackjack", "idle.py", *place, token=sqlite_casino.player().token) as bot:
        status, line = ending(bot)
    assert status == 0 and "Won: +1. Faults: 1." in line


def test_a_bot_rebuys_at_a_private_table_until_it_is_kicked(sqlite_casino, tmp_path):
    table = sqlite_casino.table("poker", players=1, access="private", autoDealSeconds=0)
    owner, guest = table.players[0], sqlite_casino.player()
    table.script("2h As 7d Ad Kc Qd 9s 4h 3c")
    place = ["--table", table.id, "--code", owner.view()["Code"]]
    with running(sqlite_casino, tmp_path, "poker", "house:caller", *place, token=guest.token) as bot:
        until(lambda: "allIn" in owner.actions(), 60)
        owner.do("allIn")
        until(lambda: guest.balance() == 600)
        host(owner, table, f"kick/{guest.id}?ban=true")
        until(lambda: ("fold" in owner.actions() and owner.send("fold") and False) or bot.poll() is not None)
        status, line = ending(bot)
    assert status == 1 and f"was kicked from table {table.id}" in line
    again = croupier("bot", "poker", "house:caller", *place, "--url", sqlite_casino.url, token=guest.token)
    assert again.returncode == 1 and len(again.stderr.splitlines()) == 1


def test_a_bot_plays_omaha_only_if_it_asks_to(tmp_path):
    with InProcess(tmp_path) as server:
        rules = {"showdown": "muck", "timeBankSeconds": 30, "newcomers": "post", "rejoinSeconds": 600}
        table = server.table("poker", players=1, variant="omaha", autoDealSeconds=0, **rules)
        owner = table.players[0]
        with running(server, tmp_path, "poker", "house:default", "--rounds", 1) as bot:
            assert f"at table {table.id + 1} " in bot.stderr.readline()
        # The second visit must bring back the stack of the first.
        for _ in range(2):
            with running(server, tmp_path, "poker", "house:caller", "--option", "variant=Omaha", "--rounds", 1) as bot:
                until(lambda: ("fold" in owner.actions() and owner.send("fold") and False) or bot.poll() is not None)
                status, line = ending(bot)
            assert status == 0 and f"has left table {table.id}. Rounds: 1." in line and "Faults: 0" in line


def test_a_bot_withdraws_before_a_tournament_and_comes_back_to_play_it_at_a_new_table(sqlite_casino, tmp_path):
    cup, guest = Cup(sqlite_casino, 3, entrants=5, seats=3, prizes="100", access="private"), sqlite_casino.player()
    command = ["poker", "house:caller", "--tournament", cup.id, "--code", cup.code]
    with running(sqlite_casino, tmp_path, *command, token=guest.token) as bot:
        assert f"in tournament {cup.id} " in bot.stderr.readline() and guest.balance() == 900
        bot.send_signal(signal.SIGINT)
        status, line = ending(bot)
    assert status == 130 and "has withdrawn" in line and guest.balance() == 1000

    guest.game = "poker"
    guest.do(f"enter/{cup.id}", code=cup.code)
    cup.host.do(f"startTournament/{cup.id}")
    cup.players.append(guest)
    first, other = sorted(cup.tables(), key=lambda table: guest not in table.players)
    showdown(first, guest, *(each for each in first.players if each is not guest))
    guest.do("leave")

    def rivals_fold():
        for rival in other.players:
            rival.send("fold")
        return guest.id in [each["PlayerId"] for each in other.events(guest) if each.get("Action") == "call"]

    with running(sqlite_casino, tmp_path, "poker", "house:caller", "--table", first.id, token=guest.token) as bot:
        until(rivals_fold, 60)
        cup.host.do(f"cancelTournament/{cup.id}")
        status, line = ending(bot)
    assert status == 0 and "was cancelled. Faults: 0." in line


def test_a_page_as_the_url_and_closed_registration_each_get_a_line_that_says_what_to_do(tmp_path):
    folders = {"XDG_CONFIG_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with InProcess(tmp_path, registration="closed") as server:
        for path, words in (("/docs", "/docs; give its address without a page"), ("/v1/", "set CROUPIER_TOKEN")):
            done = croupier("bot", "craps", "house:passLine", "--url", server.url + path, variables=folders)
            assert done.returncode == 1 and len(done.stderr.splitlines()) == 1 and words in done.stderr, done.stderr
