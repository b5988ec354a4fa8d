"""Accounts, the lobby and the other pages round the tables."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.kit import PASSWORD, ok
from tests.web import full_tables
from tests.web.visitor import DESKTOP, PHONE


def test_register_create_a_table_with_options_and_manage_its_bots(casino, visit):
    browser = visit()
    browser.press("Log in", "Register")
    details = {"First name": "First", "Last name": "Last", "E-mail": "player@example.com"}
    browser.fill({"Username": "web-member", "Password": "too weak", **details})
    browser.page.keyboard.press("Enter")
    expect(browser.page.locator(".problem")).to_contain_text("Password must be at least 8 characters long")
    browser.fill({"Password": PASSWORD})
    browser.page.keyboard.press("Enter")
    expect(browser.balance).to_have_text("1,000")

    browser.press("New table")
    browser.fill({"Name": "50% off? #1", "Bots": 1, "Decks": 9})
    browser.page.get_by_label("Blackjack pays").select_option("6:5")
    browser.press("Create and sit down")
    expect(browser.page.locator(".problem")).to_have_text("Decks must be at most 8")
    expect(browser.page.get_by_label("Decks")).to_be_focused()
    browser.fill({"Decks": 2, "Least bet": 50, "Most bet": 20})
    browser.press("Create and sit down")
    expect(browser.page.locator(".problem")).to_have_text("Least bet (50) cannot be more than Most bet (20)")
    expect(browser.page.get_by_label("Least bet")).to_be_focused()
    browser.fill({"Most bet": ""})
    browser.press("Create and sit down")
    expect(browser.page.locator("h1")).to_contain_text("50% off? #1")
    view = ok(casino.http.get(f"/tables/{browser.page.url.rpartition('/')[2]}"))
    assert (view["Options"]["decks"], view["Options"]["payout"]) == (2, "6:5")

    browser.press("Add a bot")
    expect(browser.page.locator(".stage .bot")).to_have_count(2)
    browser.press(f"Remove {view['Players'][1]['Username']}")
    expect(browser.page.locator(".stage .bot")).to_have_count(1)


def test_a_spectator_sits_down_as_a_guest_and_keeps_the_account(casino, visit):
    table = casino.table("craps")
    browser = visit()
    browser.page.locator(f"a[href='#/tables/{table.id}']").click()
    browser.is_told("has the dice")
    browser.press("Sit down")
    browser.fill({"Username": "web-guest"})
    browser.press("Play as a guest")
    expect(browser.button("Leave table")).to_be_visible()

    browser.go("account").press("Keep this account")
    browser.fill({"New password": PASSWORD})
    browser.press("Save password")
    expect(browser.page.locator("dialog")).to_have_count(0)
    browser.press("Log out")
    browser.page.locator("#masthead").get_by_role("button", name="Log in").click()
    browser.fill({"Username": "web-guest", "Password": PASSWORD})
    browser.page.keyboard.press("Enter")
    expect(browser.page.locator(".seats-held")).to_contain_text("Craps")


@pytest.mark.parametrize("game", ["blackjack", "craps", "poker"])
def test_names_with_html_show_as_text(casino, visit, game):
    username, name = f"<img src=x onerror=alert(1)>{game}", "<h6>&amp;</h6><script>alert(1)</script>"
    ann = casino.player(username=username)
    table = ann.create(game, quote(name, safe=""))
    ann.join(table)
    if game == "poker":
        casino.player().join(table)
    for move in {"blackjack": "bet/10 stand", "craps": "bet/10 roll", "poker": "deal fold"}[game].split():
        ann.do(move)

    browser = visit("", ann)
    pages = {
        "": [name],
        f"tables/{table.id}": [name, username],
        f"tables/{table.id}/history": [name],
        f"rounds/{table.rounds()[0]['Id']}": [username],
        "account": [username],
    }
    for route, texts in pages.items():
        browser.go(route)
        for text in texts:
            expect(browser.page.locator("#page")).to_contain_text(text)
        assert browser.page.locator("body :is(img[src=x], h6, script)").count() == 0


def test_the_chart_and_the_leaderboard_follow_the_winnings(casino, visit):
    table = casino.table("craps", balance=1_000_000)
    (ann,) = table.players
    table.dice((3, 4))
    ann.do("bet/900000")
    ann.do("roll")
    browser = visit("account", ann)
    expect(browser.page.locator("figcaption")).to_have_text(
        "Balance from 1,000 to 1,900,000; lowest 1,000, highest 1,900,000"
    )
    heights = [float(point.split(",")[1]) for point in browser.page.locator("polyline").get_attribute("points").split()]
    assert heights == pytest.approx([99.95, 50, 95, 5])
    browser.go("leaderboard/craps")
    expect(browser.page.locator("tr.mine")).to_contain_text(f"{ann.username}1+900,000")


def test_full_tables_fit_a_desktop_and_a_phone(casino, visit):
    players = [casino.player(2000) for _ in range(20)]
    browser = visit("", players[0])
    for build in (full_tables.blackjack, full_tables.craps, full_tables.poker):
        table = build(players)
        browser.go(f"tables/{table.id}")
        expect(browser.page.locator(".stage .plate")).to_have_count(len(table.players))
        for viewport in (DESKTOP, PHONE):
            browser.page.set_viewport_size(viewport)
            assert browser.overflow() == 0
            expect(browser.page.locator(".dock")).to_be_in_viewport(ratio=0.99)
            assert browser.overlaps(".stage .plate") == []


def test_a_bet_that_lands_while_the_account_page_loads_leaves_its_balances_true(casino, visit):
    (ann,) = casino.table("craps").players
    browser = visit("leaderboard", ann)

    def bet_before_and_after(intercepted):
        ann.do("bet/10")
        answer = intercepted.fetch()
        ann.do("bet/10")
        intercepted.fulfill(response=answer)

    browser.page.route("**/ledger?*", bet_before_and_after)
    browser.go("account")
    expect(browser.page.locator("tbody td:last-child")).to_have_text(["990", "1,000"])
    expect(browser.page.locator(".fortune")).to_have_text("990 coins")


def test_a_round_names_players_who_have_left_and_says_what_verifying_leaves_out(casino, visit):
    table = casino.table("craps", 2)
    ann, bob = table.players
    bob.do("bet/10", on="field")
    bob.do("leave")
    ann.do("bet/10")
    ann.do("roll")
    browser = visit(f"rounds/{table.rounds()[0]['Id']}")
    expect(browser.page.locator(".log")).to_contain_text(f"{bob.username} bets 10")
    assert "payouts are not checked" in browser.verify()


def test_an_unknown_table_says_so(visit):
    expect(visit("tables/999999").page.locator("h1")).to_contain_text("999999")


@pytest.mark.parametrize(
    ("route", "missing"), [("tables/0", "page"), (f"rounds/{10**20}", "page"), ("leaderboard/chess", "game")]
)
def test_a_mistyped_address_is_refused_in_a_players_words(visit, route, missing):
    expect(visit(route).page.locator("h1")).to_have_text(f"There is no such {missing}")


def test_the_leaderboard_knows_a_game_that_is_newer_than_the_open_page(casino, visit):
    browser = visit("/healthz")
    older = [game for game in ok(casino.http.get("/games"))["games"] if game["Name"] != "poker"]
    browser.page.route("**/v1/games", lambda route: route.fulfill(json={"data": {"games": older}}), times=1)
    expect(browser.go("leaderboard").page.locator("h1")).to_have_text("Leaderboard")
    expect(browser.go("leaderboard/poker").page.locator(".tabs [aria-current]")).to_have_text("Poker")


def test_the_api_reference_needs_no_other_host(visit):
    browser = visit("/docs#/players/leaderboard")
    operation = browser.page.locator(".opblock:has([data-path='/v1/leaderboard'])")
    expect(operation).to_contain_text("Responses")
    assert browser.faults == []
