"""A player's own rounds and statistics, deleting an account, and what an operator can do to one."""

from playwright.sync_api import expect

from tests.kit import PASSWORD, Server, ok, refused
from tests.web.test_accounts import as_released_guest, lose_answers, stored

ADMIN_KEY = "the-admin-key-of-the-browser-tests"


def test_a_player_reads_their_statistics_and_rounds_and_then_deletes_the_account(casino, visit):
    table = casino.table("poker", players=2)
    ann, _ = table.players
    ann.do("deal")
    ann.do("fold")
    browser = visit("account", ann)
    browser.follow("Rounds and statistics")
    expect(browser.page.locator(".statistics")).to_contain_text("PokerRounds1Net−1bb/100−50")
    expect(browser.page.locator(".round .mine")).to_have_text(f"{ann.username}−1")
    assert "Verified in this browser" in browser.verify()

    browser.go("account").press("Delete account")
    browser.fill({"Password": "Wrong#123"})
    browser.press("Delete my account")
    expect(browser.page.locator(".problem")).to_contain_text("Tick the box")
    browser.page.get_by_role("checkbox").check()
    browser.press("Delete my account")
    expect(browser.page.locator(".problem")).to_have_text("This is not your password")
    browser.fill({"Password": PASSWORD})
    browser.press("Delete my account")
    expect(browser.page.locator(".toast")).to_have_text("Your account is deleted")
    refused(casino.http.get(f"/players/{ann.username}"), 404)


def test_a_deleted_guest_leaves_nothing_in_the_browser_even_if_the_answer_is_lost(casino, visit):
    table = casino.table("craps", access="unlisted")
    (ann,) = table.players
    other = {"Username": "someone else", "Password": "Other#123"}
    browser = as_released_guest(visit, ann, f"tables/{table.id}", guests=[other], **{"quick.craps": table.id})
    browser.press("Pass line")
    assert stored(browser, "tables") and stored(browser, "witness")
    browser.go("account").press("Delete account")
    lose_answers(browser, "erase", times=1)
    browser.page.get_by_role("checkbox").check()
    browser.press("Delete my account")
    expect(browser.page.locator("#masthead button")).to_have_text("Log in")
    expect(browser.page.locator("dialog, .ended, .hidden-tables")).to_have_count(0)
    kept = browser.page.evaluate("Object.values(localStorage).map((text) => JSON.parse(text))")
    assert [value for value in kept if value] == [[other]]
    refused(casino.http.get(f"/players/{ann.username}"), 404)


def test_a_guest_is_told_what_the_operator_has_decided(tmp_path, visit):
    with Server(tmp_path, admin_key=ADMIN_KEY, registration="closed", refill="off") as server:

        def admin(route, **body):
            return ok(server.http.post(f"/admin/{route}", json=body, headers={"Authorization": f"Bearer {ADMIN_KEY}"}))

        account = f"players/{admin('players', Username='first-name', Password=PASSWORD)['player']['Id']}"
        admin(f"{account}/coins", Amount=-1000)
        browser = visit("/healthz", url=server.url)
        guests = [{"Username": "first-name", "Password": PASSWORD}]
        browser.page.evaluate("(guests) => (localStorage['croupier.guests'] = JSON.stringify(guests))", guests)
        problem, toast = browser.page.locator(".problem"), browser.page.locator(".toast")

        browser.go("").press("New table", "Play as a guest")
        expect(problem).to_contain_text("Only the operator makes accounts")
        browser.press("Continue as first-name")
        expect(browser.balance).to_have_text("0")
        browser.go("account").press("Refill")
        expect(toast).to_contain_text("This server gives no refills")
        expect(browser.page.locator("tbody tr").first).to_contain_text("Changed by the operator")

        admin(f"{account}/rename", Username="second-name")
        browser.page.reload()
        expect(toast).to_contain_text("You have been renamed")
        browser.press("Log out", "Log out")
        expect(browser.page.locator("h1")).to_have_text("You are not logged in")
        admin(f"{account}/rename", Username="third-name")
        browser.go("").press("New table", "Continue as second-name")
        expect(problem).to_contain_text("type the new name")
        browser.fill({"Username": "third-name"})
        browser.press("Play as a guest")
        expect(browser.page.locator(".wallet")).to_have_text("third-name0")

        admin(f"{account}/ban")
        browser.page.reload()
        expect(browser.page.locator("#notice")).to_contain_text("has banned the account third-name")
        browser.press("New table", "Continue as third-name")
        expect(problem).to_contain_text("has banned this account")
