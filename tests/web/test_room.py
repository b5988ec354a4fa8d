"""What is round every felt: the layout, the call to one's turn, the tabs of several seats, and the invitation."""

import pytest
from playwright.sync_api import expect

from tests.web import full_tables
from tests.web.visitor import DESKTOP, LAN_HOST, PHONE, TABLET

# For each game, what must be wholly in view at a full table, beside the balance and the controls.
BOARDS = {
    "blackjack": (full_tables.blackjack, 5, ".dealer .card, .spot .card, .spot .plate"),
    "craps": (full_tables.craps, 20, ".throw, .spot:visible, .yours .chip, .rail"),
    "poker": (full_tables.poker, 9, ".board .slot, .seat .card, .seat .plate"),
}

HIDDEN = """(all) => all.filter((each) => {
  const box = each.getBoundingClientRect();
  const frame = (each.closest(".stage") ?? document.documentElement).getBoundingClientRect();
  return box.top < Math.max(frame.top, 0) || box.bottom > Math.min(frame.bottom, innerHeight) + 1
    || box.left < 0 || box.right > innerWidth;
}).map((each) => each.ariaLabel ?? each.textContent)"""
COUNT_TONES = """() => {
  window.tones = 0;
  OscillatorNode.prototype.start = () => tones++;
  OscillatorNode.prototype.stop = () => {};
}"""


@pytest.mark.parametrize("game", BOARDS)
def test_the_board_the_balance_and_the_controls_stay_in_view_while_tabbing(casino, visit, game):
    build, seats, board = BOARDS[game]
    players = [casino.player(2000) for _ in range(seats)]
    table = build(players)
    players[0].join(players[0].create(game, "Annex"), also=True)
    browser = visit(f"tables/{table.id}", players[0])
    expect(browser.page.locator(".seat-tabs")).to_be_visible()
    expect(browser.page.locator(".stage .plate")).to_have_count(seats)
    together = browser.page.locator(f"{board}, .balance, .dock button")
    for viewport in (PHONE, TABLET, DESKTOP):
        browser.page.set_viewport_size(viewport)
        assert together.evaluate_all(HIDDEN) == []
        browser.page.locator(".room :is(button, a, summary):visible").evaluate_all(
            "(all) => all.forEach((each) => each.focus())"
        )
        assert together.evaluate_all(HIDDEN) == []


def test_a_turn_marks_the_title_and_chimes_unless_muted(casino, visit):
    table = casino.table("blackjack")
    (ann,) = table.players
    browser = visit(f"tables/{table.id}", ann)

    def tones_of_a_turn():
        browser.press("Clear")
        browser.page.evaluate(COUNT_TONES)
        table.script("Ts Td Th 9c")
        ann.do("bet/1")
        expect(browser.page).to_have_title("● Your turn · Lounge · Croupier")
        ann.do("stand")
        expect(browser.page).to_have_title("Lounge · Croupier")
        return browser.page.evaluate("tones")

    assert tones_of_a_turn() == 2
    browser.press("Mute")
    browser.page.reload()
    assert tones_of_a_turn() == 0


def test_a_second_seat_is_a_tab_and_each_move_goes_to_the_table_on_show(casino, visit):
    first = casino.table("blackjack")
    (ann,) = first.players
    second = ann.create("blackjack", "Annex")
    first.script("Ts Td Th 9c")
    ann.do("bet/10", table=first.id)
    browser = visit(f"tables/{second.id}", ann)
    browser.press("Sit down")
    expect(browser.button("Bet")).to_be_visible()
    browser.page.get_by_role("link", name="Lounge Your turn").click()
    browser.is_told("You have 20")
    ann.do(f"join/{second.id}", also=True)
    browser.press("Stand")
    browser.is_told("You won 10")
    expect(browser.page.locator(".seat-tabs a")).to_have_text(["Lounge", "Annex"])


def test_the_invitation_is_copied_over_plain_http(casino, visit):
    table = casino.table("blackjack")
    browser = visit(f"tables/{table.id}", table.players[0], url=casino.url.replace("127.0.0.1", LAN_HOST))
    assert browser.page.evaluate("navigator.clipboard") is None
    browser.press("Invite", "Copy link")
    expect(browser.page.locator(".toast")).to_have_text("The link is copied")
    browser.press("Invite")
    link = browser.page.get_by_label("Link to this table")
    link.evaluate("(field) => { field.readOnly = false; field.value = ''; }")
    link.press("Control+V")
    expect(link).to_have_value(browser.page.url)
