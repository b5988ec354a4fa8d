"""The craps table shows and tells each roll, and bets only what the player meant."""

import math

from playwright.sync_api import expect

from croupier.rules.games.craps.kinds import KINDS
from tests.web.visitor import PHONE

# Notes each state that is drawn: the dice, the spots that hold the player's chips, and the balance.
WATCH = """() => {
  window.states = [];
  window.journeys = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { journeys++; return animate.apply(this, how); };
  new MutationObserver(() => {
    const state = [
      document.querySelector(".throw > .dice")?.ariaLabel ?? "rolling",
      [...document.querySelectorAll(".spot:has(.laid)")].map((spot) => spot.dataset.meaning).sort().join(),
      document.querySelector(".balance").textContent,
    ];
    if (String(state) !== String(states.at(-1))) states.push(state);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
UNITS = """async (bets) => {
  const { unitOf } = await import("/static/js/games/craps/bets.js");
  return bets.map(([On, Number]) => unitOf({ On, Number }));
}"""


def play(player, moves):
    for move in moves.split():
        player.do(move)


def seated(casino, visit, moves="", dice=(), **options):
    table = casino.table("craps")
    (ann,) = table.players
    if dice:
        table.dice(*dice)
    play(ann, moves)
    browser = visit(f"tables/{table.id}", ann, **options)
    expect(browser.button("Field")).to_be_enabled()
    return ann, browser


def bets_of(player):
    (seat,) = player.view()["Players"]
    return {(bet["On"], bet["Number"]): bet["Coins"] for bet in seat["Bets"]}


def test_the_dice_land_then_the_chips_move_and_the_balance_comes_last(casino, visit):
    ann, browser = seated(casino, visit, "bet/10 roll bet/10?on=come", [(2, 2), (4, 5)])
    browser.press("Field")
    browser.settle()
    browser.page.emulate_media(reduced_motion="no-preference")
    browser.page.evaluate(WATCH)
    ann.do("roll")
    browser.is_told("Your Come bet moved to 9.")
    assert browser.page.evaluate("states")[-5:] == [
        ["rolling", "Come,Field,Pass line", "975"],
        ["dice 4 and 5", "Come,Field,Pass line", "975"],
        ["dice 4 and 5", "Come,Pass line", "975"],
        ["dice 4 and 5", "Come odds 9,Pass line", "975"],
        ["dice 4 and 5", "Come odds 9,Pass line", "985"],
    ]
    assert browser.page.evaluate("journeys") == 1


def test_the_log_and_the_last_result_give_each_cause(casino, visit):
    moves = """bet/10 bet/10?on=dontPass roll  bet/10 roll  bet/10?on=come bet/20?on=buy&number=9 roll
        bet/10?on=comeOdds&number=9 bet/6?on=place&number=6 roll  bet/10 roll  bet/10 roll roll"""
    _, browser = seated(casino, visit, moves, [(6, 6), (2, 2), (4, 5), (1, 3), (3, 4), (4, 4), (6, 1)])
    for sentence in (
        "You rolled 6 and 6: 12, craps.",
        "You got 10 back on Don’t pass: 12 is barred.",
        "You rolled 2 and 2: 4, point set.",
        "You won 29 on Buy 9: rolled 9, after 1 commission.",
        "Your Come bet moved to 9.",
        "You won 10 on Pass line: point made.",
        "You won 10 on Pass line: 7, a natural.",
        "You got 10 back on Come odds 9: off on a come-out.",
        "Your Place 6 was off for the come-out, and stays.",
        "You became the shooter after the seven-out.",
    ):
        expect(browser.log).to_contain_text(sentence)
    browser.is_told("You lost 16 Place 6 −6 (seven-out) · Pass line −10 (seven-out)")


def test_a_roll_by_the_clock_is_told_and_a_bet_left_behind_is_drawn(casino, visit):
    table = casino.table("craps", players=3, betSeconds=0, turnSeconds=600)
    ann, bob, _ = table.players
    table.dice((2, 2), (1, 2), (1, 3))
    bob.do("bet/25")
    play(ann, "bet/10 roll")
    bob.do("leave")
    browser = visit(f"tables/{table.id}", ann)
    left = browser.page.locator(".plate.left")
    expect(left).to_have_text(f"{bob.username}25left")
    expect(browser.page.locator(".spot.pass .company .left")).to_be_visible()
    casino.skip(601)
    browser.is_told("Your time ran out. The clock rolled for you.")
    browser.press("Roll")
    expect(browser.log).to_contain_text(f"{bob.username}\u2069 won 25 on Pass line.")
    expect(browser.page.locator(".spot.pass .company")).to_have_count(0)


def test_a_double_click_or_held_key_acts_once_and_undo_takes_back_one_chip(casino, visit):
    ann, browser = seated(casino, visit, "bet/7?on=big6 bet/8?on=big8")
    browser.button("Take down Big 6").dblclick(delay=100)
    browser.settle()
    browser.button("Field").dblclick(delay=100)
    browser.settle()
    for _ in range(3):
        browser.page.keyboard.down("Enter")
        browser.settle()
    browser.page.keyboard.up("Enter")
    browser.press("Big 8, 8 of yours", "Field, 10 of yours")
    browser.settle()
    assert bets_of(ann) == {("big8", None): 13, ("field", None): 15}
    browser.press("Undo", "Undo", "Undo", "Undo")
    browser.settle()
    assert bets_of(ann) == {("big8", None): 8}
    expect(browser.button("Undo")).to_be_disabled()


def test_a_tap_on_a_come_chip_adds_odds_and_a_put_bet_asks_first(casino, visit):
    ann, browser = seated(casino, visit, "bet/10 roll bet/10?on=come roll", [(2, 2), (3, 3)], viewport=PHONE)
    assert browser.overlaps(".box .puck, .box:not(.point)") == browser.overlaps(".box:not(.point)")
    browser.page.locator(".box .laid").tap()
    browser.press("Put 8", "Cancel", "Put 9", "Bet 5")
    expect(browser.button("Come odds 9, 5 of yours on Come 9")).to_be_enabled()
    assert bets_of(ann) == {("pass", 4): 10, ("come", 6): 10, ("comeOdds", 6): 5, ("come", 9): 5}
    browser.settle()
    expect(browser.button("Undo")).to_be_disabled()


def test_an_amount_is_bet_as_typed_or_refused_with_a_hint_if_it_pays_short(casino, visit):
    ann, browser = seated(casino, visit)
    toast, amount = browser.page.locator(".toast"), browser.page.get_by_role("spinbutton")
    for typed in ("", "-50", "99999"):
        amount.fill(typed)
        browser.press("Place 6")
        expect(toast).to_have_text("Type a whole number from 1 to 1,000")
        toast.evaluate("(toast) => toast.remove()")
    amount.fill("1000")
    browser.press("Place 6", "Cancel", "Chip of 1", "Lay 4")
    expect(toast).to_have_text("Lay 4 takes at least 3")
    amount.fill("17")
    browser.press("Place 6")
    browser.is_told("Place 6 pays in full on multiples of 6: add 1.")
    assert bets_of(ann) == {("place", 6): 17}

    units = {
        (on, number): math.lcm(*(ratio.denominator for ratio in terms.values()))
        for on, kind in KINDS.items()
        for number, terms in kind.terms.items()
    }
    assert browser.page.evaluate(UNITS, [list(bet) for bet in units]) == list(units.values())


def test_the_keyboard_starts_on_the_pass_line_and_a_bet_shows_while_on_its_way(casino, visit):
    ann, browser = seated(casino, visit)
    page = browser.page
    page.evaluate("""() => {
      const send = WebSocket.prototype.send, held = [];
      WebSocket.prototype.send = function (text) { held.push(() => send.call(this, text)); };
      window.release = () => { WebSocket.prototype.send = send; held.forEach((each) => each()); };
    }""")
    browser.button("Mute").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(browser.button("Pass line, 5 on its way")).to_be_focused()
    page.evaluate("release()")
    expect(browser.button("Pass line, 5 of yours")).to_be_focused()
    for key in ("ArrowUp", "Tab", "Shift+Tab", "Enter", "f"):
        page.keyboard.press(key)
    browser.settle()
    assert bets_of(ann) == {("pass", None): 5, ("dontPass", None): 5, ("field", None): 5}


def test_the_working_switch_calls_a_bet_on_and_undo_calls_it_off_again(casino, visit):
    ann, browser = seated(casino, visit, "bet/6?on=place&number=6", viewport=PHONE)
    spot = browser.page.locator('[data-meaning="Place 6"]')
    expect(spot).to_contain_text("OFF")
    browser.press("Working")
    spot.click()
    expect(spot).to_contain_text("11 of yours, working on come-outs")
    assert ann.view()["Players"][0]["Bets"][0]["Working"]
    browser.press("Undo")
    expect(spot).to_contain_text("6 of yours, off")
