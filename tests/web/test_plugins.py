"""Games from other packages: with a page, with none, and with one that is broken."""

import re

import pytest
from playwright.sync_api import expect

from tests.kit import ROOT, Server, ok
from tests.packages import ROULETTE, with_roulette
from tests.web.visitor import DESKTOP, PHONE

WEB = ROOT / "app/croupier/web"
ROULETTE_PAGE = "**/games/roulette/index.js"


@pytest.fixture(scope="module")
def casino(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roulette")
    with Server(folder, variables=with_roulette(folder), sandbox=True) as server:
        yield server


def script(table, pocket):
    ok(table.server.http.post(f"/sandbox/tables/{table.id}/script", json={"Pockets": [pocket]}))


def serve_as_roulettes_page(browser, source):
    browser.page.route(ROULETTE_PAGE, lambda route: route.fulfill(body=source, content_type="text/javascript"))
    browser.page.reload()


def test_roulette_is_played_and_verified_from_the_lobby(casino, visit):
    browser = visit()
    browser.press("Play roulette", "Play as a guest")
    expect(browser.button("Spin")).to_be_disabled()
    browser.press("Chip of 25", "Red", "Chip of 5", "17", "Column 2")
    expect(browser.button("Red, 25 of yours")).to_be_visible()
    expect(browser.balance).to_have_text("965")
    browser.press("Spin")
    browser.is_told(re.compile("You (won|lost|broke even)"))

    (spin,) = ok(casino.http.get(f"/tables/{browser.page.url.rpartition('/')[2]}/rounds"))["rounds"]
    expect(browser.page.locator(".last")).to_have_text(f"Last spin {spin['Pocket']}")
    browser.page.get_by_role("link", name="Verify your last round").click()
    verdict = browser.verify()
    for words in ("Verified in this browser", "saw beforehand", f"recorded pocket, {spin['Pocket']}.", "is among"):
        assert words in verdict

    forged = {"data": {"round": spin | {"Pocket": (spin["Pocket"] + 1) % 37}}}
    browser.page.route(f"**/v1/rounds/{spin['Id']}", lambda route: route.fulfill(json=forged))
    browser.press("Verify")
    expect(browser.page.locator(".verdict")).to_contain_text("Verification failed at the pocket step")


def test_roulette_takes_a_bet_that_is_not_on_its_layout_and_fits_a_phone(casino, visit):
    table = casino.table("roulette")
    script(table, 5)
    browser = visit(f"tables/{table.id}", table.players[0])
    expect(browser.page.locator(".spot[aria-disabled=false]")).to_have_count(37 + 3 + 3 + 6)
    browser.page.get_by_text("Splits, streets and other bets").click()
    browser.choose({"On": "Corner", "Number": "4"})
    browser.press("Bet", "Spin")
    browser.is_told("You won 8 corner 4 won on 5")
    expect(browser.log).to_contain_text("You spun the wheel.A new round began.The ball landed on 5, red.")
    for viewport in (DESKTOP, PHONE):
        browser.page.set_viewport_size(viewport)
        assert (browser.overflow(), browser.overlaps(".spot")) == (0, [])


def test_the_new_table_form_and_the_rules_panel_come_from_the_server(casino, visit):
    browser = visit("", casino.player())
    browser.press("New table")
    for game in ok(casino.http.get("/games"))["games"]:
        browser.press(game["Title"])
        labels = ["Bots", *(option["Label"] for option in game["Options"] if option["Name"] != "access")]
        assert sorted(browser.page.locator(".options .field > span").all_text_contents()) == sorted(labels)
    browser.press("Poker")
    expect(browser.page.get_by_label("Big blind", exact=True)).to_have_attribute("placeholder", "Automatic")

    browser.press("Roulette")
    expect(browser.page.get_by_label("Most bet")).to_have_attribute("placeholder", "10,000")
    browser.fill({"Least bet": 25})
    expect(browser.page.get_by_text("The least total of any one bet.")).to_be_visible()
    browser.press("Create and sit down")
    expect(browser.page.locator(".pairs")).to_have_text("Seats6Seconds a turn60AccesspublicLeast bet25Most bet10,000")


def test_a_game_with_no_page_is_played_and_never_called_verified(casino_without_page, visit):
    ann = casino_without_page.player(username="<h6>plain</h6>")
    browser = visit("", ann, url=casino_without_page.url, viewport=PHONE)
    browser.press("Play roulette")
    browser.is_told("Choose a move")
    browser.choose({"On": "Straight", "Number": "0"})
    browser.fill({"Coins": 7})
    browser.press("Bet")
    browser.choose({"On": "Black"})
    browser.fill({"Coins": 3})
    browser.press("Bet")
    expect(browser.balance).to_have_text("990")
    expect(browser.page.locator(".felt")).to_contain_text(f"Player{ann.username}OnstraightNumber0Coins7")
    expect(browser.log).to_contain_text("You bet 7 (on straight, number 0).")
    assert browser.overflow() == 0
    browser.press("Spin")
    browser.is_told(re.compile("You (won|lost)"))

    (spin,) = ok(ann.get(f"/tables/{browser.page.url.rpartition('/')[2]}/rounds"))["rounds"]
    bets = [(bet["On"], bet["Number"], bet["Coins"]) for bet in spin["Bets"] if bet["PlayerId"] == ann.id]
    assert bets == [("straight", 0, 7), ("black", None, 3)]
    browser.press("More")
    for link in ("History", f"Round {spin['Id']}"):
        browser.page.get_by_role("link", name=link, exact=True).click()
        expect(browser.page.locator("h1")).to_contain_text(link, ignore_case=True)
        verdict = browser.verify()
        assert f"croupier verify {casino_without_page.url}/v1/rounds/{spin['Id']}" in verdict
        assert "Not checked" in verdict and "verified" not in verdict.lower()
    expect(browser.page.locator(".round-view")).to_contain_text(f"Pocket{spin['Pocket']}")
    assert browser.page.locator("h6").count() == 0
    assert not any("/games/roulette/" in request.url for request in browser.requests)


@pytest.mark.parametrize("source", ["export default {", "export const page = {};", "export default {styles: ['none']}"])
def test_a_page_that_does_not_load_gives_way_to_the_plain_one(casino, visit, source):
    table = casino.table("roulette")
    browser = visit("", table.players[0])
    serve_as_roulettes_page(browser, source)
    expect(browser.page.locator(".poster")).to_have_count(4)
    expect(browser.page.locator(".game-poker .art .card")).to_have_count(5)
    browser.go(f"tables/{table.id}").press("Bet")
    expect(browser.balance).to_have_text("999")
    expect(browser.page.locator(".panels")).to_contain_text("own page did not load")


def test_the_lobby_outlasts_a_page_that_throws_or_never_comes(casino, visit):
    casino.table("roulette")
    browser = visit()
    serve_as_roulettes_page(browser, "export default { art: () => missing, stakes: () => missing };")
    expect(browser.page.locator(".poster")).to_have_count(4)

    held = []
    browser.page.route(ROULETTE_PAGE, lambda route: held.append(route))
    browser.page.reload()
    expect(browser.page.locator(".poster")).to_have_count(4)
    held[0].continue_()
    expect(browser.page.locator(".art .pocket")).to_have_count(3)


def test_no_shared_file_names_a_game():
    shared = [file for file in WEB.rglob("*.*") if WEB / "js/games" not in file.parents]
    names = re.compile("blackjack|craps|poker|hold.em|roulette", re.IGNORECASE)
    assert shared and [file.name for file in shared if names.search(file.read_text())] == []


def test_the_public_module_keeps_its_names_and_is_all_that_roulette_imports(visit):
    names = visit().page.evaluate("import('/static/js/plugin.js').then(Object.keys)")
    promised = "cards checkReveal chip coins demand dice h html moveButton moveForm net rack shuffled stream"
    assert names == promised.split()
    manual = (ROOT / "docs/browser.md").read_text()
    assert [name for name in names if f"`{name}(" not in manual] == []
    source = (ROULETTE / "croupier_roulette/web/index.js").read_text()
    assert re.findall(r'from "(.+)";', source) == ["../../plugin.js"]
