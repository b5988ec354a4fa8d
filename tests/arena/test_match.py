"""`croupier match`, with real bot processes."""

import json
import os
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
    report = (tmp_path / "report.html").read_text()
    assert "not significant" in report and "&lt;b&gt;/bot.py" in report and "<b>/" not in report and "//" not in report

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
    result = matches.round_robin(tmp_path, 4, 12, "--move-seconds", 1).result
    hangs, crashes, node, student = result["Bots"]
    assert len(result["Pairs"]) == 6 and {bot["Rounds"] for bot in result["Bots"]} == {36}
    assert hangs["Timeouts"] == hangs["Skipped"] + 5 > 18 and hangs["Crashes"] == 0
    assert crashes["Crashes"] > 18 and crashes["Timeouts"] == crashes["Skipped"] == 0
    assert faults(node) == faults(student) == (0, 0, 0, 0) and student["Mean"] > hangs["Mean"]
    log = (tmp_path / "bots.log").read_text()
    assert "[crashes.py] KeyError: 'Hand'" in log and "exited with status 3" in log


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


def test_the_interval_covers_zero_between_equal_bots():
    results = matches.random_matches(40, 40)
    assert 34 <= sum(abs(mean) <= error for mean, error, _ in results) < 40


def test_the_speed_benchmark_and_the_example_run(tmp_path, capfd):
    matches.speed(20)
    assert "20 hands in" in capfd.readouterr().out
    result, _ = match(tmp_path, "poker", ROOT / "examples/bots/pairs.py", "house:default", "--rounds", 40)
    assert faults(result["Bots"][0]) == (0, 0, 0, 0)
