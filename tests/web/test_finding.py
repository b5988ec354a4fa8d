"""Finding a game: the lobby, the New table form, and keeping one's place in a long list."""

import re

from playwright.sync_api import expect

from tests.kit import ok
from tests.web.visitor import PHONE


def tables_of(casino, player):
    return [row for row in ok(casino.http.get("/tables"))["tables"] if row["CreatorId"] == player.id]


def test_the_lobby_is_searched_and_filtered_and_back_keeps_the_place(casino, visit):
    ann = casino.player()
    ann.join(ann.create("craps", "Étoile busy", seats=2))
    ann.do("addBot")
    for number in range(55):
        ann.create("blackjack", f"Étoile {number}")
    browser = visit()
    page, rows = browser.page, browser.page.locator(".listing")
    page.get_by_label("Search tables").fill("éTOILE")
    expect(page.locator(".listing", has_not_text="Étoile")).to_have_count(0)
    expect(rows.first).to_contain_text(re.compile("Étoile busy.*1 person, 1 botFull"))

    # A poll that is answered after More was pressed.
    held = []
    page.route("**/v1/tables?*", lambda intercepted: held.append(intercepted), times=1)
    with page.expect_request("**/v1/tables?*"):
        browser.button("More tables").focus()
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(rows).to_have_count(56)
    expect(rows.nth(50)).to_be_focused()

    top = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Étoile")
    page.go_back()
    expect(rows.nth(50)).to_be_focused()
    assert page.evaluate("scrollY") == top > 0

    page.get_by_label("With a free seat").check()
    expect(rows.first).to_contain_text("Étoile 54")
    browser.choose({"Game": "Craps", "Sort": "Newest first"})
    expect(page.locator(".found")).to_have_text("No table matches.")
    page.reload()
    page.get_by_label("With a free seat").uncheck()
    expect(rows).to_have_count(1)


def test_new_table_makes_none_that_it_cannot_seat_the_player_at(casino, visit):
    (ann,) = casino.table("poker").players
    browser = visit("", ann, viewport=PHONE)
    browser.press("New table", "Poker")
    for values, label, sentence in [
        ({"Seats": 3, "Bots": 3}, "Bots", "2"),
        ({"Bots": 1, "Small blind": 50}, "Your buy-in", "at least 2,000, and you have 800. Choose lower stakes"),
        ({"Small blind": 5, "Your buy-in": 900}, "Your buy-in", "from 200 to 800"),
        ({"Your buy-in": 300, "Big blind": 4}, "Big blind", "Big blind (4) must be at least Small blind (5)"),
    ]:
        browser.fill(values)
        browser.press("Create and sit down")
        problem = browser.page.locator(".field", has=browser.page.get_by_label(label, exact=True)).locator(".problem")
        expect(problem).to_contain_text(sentence)
        expect(problem).to_be_in_viewport(ratio=1)
    assert len(tables_of(casino, ann)) == 1

    browser.fill({"Big blind": ""})
    browser.press("Create and sit down")
    browser.page.wait_for_url("**/tables/*")
    new, old = tables_of(casino, ann)
    assert (new["People"], new["Bots"], old["People"], ann.balance()) == (1, 1, 1, 500)
    assert (new["Options"]["minBuyIn"], new["Options"]["maxBuyIn"]) == (200, 2000)


def test_new_table_opens_on_the_game_that_the_lobby_is_filtered_by(casino, visit):
    browser = visit("?game=poker", casino.player(10))
    browser.press("New table", "Create and sit down")
    expect(browser.page.locator(".problem")).to_contain_text("and you have 10. Refill on your account page")


def test_the_leaderboard_goes_on_and_shows_ones_own_rank(casino, visit):
    table = casino.table("craps", balance=10**6)
    (ann,) = table.players
    table.dice((1, 1))
    ann.do("bet/999999")
    ann.do("roll")
    for _ in range(50):
        bob = casino.player(login=False)
        bob.join(table := bob.create("craps"))
        table.dice((3, 4))
        bob.do("bet/1")
        bob.do("roll")
    browser = visit("leaderboard/craps", ann)
    expect(browser.page.locator("tbody tr")).to_have_count(50)
    (own,) = ok(casino.http.get("/leaderboard", params={"game": "craps", "player": ann.id}))["leaderboard"]
    expect(browser.page.locator(".own-rank")).to_contain_text(f"Your rank is {own['Rank']},")
    browser.press("More players")
    expect(browser.page.locator("tbody tr").nth(50)).to_be_focused()
    expect(browser.page.locator(".rank").nth(50)).to_have_text("51")
