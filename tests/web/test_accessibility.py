"""axe-core finds no serious fault. Each scene opens pages, and yields a name whenever there is one to check."""

import pytest
from playwright.sync_api import expect

from tests.kit import ROOT, ok, require
from tests.tournaments import Cup
from tests.web import full_tables
from tests.web.visitor import DESKTOP, PHONE

AXE = ROOT / "tests/node/node_modules/axe-core/axe.min.js"
FIND_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))"""
ROUNDS = {"blackjack": "bet/10 stand", "craps": "bet/10 roll", "poker": "deal fold"}


def opened(browser, route, selector):
    expect(browser.go(route).page.locator(selector).first).to_be_visible()
    return route


def lobby_and_forms(casino, visit):
    (ann,) = casino.table("craps").players
    for game in ROUNDS:
        ann.create(game, f"Of {ann.username} alone")
    browser = visit("/healthz", ann, viewport=PHONE)
    yield browser, opened(browser, f"?q=of {ann.username} alone", ".listing")
    browser.press("New table")
    browser.fill({"Decks": 9})
    browser.press("Create and sit down")
    yield browser, "New table"
    browser.press("Cancel")
    ok(casino.http.post("/logout", headers=ann.headers))
    yield browser, opened(browser, "account", "#notice button")
    browser.press("Log in again", "Register")
    yield browser, "Register"


def records(casino, visit):
    ann = casino.player()
    browser = visit("/healthz", ann, viewport=DESKTOP)
    for game, moves in ROUNDS.items():
        table = ann.create(game)
        for player in [ann, casino.player()] if game == "poker" else [ann]:
            player.join(table)
        if game == "blackjack":
            table.script("Th 9d Kh Tc")
        for move in moves.split():
            ann.do(move)
        opened(browser, f"rounds/{table.rounds()[0]['Id']}", ".round-view")
        browser.verify()
        browser.page.get_by_text("Moves", exact=True).click()
        yield browser, f"a round of {game}"
    yield browser, opened(browser, f"tables/{table.id}/history", ".round")
    yield browser, opened(browser, f"tables/{table.id}/standings", "tbody tr")
    yield browser, opened(browser, "account/rounds", ".statistics")
    yield browser, opened(browser, "leaderboard", "tbody tr")
    yield browser, opened(browser, "account", ".chart")


def tables(casino, visit):
    players = [casino.player(2000) for _ in range(9)]
    browser = visit("/healthz", players[0], viewport=DESKTOP)
    for build in (full_tables.poker, full_tables.craps, full_tables.blackjack):
        route = opened(browser, f"tables/{build(players).id}", f".game-{build.__name__} .plate")
        browser.settle()
        yield browser, route
        browser.page.set_viewport_size(PHONE)
        yield browser, f"{route} on a phone"
        browser.press("More")
        yield browser, f"{route} behind More"
        browser.page.set_viewport_size(DESKTOP)


def tournaments(casino, visit):
    cup = Cup(casino, 3, entrants=4, seats=3)
    browser = visit("/healthz", cup.host, viewport=PHONE)
    yield browser, opened(browser, "tournaments", ".listing")
    browser.press("New tournament")
    browser.page.get_by_text("More options").click()
    yield browser, "New tournament"
    browser.press("Cancel")
    yield browser, opened(browser, f"tournaments/{cup.id}", ".hosting")
    browser.press("Add a bot", "Start")
    expect(browser.page.locator(".level-line [role=timer]")).to_be_visible()
    browser.page.set_viewport_size(DESKTOP)
    browser.settle()
    yield browser, "a tournament's table"
    yield browser, opened(browser, f"tournaments/{cup.id}", ".entrants a")
    yield browser, opened(browser, "", ".seat-call")
    cup.host.do(f"cancelTournament/{cup.id}")


@pytest.mark.parametrize("scene", [lobby_and_forms, records, tables, tournaments])
def test_no_page_has_a_serious_fault(casino, visit, scene):
    require(AXE.exists(), "axe-core (npm ci in tests/node)")
    faults = []
    for browser, name in scene(casino, visit):
        if not browser.page.evaluate("'axe' in window"):
            # Evaluated, since the page's policy allows no inline script.
            browser.page.evaluate(AXE.read_text())
        faults += [f"{name}: {fault}" for fault in browser.page.evaluate(FIND_FAULTS)]
    assert faults == []
