"""An account is never lost: ended logins, lost answers, and what the first release kept in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.kit import PASSWORD, ok, until

MONTH = 31 * 24 * 3600
NEW_PASSWORD = "Another#456"


def stored(browser, name="session"):
    return json.loads(browser.page.evaluate("(name) => localStorage[`croupier.${name}`] ?? 'null'", name))


def as_released_guest(visit, player, route, **others):
    """With the keys that the first release wrote, and no others."""
    session = {"Id": player.id, "Token": player.token, "Username": player.username, "guestPassword": PASSWORD}
    items = {f"croupier.{name}": json.dumps(value) for name, value in {"session": session, **others}.items()}
    browser = visit("/healthz")
    browser.page.evaluate("(items) => Object.assign(localStorage, items)", items)
    return browser.go(route)


def lose_answers(browser, path, times=None):
    """Each request reaches the server. The waits between tries are cut short."""

    def lose(intercepted):
        intercepted.fetch()
        intercepted.abort()

    browser.page.evaluate("() => { const wait = setTimeout; window.setTimeout = (then) => wait(then); }")
    browser.page.route(f"**/{path}", lose, times=times)


def can_log_in(casino, username, password):
    return casino.http.post("/login", json={"Username": username, "Password": password}).is_success


def test_a_guest_of_the_first_release_plays_on_after_a_month(casino, visit):
    ann = casino.player()
    table = ann.create("craps")
    note = {"table": table.id, "after": None, "commitment": table.view()["Fairness"]["Commitment"], "seeds": ["x"]}
    casino.skip(MONTH)
    browser = as_released_guest(visit, ann, "", **{"quick.craps": table.id, "witness": [note]})
    expect(browser.balance).to_have_text("1,000")
    assert sum(request.url.endswith("/login") for request in browser.requests) == 1

    casino.skip(MONTH)
    browser.press("Play craps")
    expect(browser.button("Leave table")).to_be_visible()
    assert browser.page.url.endswith(f"/tables/{table.id}")
    ann.token = stored(browser)["Token"]
    ok(casino.http.post("/logout", headers=ann.headers))
    ann.login()
    ann.do("bet/10")
    expect(browser.balance).to_have_text("990")
    assert (stored(browser)["Id"], stored(browser)["guestPassword"]) == (ann.id, PASSWORD)
    assert stored(browser, "witness")[0]["seeds"][0] == "x"
    expect(browser.page.locator("#notice")).to_be_empty()


def test_a_guest_outlasts_a_failed_renewal_and_a_log_out(casino, visit):
    ann = casino.player(700)
    browser = as_released_guest(visit, ann, "account")
    expect(browser.balance).to_have_text("700")
    ok(casino.http.post("/logout", headers=ann.headers))
    lose_answers(browser, "login")
    browser.page.get_by_role("link", name="Leaderboard").click()
    expect(browser.page.locator("h1")).to_have_text("The server cannot be reached")
    browser.page.unroute_all()
    browser.go("account").press("Log out", "Log out")
    browser.page.locator("#masthead").get_by_role("button", name="Log in").click()
    browser.press(f"Continue as {ann.username}")
    expect(browser.balance).to_have_text("700")


def test_an_ended_login_says_so_and_no_button_makes_a_guest_instead(casino, visit):
    ann = casino.player(700)
    ok(casino.http.post("/logout", headers=ann.headers))
    browser = visit("", ann)
    expect(browser.page.locator("#notice")).to_contain_text(f"Your login as {ann.username} has ended")
    browser.page.reload()
    browser.page.locator(".tables").scroll_into_view_if_needed()
    expect(browser.button("Log in again")).to_be_in_viewport()
    browser.press("New table")
    expect(browser.page.get_by_label("Password")).to_be_focused()
    browser.page.keyboard.type(f"{PASSWORD}\n")
    expect(browser.balance).to_have_text("700")
    expect(browser.page.locator("#notice")).to_be_empty()


def test_a_new_guest_whose_answers_are_lost_gets_the_account_after_a_reload(casino, visit):
    browser = visit()
    lose_answers(browser, "register")
    browser.press("New table")
    browser.fill({"Username": "web-lost"})
    browser.press("Play as a guest")
    expect(browser.page.locator(".problem")).to_contain_text("cannot be reached")
    made = ok(casino.http.get("/players/web-lost"))["player"]
    browser.page.unroute_all()
    browser.page.reload()
    browser.press("New table", "Continue as web-lost")
    expect(browser.balance).to_have_text("1,000")
    assert stored(browser)["Id"] == made["Id"]


@pytest.mark.parametrize("second_try", [NEW_PASSWORD, "Third#789"])
def test_keeping_an_account_can_be_repeated_after_a_lost_answer(casino, visit, second_try):
    ann = casino.player()
    browser = as_released_guest(visit, ann, "account")
    browser.press("Keep this account")
    lose_answers(browser, "password")
    browser.fill({"New password": NEW_PASSWORD})
    browser.press("Save password")
    expect(browser.page.locator(".problem")).to_contain_text("Save it again")
    browser.page.unroute_all()
    browser.fill({"New password": second_try})
    browser.press("Save password")
    if second_try != NEW_PASSWORD:
        browser.fill({"Current password": NEW_PASSWORD})
        browser.press("Save password")
    expect(browser.button("Change password")).to_be_visible()
    assert can_log_in(casino, ann.username, second_try)
    assert stored(browser, "guests") == []


def test_a_new_password_can_be_seen_is_refused_truly_and_cannot_be_half_cancelled(casino, visit):
    ann = casino.player()
    browser = visit("account", ann)
    browser.press("Change password")
    browser.fill({"Current password": PASSWORD, "New password": "Passw0rd@home"})
    browser.press("Show", "Save password")
    expect(browser.page.get_by_label("New password")).to_have_attribute("type", "text")
    expect(browser.page.locator(".secret .problem")).to_contain_text('one of ! # $ % & ? " or a space')

    held = []
    browser.page.route("**/password", lambda intercepted: held.append(intercepted))
    browser.fill({"New password": NEW_PASSWORD})
    browser.press("Save password")
    expect(browser.button("Cancel")).to_be_disabled()
    for _ in range(3):
        browser.page.keyboard.press("Escape")
    expect(browser.page.locator("dialog")).to_be_visible()
    until(lambda: browser.page.title() and held)[0].continue_()
    expect(browser.page.locator(".toast")).to_have_text("Your password is saved")
    assert can_log_in(casino, ann.username, NEW_PASSWORD)


def test_a_guest_comes_back_by_any_spelling_and_is_shown_the_name_to_keep(casino, visit):
    ann = casino.player(700)
    browser = as_released_guest(visit, ann, "account")
    browser.press("Log out", "Log out")
    browser.page.locator("#masthead").get_by_role("button", name="Log in").click()
    browser.fill({"Username": f" {ann.username.swapcase()} "})
    browser.press("Play as a guest", "Keep this account")
    expect(browser.page.get_by_label("Username")).to_have_value(ann.username)
    expect(browser.page.get_by_label("New password")).to_be_focused()


def test_a_dialog_does_not_outlast_its_page_or_its_player(casino, visit):
    ann = casino.player()
    browser = visit("", ann)
    dialog = browser.page.locator("dialog")
    browser.go("account").press("Change password")
    browser.page.go_back()
    expect(dialog).to_have_count(0)

    browser.go("account").press("Change password")
    browser.fill({"Current password": PASSWORD, "New password": NEW_PASSWORD})
    ok(casino.http.post("/logout", headers=ann.headers))
    browser.press("Save password")
    expect(browser.page.locator(".toast")).to_contain_text("Your login has ended")
    expect(dialog).to_have_count(0)
    assert can_log_in(casino, ann.username, PASSWORD)
