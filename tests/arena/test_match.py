"""`croupier match`, with real bot processes."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from pokerkit import HandHistory
from typer.testing import CliRunner

from benchmarks import matches
from croupier import simulate
from croupier.arena.match.plan import make_plan
from croupier.arena.match.report import report
from croupier.arena.match.session import Outcome, Score
from croupier.arena.match.standings import Standings
from croupier.cli import cli
from tests.kit import ROOT, clean_environment, croupier, require, until

pytestmark = pytest.mark.slow

RANDOM = """
import random
def decide(view):
    return random.choice(["call", "call", "fold", "allIn"] if view["Board"] else ["call"])
"""
FAULTS = ("Timeouts", "Illegal", "Crashes", "Skipped")


def write(folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)


def match(folder, *arguments, **variables):
    done = croupier("match", *arguments, "--json", "out.json", "--log", "bots.log", cwd=folder, variables=variables)
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "out.json").read_text()), done.stdout


def faults(bot):
    return tuple(bot[key] for key in FAULTS)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_manual_goes_from_an_empty_file_to_a_report(tmp_path):
    source, command = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)[:2]
    write(tmp_path, mine=source)
    assert command.startswith("croupier match ")
    result, shown = match(tmp_path, *shlex.split(command)[2:], "--rounds", "0.04k")
    assert [(bot["Rounds"], faults(bot)) for bot in result["Bots"]] == [(80, (0, 0, 0, 0))] * 3
    assert "mine.py" in shown and "Cross table" in (tmp_path / "report.html").read_text()


def test_two_callers_draw_and_see_each_deal_once_and_never_the_seed(tmp_path):
    source = """
import os, sys
from neighbour import MOVE
seen = {}
def decide(view):
    cards = [player["Cards"] for player in view["Players"] if player["Cards"]]
    assert [seen.setdefault(view["RoundId"], cards[0])] == cards
    assert "918273" not in repr((view, sys.orig_argv, dict(os.environ)))
    print("\\x1b[2J", "x" * 2000)
    return MOVE
if __name__ == "__main__":
    sys.exit(1)
"""
    for folder in (tmp_path / "ann's bots", tmp_path / "<b>"):
        folder.mkdir()
        (folder / "bot.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
        write(folder, neighbour='MOVE = "call"')
    bots = ["ann's bots/bot.py", "<b>/bot.py"]
    more = ["--seed", 918273, "--hands", "hands.phhs", "--report", "report.html", "--option", "big_blind = 10"]
    result, shown = match(tmp_path, "poker", *bots, "--rounds", 41, *more, CROUPIER_SEED="918273")
    drawn = {"Rounds": 42, "Mean": 0, "Error": 0}
    assert result["Bots"] == [{"Name": name, **drawn, **dict.fromkeys(FAULTS, 0)} for name in bots]
    assert result["Pairs"] == [{"Bots": bots, **drawn, "Significant": False}]
    assert (result["Game"], result["Seed"], result["Unit"]) == ("poker", 918273, "bb/100")

    log = (tmp_path / "bots.log").read_text()
    assert "bots.log" in shown and "\x1b" not in log and len(log) < 270_000 and log.count("are left out") == 2
    page = (tmp_path / "report.html").read_text()
    assert "not significant" in page and "&lt;b&gt;/bot.py" in page and "<b>/" not in page and "//" not in page

    with (tmp_path / "hands.phhs").open("rb") as file:
        hands = list(HandHistory.load_all(file))
    assert len(hands) == 42 and all(hand.starting_stacks == [1000, 1000] for hand in hands)
    for there, back in zip(hands[::2], hands[1::2], strict=True):
        assert there.actions == back.actions and there.players == back.players[::-1]
        assert list(there)[-1].stacks == there.finishing_stacks


def test_the_cores_change_nothing_and_the_hands_add_up_to_the_figures(tmp_path):
    write(tmp_path, dice=RANDOM)
    files = []
    for cores in (1, 2):
        result, _ = match(tmp_path, "poker", "dice.py", "dice.py", "--rounds", 520, "--cores", cores, "--hands", "h")
        files.append([(tmp_path / name).read_text() for name in ("out.json", "h")])
    assert files[0] == files[1] and "????" not in files[0][1]
    wins = [
        dict(zip(hand.players, hand.finishing_stacks, strict=True))["dice.py #1"] - 200
        for hand in HandHistory.loads_all(files[0][1])
    ]
    pairs = [25 * (there + back) for there, back in zip(wins[::2], wins[1::2], strict=True)]
    mean = sum(pairs) / 260
    error = 1.9692 * (sum((pair - mean) ** 2 for pair in pairs) / 259 / 260) ** 0.5
    assert (result["Bots"][0]["Mean"], result["Bots"][0]["Error"]) == pytest.approx((mean, error), rel=1e-3)


def test_a_round_robin_counts_the_faults_of_bots_that_hang_and_crash(tmp_path):
    require(shutil.which("node"), "node")
    result = matches.round_robin(tmp_path, 4, 24, "--move-seconds", 1).result
    hangs, crashes, node, student = result["Bots"]
    assert len(result["Pairs"]) == 6 and {bot["Rounds"] for bot in result["Bots"]} == {72}
    assert hangs["Timeouts"] == hangs["Skipped"] + 10 > 18 and hangs["Crashes"] == 0
    assert crashes["Crashes"] > 18 and crashes["Timeouts"] == crashes["Skipped"] == 0
    assert faults(node) == faults(student) == (0, 0, 0, 0) and student["Mean"] > hangs["Mean"]
    log = (tmp_path / "bots.log").read_text()
    assert "[crashes.py] KeyError: 'Hand'" in log and "exited with status 3" in log


def test_a_bot_is_dropped_at_the_same_point_on_any_number_of_cores(tmp_path):
    # With two cores, the second table has begun with its real moves by the time that the first drops it.
    write(tmp_path, quits='import sys\ndef decide(view):\n    return "allIn" if view["RoundId"] < 3 else sys.exit()')
    bots, files = ["quits.py", "house:caller", "house:caller"], []
    for cores in (1, 2):
        result, shown = match(tmp_path, "poker", *bots, "--rounds", 16, "--cores", cores, "--hands", "h")
        files.append([(tmp_path / name).read_text() for name in ("out.json", "h")])
    assert files[0] == files[1] and files[0][1].count("cbr 200") == 4
    assert result["Bots"][0]["Crashes"] == result["Bots"][0]["Skipped"] + 10
    assert "quits.py kept failing and was dropped" in shown and "later opponents" in shown


def test_a_value_that_json_cannot_hold_is_an_illegal_move_and_no_crash(tmp_path):
    source = """
from types import MappingProxyType
def decide(view):
    return {(1, 2): 3} if view["Phase"] == "River" else MappingProxyType({"Action": "call"})
"""
    write(tmp_path, odd=source)
    result, _ = match(tmp_path, "poker", "odd.py", "house:caller", "--rounds", 4)
    assert faults(result["Bots"][0]) == (0, 4, 0, 0)


def test_the_report_says_whom_a_bot_is_clear_of_and_when_the_ranking_is_uneven():
    plan = make_plan("poker", ["house:caller"] * 3, 20, 0, None, {})

    def page(tables):
        standings = Standings(plan)
        for session in list(plan.sessions())[:tables]:
            # The first two bots draw, and both beat the third.
            wins = [(3 + deal % 2) * (2 in session.bots) for deal in session.deals]
            scores = [Score([sign * win for win in wins], [4] * 10, [False] * 10) for sign in (1, -1)]
            standings.add(Outcome(session, dict(zip(session.bots, scores, strict=True))))
        return report(standings.figures())

    assert page(3).count("(clear of 3)") == 1 and "uneven" not in page(3) and "uneven" in page(2)


def test_stray_lines_and_a_late_answer_shift_nothing_and_starting_takes_no_move_time(tmp_path):
    chatty = """
import json, subprocess, sys, time
print("Loading")
time.sleep(1.1)
for line in sys.stdin:
    view = json.loads(line)
    if view["RoundId"] == 3 and view["Phase"] == "River" and view["You"]["Id"] == 1:
        open("child", "w").write(str(subprocess.Popen(["sleep", "600"]).pid))
        time.sleep(3)
    print("thinking", 42, {"Debug": 1}, "", sep="\\n")
    print(json.dumps({"Action": "check" if view["Board"] else "call"}), end="\\r\\n")
"""
    write(tmp_path, chatty=chatty)
    command = f"cmd:{sys.executable} chatty.py"
    result, _ = match(tmp_path, "poker", command, "house:caller", "--rounds", 8, "--move-seconds", 1)
    assert faults(result["Bots"][0]) == (1, 0, 0, 0) and result["Bots"][0]["Mean"] == 0
    assert is_gone(int((tmp_path / "child").read_text()))


def test_other_games_give_each_bot_the_same_deals_and_large_tables_rotate(tmp_path):
    result, _ = match(tmp_path, "craps", "house:passLine", "HOUSE:passline", "--rounds", 200, "--hands", "rolls")
    alone = simulate("craps", ["house:passLine"], 200)["Bots"][0]
    assert [(bot["Mean"], bot["Error"]) for bot in result["Bots"]] == [(alone["Mean"], alone["Error"])] * 2
    assert (result["Pairs"][0]["Mean"], result["Pairs"][0]["Error"]) == (0, 0)
    dice = [json.loads(line)["Dice"] for line in (tmp_path / "rolls").read_text().splitlines()]
    assert dice[:200] == dice[200:]

    result, _ = match(tmp_path, "poker", *["house:caller"] * 4, "--seats", 3, "--rounds", 12)
    assert [(bot["Rounds"], bot["Mean"]) for bot in result["Bots"]] == [(36, 0)] * 4 and len(result["Pairs"]) == 6


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_match_and_ctrl_c_keeps_whole_deals(tmp_path, how):
    stalls = """
import subprocess, time
def decide(view):
    if view["RoundId"] == 4 and view["You"]["Id"] == 2:
        subprocess.Popen(["sleep", "600"])
        open("stalled", "w")
        time.sleep(600)
    return "call"
"""
    write(tmp_path, stalls=stalls)
    arguments = "match poker stalls.py house:caller --rounds 100 --move-seconds 600 --json out.json --report r.html"
    command = [sys.executable, "-m", "croupier", *arguments.split(), "--log", "bots.log"]
    with subprocess.Popen(command, cwd=tmp_path, env=clean_environment(), start_new_session=True) as process:
        try:
            until((tmp_path / "stalled").exists, 60)
            family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        finally:
            (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
    assert len(family) == 5
    until(lambda: all(map(is_gone, family)))
    if how == signal.SIGINT:
        result = json.loads((tmp_path / "out.json").read_text())
        assert (process.returncode, result["Complete"]) == (130, False)
        assert [(bot["Rounds"], bot["Mean"], faults(bot)) for bot in result["Bots"]] == [(6, 0, (0, 0, 0, 0))] * 2
        assert "stopped early" in (tmp_path / "r.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["poker", "missing.py"], "there is no file missing.py"),
        (["poker", "empty.py"], "empty.py has no function decide(view)"),
        (["poker", "broken.py"], "broken.py has a syntax error on line 2"),
        (["poker", "needy.py"], "on line 1: ModuleNotFoundError"),
        (["poker", "blind.py"], "with one argument"),
        (["poker", "."], "did you mean *.py?"),
        (["poker", "bot.js"], "did you mean 'cmd:node bot.js'?"),
        (["poker", "caller"], "did you mean house:caller?"),
        (["poker", "house:shark"], "'shark' is not a house style"),
        (["poker", "cmd:no-such-program"], "there is no program no-such-program"),
        (["poker", f"cmd:{sys.executable} needy.py"], "exited at once, with status 1: ModuleNotFoundError"),
        (["poker"], "needs a second bot"),
        (["pokr"], "'pokr' is not an installed game"),
        (["poker", "house:caller", "--option", "blind=2"], "'blind' is not an option"),
        (["poker", "house:caller", "--option", "ante=x"], "ante cannot be 'x'"),
        (["poker", "house:caller", "--seats", "3"], "--seats must be from 2"),
        (["poker", "house:caller", "--rounds", "0"], "--rounds must be"),
        (["poker", "house:caller", "--rounds", "1.2345k"], "--rounds must be"),
        (["poker", "house:caller", "--move-seconds", "nan"], "--move-seconds must be"),
        (["poker", "house:caller", "--report", "no/r.html"], "cannot write no/r.html"),
        (["poker", "house:caller", "--hands", "./kept.json"], "also given as --json"),
        (["poker", "house:caller", "--report", "empty.py"], "looks like a bot"),
    ],
)
def test_a_mistake_gets_one_line_before_any_play(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, empty="", broken="\ndef decide(view)\n", needy="import nowhere", blind="def decide(): pass")
    (tmp_path / "kept.json").write_text("earlier")
    done = CliRunner().invoke(cli, ["match", *arguments, "house:caller", "--json", "kept.json"])
    assert done.exit_code == 2 and len(done.output.splitlines()) == 1 and words in done.output, done.output
    assert (tmp_path / "kept.json").read_text() == "earlier"


def test_one_run_names_every_file_that_cannot_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for encoding in ("latin-1", "utf-16"):
        (tmp_path / f"{encoding}.py").write_text('NAME = "Zoë"', encoding)
    write(tmp_path, asks="input()")
    done = CliRunner().invoke(cli, ["match", "poker", "latin-1.py", "utf-16.py", "asks.py"])
    latin, wide, asks = done.output.splitlines()
    assert done.exit_code == 2 and "as UTF-8" in latin and "as UTF-8" in wide and "input()" in asks


def test_the_interval_covers_zero_between_equal_bots():
    results = matches.random_matches(40, 40)
    assert 34 <= sum(abs(mean) <= error for mean, error, _ in results) < 40


def test_the_speed_benchmark_and_the_example_run(tmp_path, capfd):
    matches.speed(20)
    assert "20 hands in" in capfd.readouterr().out
    result, _ = match(tmp_path, "poker", ROOT / "examples/bots/pairs.py", "house:default", "--rounds", 40)
    assert faults(result["Bots"][0]) == (0, 0, 0, 0)


def test_a_variant_with_no_phh_has_its_hands_as_json_lines(tmp_path):
    more = ["--option", "variant=omahaHiLo", "--hands", "hands.jsonl"]
    match(tmp_path, "poker", "house:caller", "house:default", "--rounds", 2, *more)
    hands = map(json.loads, (tmp_path / "hands.jsonl").read_text().splitlines())
    assert [[len(player["Cards"]) for player in hand["Players"]] for hand in hands] == [[4, 4], [4, 4]]
