"""Reloads, broken connections, lost answers and wrong clocks."""

from playwright.sync_api import expect

from tests.kit import Server, ok


def mid_hand(table):
    table.script("5s Td 4h 8c 2h 3d")
    table.players[0].do("bet/10")
    return f"tables/{table.id}", table.players[0]


def test_a_reload_and_a_lost_connection_return_to_the_same_hand(casino, visit):
    route, ann = mid_hand(casino.table("blackjack"))
    browser = visit(route, ann)
    browser.is_told("You have 9")
    browser.page.reload()
    browser.is_told("You have 9")

    browser.context.set_offline(True)
    browser.is_told("Connection lost")
    ann.do("hit")
    browser.context.set_offline(False)
    browser.is_told("You have 11")


def test_play_goes_on_after_the_server_is_killed(tmp_path, visit):
    with Server(tmp_path, sandbox=True) as server:
        browser = visit(*mid_hand(server.table("blackjack")), url=server.url)
        browser.is_told("You have 9")
        server.kill()
        browser.is_told("Connection lost")
        server.start()
        browser.is_told("You have 9")
        browser.press("Hit")
        browser.is_told("You have 11")


def test_a_move_whose_answer_is_lost_takes_effect_once(casino, visit):
    route, ann = mid_hand(casino.table("blackjack"))
    browser = visit(route, ann)

    def lose_the_answer(intercepted):
        assert intercepted.fetch().ok
        intercepted.abort()

    browser.page.route("**/hit?*", lose_the_answer, times=1)
    browser.press("Hit")
    browser.is_told("You have 11")
    expect(browser.page.locator(".dock")).to_have_attribute("aria-busy", "false")
    keys = [request.headers["idempotency-key"] for request in browser.requests if "/hit?" in request.url]
    assert keys == [keys[0]] * 2
    assert ann.view()["Players"][0]["CardValue"] == 11


def test_the_clock_counts_against_the_servers_time(casino, visit):
    table = casino.table("blackjack", players=2, betSeconds=90)
    browser = visit("", table.players[1])
    browser.page.evaluate("() => { const now = Date.now; Date.now = () => now() - 3_600_000; }")
    table.players[0].do("bet/10")
    browser.go(f"tables/{table.id}")
    assert 60 < int(browser.page.get_by_role("timer").inner_text()) <= 90


def test_a_player_whose_token_is_revoked_goes_on_as_a_spectator(casino, visit):
    route, ann = mid_hand(casino.table("blackjack"))
    browser = visit(route, ann)
    browser.is_told("Your turn")
    ok(casino.http.post("/logout", headers=ann.headers))
    browser.page.reload()
    expect(browser.button("Log in")).to_be_visible()
    browser.is_told("Cards are in play")
