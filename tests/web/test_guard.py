"""A control does only what the player saw, by mouse, touch and keyboard alike."""

import pytest
from playwright.sync_api import expect

from tests.web.visitor import PHONE

CENTRES = """(all) => all.map((each) => each.getBoundingClientRect()).filter((box) => box.width)
    .map((box) => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)])"""


def blackjack_turn(casino):
    table = casino.table("blackjack")
    table.script("8s Ad 8h 9c")
    return table, table.players[0], lambda: table.players[0].do("bet/10"), "Stand"


def craps_turn(casino):
    table = casino.table("craps", players=2, betSeconds=0)
    shooter, player = table.players
    table.dice((2, 2), (3, 4))
    shooter.do("bet/10")
    shooter.do("roll")
    return table, player, lambda: shooter.do("roll"), "Pass dice"


def poker_turn(casino):
    table = casino.table("poker", players=2, autoDealSeconds=0)
    ann, bob = table.players
    return table, ann, lambda: bob.do("deal"), "Call 1"


# Each gives a table, a player who waits, a function that brings their turn, and the button of a move in that turn.
TURNS = {"blackjack": blackjack_turn, "craps": craps_turn, "poker": poker_turn}


def actions_since(table, seq):
    return [event["Action"] for event in table.events(after=seq) if event["Type"] == "Move"]


@pytest.mark.parametrize("game", TURNS)
def test_no_click_tap_or_key_moves_a_coin_just_after_the_turn_arrives(casino, visit, game):
    table, player, bring_turn, move = TURNS[game](casino)
    browser = visit(f"tables/{table.id}", player, viewport=PHONE)
    page, controls = browser.page, browser.page.locator(":is(.dock, .stage) button")
    expect(browser.button("Leave table")).to_be_enabled()
    positions = controls.evaluate_all(CENTRES)

    browser.stop_time()
    bring_turn()
    expect(browser.button(move)).to_have_attribute("data-waiting", "")
    seq, balance = table.view()["Seq"], player.balance()
    for x, y in {tuple(each) for each in positions + controls.evaluate_all(CENTRES)}:
        page.mouse.click(x, y)
        page.touchscreen.tap(x, y)
    for control in page.locator(".dock :is(button, input)").all():
        control.press("Enter")
        control.press("Space")
    for key in page.locator("[aria-keyshortcuts]").evaluate_all("(all) => all.map((each) => each.ariaKeyShortcuts)"):
        page.keyboard.press(key)
    browser.resume_time()
    browser.settle()
    assert (actions_since(table, seq), player.balance(), page.locator("dialog").count()) == ([], balance, 0)

    browser.press(move)
    browser.settle()
    assert actions_since(table, seq)


def test_a_press_does_nothing_if_it_began_before_the_control_was_live(casino, visit):
    table = casino.table("blackjack")
    table.script("2s Td 2h 8c")
    browser = visit("", table.players[0])
    browser.stop_time()
    browser.go(f"tables/{table.id}").button("Bet").hover()
    browser.page.mouse.down()
    browser.resume_time()
    browser.settle()
    browser.page.mouse.up()
    browser.settle()
    assert actions_since(table, 0) == []


def test_a_double_click_or_a_held_key_acts_once_and_a_second_click_stacks(casino, visit):
    table = casino.table("blackjack")
    table.script("2s Td 2h 8c 2d 2c 3s 3h")
    browser = visit(f"tables/{table.id}", table.players[0])
    keyboard, amount = browser.page.keyboard, browser.page.get_by_role("spinbutton")
    browser.button("Chip of 25").dblclick(delay=100)
    expect(amount).to_have_value("25")
    browser.press("Chip of 25")
    expect(amount).to_have_value("50")
    browser.press("Bet")

    for key, total in (("Enter", 6), ("h", 8)):
        expect(browser.button("Hit")).to_be_enabled()
        browser.button("Hit").focus()
        for _ in range(3):
            keyboard.down(key)
            browser.is_told(f"You have {total}")
            browser.settle()
        keyboard.up(key)
    assert actions_since(table, 0) == ["bet", "hit", "hit"]


def test_a_typed_amount_is_used_as_typed_or_refused_and_all_in_takes_a_second_step(casino, visit):
    table = casino.table("blackjack", balance=1250)
    table.script("2s Td 2h 8c")
    browser = visit(f"tables/{table.id}", table.players[0])
    amount = browser.page.get_by_role("spinbutton")
    for typed in ("", "0", "-50", "2.5", "99999"):
        amount.fill(typed)
        browser.press("Bet")
        expect(browser.page.locator(".toast")).to_have_text("Type a whole number from 1 to 1,250")
        browser.page.locator(".toast").evaluate("(toast) => toast.remove()")

    amount.fill("1250")
    browser.press("Bet", "Cancel", "Bet")
    casino.player().join(table)
    expect(browser.log).to_contain_text(table.players[1].username)
    assert actions_since(table, 0) == []
    browser.press("All in")
    expect(browser.page.locator(".you .circle")).to_have_text("1,250")


def test_a_second_tap_on_a_dialogs_button_does_not_reach_the_layout_under_it(casino, visit):
    table = casino.table("craps", betSeconds=0)
    browser = visit(f"tables/{table.id}", table.players[0], viewport=PHONE)
    browser.press("Fire")
    browser.settle()
    browser.stop_time()
    browser.button("Cancel").tap()
    expect(browser.page.locator("dialog")).to_have_count(0)
    browser.button("Field").tap(force=True)
    browser.resume_time()
    browser.settle()
    assert actions_since(table, 0) == []


@pytest.mark.parametrize(("move", "bet"), [("Double", 450), ("Split", 450), ("Insurance", 600)])
def test_a_move_in_blackjack_that_takes_the_last_coin_asks_first(casino, visit, move, bet):
    table = casino.table("blackjack", balance=900)
    table.script("8s Ad 8h 9c 2d 3d")
    table.players[0].do(f"bet/{bet}")
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.press(move)
    expect(browser.page.locator("dialog")).to_contain_text(f"This stakes all of your {900 - bet} coins.")
    browser.press("All in")
    browser.settle()
    assert actions_since(table, 0) == ["bet", move.lower()]
