"""Reloads, broken connections, lost answers and wrong clocks."""

from playwright.sync_api import expect

from tests.kit import Server, ok, until

# The page's real socket, with a way to hold back what it sends and to lose what it receives.
WIRE = """() => {
  window.wire = { release: () => { const due = wire.held; wire.held = null; due.forEach((send) => send()); } };
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      wire.socket = this;
      this.addEventListener("message", (event) => {
        if (wire.deaf && wire.socket === this) event.stopImmediatePropagation();
        wire.following ||= event.data.includes('"Players"');
      });
      this.addEventListener("close", () => (wire.deaf = false));
    }
    send(text) {
      if (text.includes("/hit?")) wire.key = JSON.parse(text).Key;
      if (wire.held) wire.held.push(() => super.send(text));
      else super.send(text);
    }
  };
}"""
REFUSED_SOCKET = """() => {
  window.WebSocket = class extends WebSocket {
    constructor(address) { super(`${address}/refused`); }
  };
}"""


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
    for _ in range(3):
        browser.button("Hit").click(force=True)
    ann.do("hit")
    browser.context.set_offline(False)
    browser.is_told("You have 11")
    browser.settle()
    assert moves_of(ann.table, ann) == ["bet", "hit"]
    expect(browser.log.get_by_text("You drew the 2 of hearts: 11.")).to_have_count(1)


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


def on_a_wire(visit, route, player):
    """A browser at the table, once its socket follows it."""
    browser = visit("", player)
    browser.page.evaluate(WIRE)
    browser.go(route).page.wait_for_function("() => wire.following")
    return browser


def moves_of(table, player):
    return [event["Action"] for event in table.events(after=0) if event["PlayerId"] == player.id and "Action" in event]


def test_a_move_whose_answer_is_lost_takes_effect_once(casino, visit):
    table = casino.table("blackjack")
    browser = on_a_wire(visit, *mid_hand(table))
    browser.page.evaluate("() => { wire.deaf = true; }")
    browser.press("Hit")
    until(lambda: "hit" in moves_of(table, table.players[0]))
    browser.page.evaluate("wire.socket.close()")
    browser.is_told("You have 11")
    browser.settle()
    (repeat,) = [request for request in browser.requests if "/hit?" in request.url]
    assert (repeat.headers["idempotency-key"], repeat.response().status) == (browser.page.evaluate("wire.key"), 200)
    assert moves_of(table, table.players[0]) == ["bet", "hit"]


def test_a_late_move_outlasts_an_unrelated_change_but_never_lands_on_an_unseen_card(casino, visit):
    table = casino.table("blackjack")
    (ann,) = table.players
    browser = on_a_wire(visit, *mid_hand(table))

    def hit_just_after(change):
        browser.page.evaluate("() => { wire.held = []; }")
        browser.press("Hit")
        expect(browser.status).to_contain_text("Sending")
        change()
        browser.page.evaluate("wire.release()")

    hit_just_after(lambda: casino.player().join(table))
    browser.is_told("You have 11")
    browser.settle()
    hit_just_after(lambda: ann.do("hit"))
    expect(browser.page.locator(".toast")).to_contain_text("moved on before your move arrived")
    assert moves_of(table, ann) == ["bet", "hit", "hit"]


def test_a_page_whose_socket_is_refused_plays_by_waiting_polls(casino, visit):
    table = casino.table("blackjack", players=0)
    ann = casino.player()
    browser = visit("", ann)
    browser.page.evaluate(REFUSED_SOCKET)
    browser.go(f"tables/{table.id}").press("Sit down")
    table.script("5s Td 4h 8c 2h 9d")
    browser.press("Bet", "Hit")
    browser.is_told("You have 11")
    ann.do("hit")
    browser.is_told("You have 20")
    browser.press("Leave table", "Leave")
    expect(browser.balance).to_have_text("1,010")
    assert any("after=" in request.url and "wait=" in request.url for request in browser.requests)


def test_the_clock_counts_against_the_servers_time(casino, visit):
    table = casino.table("blackjack", players=2, betSeconds=90)
    browser = visit("", table.players[1])
    browser.page.evaluate("() => { const now = Date.now; Date.now = () => now() - 3_600_000; }")
    table.players[0].do("bet/10")
    browser.go(f"tables/{table.id}")
    assert 60 < int(browser.page.get_by_role("timer").inner_text()) <= 90


def test_the_clock_follows_a_sandbox_that_skips_time(casino, visit):
    table = casino.table("blackjack", players=2, betSeconds=90)
    browser = on_a_wire(visit, f"tables/{table.id}", table.players[1])
    casino.skip(300)
    table.players[0].do("bet/10")
    assert browser.page.get_by_role("timer").inner_text() in map(str, range(61, 91))


def test_a_player_whose_token_is_revoked_goes_on_as_a_spectator(casino, visit):
    route, ann = mid_hand(casino.table("blackjack"))
    browser = visit(route, ann)
    browser.is_told("Your turn")
    ok(casino.http.post("/logout", headers=ann.headers))
    browser.page.reload()
    expect(browser.button("Log in")).to_be_visible()
    browser.is_told("Cards are in play")
