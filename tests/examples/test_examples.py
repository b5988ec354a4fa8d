"""Each example, run as its reader would run it. They share one server, and each bot runs twice on it."""

import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from croupier import Client
from tests.examples.test_manual import run_block
from tests.kit import ROOT, clean_environment, ok, require

EXAMPLES = ROOT / "examples"
BOTS = {"blackjack_bot.py": 10, "craps_bot.py": 5, "poker_bot.py": 2}


def run(server, *command):
    result = subprocess.run(command, env=clean_environment(url=server.url), capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return result.stdout


def test_no_example_goes_untested():
    tested = {*BOTS, "walkthrough.sh", "polling.html", "narrate.html", "chat_casino.py", "learn_blackjack.py"}
    assert {each.name for each in EXAMPLES.iterdir() if each.is_file()} == tested


@pytest.mark.parametrize(("bot", "rounds"), BOTS.items())
def test_a_bots_results_add_up_to_its_balance(sqlite_casino, bot, rounds):
    for _ in range(2):
        *results, last = run(sqlite_casino, sys.executable, EXAMPLES / bot).splitlines()
        wins = dict(re.fullmatch(r"Round (\d+): ([+-]\d+)", line).groups() for line in results)
        assert len(wins) == rounds
        assert last == f"Balance: {1000 + sum(map(int, wins.values()))}"


def test_the_walkthrough_settles_a_round_of_each_game(sqlite_casino):
    require(shutil.which("curl") and shutil.which("jq"), "curl or jq")
    for _ in range(2):
        shown = run(sqlite_casino, EXAMPLES / "walkthrough.sh")
        wins = [int(re.search(r'"WinMoney":(-?\d+)', game)[1]) for game in shown.split("\n# ")[1:]]
        assert len(wins) == 3
        assert shown.endswith(f"Balance: {1000 + sum(wins)}\n")


def test_the_manuals_first_program_plays_a_round(sqlite_casino):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/client.md").read_text(), re.DOTALL)[1]
    assert program.count('Client("http://localhost:54540")') == 1
    shown = run(sqlite_casino, sys.executable, "-c", program.replace("http://localhost:54540", sqlite_casino.url))
    assert int(shown) in (-10, 0, 10, 15)


def test_the_manuals_tournament_is_followed_to_a_place(sqlite_casino):
    player = sqlite_casino.player()
    with Client(sqlite_casino.url, session={"Id": player.id, "Token": player.token}) as client:
        me = run_block("client.md", "in_tournament", client=client)["me"]
    assert me["Place"] in (1, 2, 3) and player.balance() == 900 + me["Prize"]


@pytest.fixture
def other_origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=EXAMPLES)) as files:
        threading.Thread(target=files.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


@pytest.fixture
def page():
    chromium = require(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser.new_page()


def test_the_polling_page_plays_and_follows_from_another_origin(sqlite_casino, other_origin, page):
    page.goto(f"{other_origin}/polling.html?url={sqlite_casino.url}")
    with page.expect_response(lambda response: response.status == 304):
        page.get_by_role("button", name="Sit down").click()
    table = ok(sqlite_casino.http.get("/tables", params={"limit": 1}))["tables"][0]["Id"]
    ok(sqlite_casino.http.post(f"/sandbox/tables/{table}/script", json={"Cards": ["Ts", "7d", "9s", "Kd"]}))
    page.get_by_role("button", name="bet 10").click()
    page.get_by_role("button", name="stand").click()
    expect(page.locator("#table")).to_contain_text("10♠ 9♠ (19) Result: 10")

    sqlite_casino.player(username="<i>visitor").do(f"join/{table}")
    expect(page.locator("#table")).to_contain_text("<i>visitor")
    expect(page.locator("#error")).to_be_empty()


def test_the_narrating_page_tells_each_game_from_another_origin(sqlite_casino, other_origin, page):
    ann, bob = sqlite_casino.player(username="<i>teller"), sqlite_casino.player(username="<b>rival")

    def open_table(game, **options):
        ann.join(ann.create(game, "<u>Den", **options))
        page.goto(f"{other_origin}/narrate.html?url={sqlite_casino.url}&table={ann.table.id}")
        expect(page.locator("h1")).to_have_text("<u>Den", timeout=20_000)
        return ann.table

    def tells(*lines):
        expect(page.locator("li")).to_contain_text(list(lines), timeout=20_000)

    open_table("blackjack").script("Ts 7d 9s Kd")
    ann.do("bet/10")
    ann.do("stand")
    tells("<i>teller: bet 10", "<i>teller gets 10♠", "Dealer gets a hidden card", "Dealer shows K♦", "wins 10")

    open_table("craps").dice((1, 1))
    ann.do("bet/5")
    ann.do("roll")
    tells("The dice show 1 and 1", "<i>teller loses 5")

    bob.join(open_table("poker", autoDealSeconds=0))
    ann.do("deal")
    bob.do("leave")
    tells("<b>rival sits down", "<b>rival gets a hidden card", "<b>rival leaves")
    expect(page.locator("#error")).to_be_empty()

    page.goto(f"{other_origin}/narrate.html?url={sqlite_casino.url}&table=999999")
    expect(page.locator("#error")).to_have_text("There is no table 999999", timeout=20_000)
