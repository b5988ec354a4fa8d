"""Events are shown one at a time, and neither the balance nor the controls run ahead of the cards."""

from playwright.sync_api import expect

# Notes each state of the table that is drawn: the cards, the balance, and whether a move is on offer.
WATCH = """() => {
  window.states = [];
  const count = (selector) => document.querySelectorAll(selector).length;
  new MutationObserver(() => {
    const offered = count(".move:is([aria-disabled=false], [data-waiting])") > 0;
    const balance = document.querySelector(".balance").textContent;
    const state = [count(".you .card"), count(".dealer .card:not(.back)"), balance, offered];
    if (String(state) !== String(states.at(-1))) states.push(state);
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
}"""


def with_motion(visit, table):
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.page.emulate_media(reduced_motion="no-preference")
    expect(browser.button("Bet")).to_be_enabled()
    return browser


def test_cards_come_one_by_one_before_the_moves_and_the_winnings(casino, visit):
    table = casino.table("blackjack")
    table.script("Ts 2d 9h 3c 4s 5h Kd")
    browser = with_motion(visit, table)
    browser.page.evaluate(WATCH)
    browser.press("Bet", "Stand")
    expect(browser.balance).to_have_text("1,010")
    states = browser.page.evaluate("states")
    assert [state[:2] for state in states if state[3] and state[0]] == [[2, 1], [2, 5]]
    assert list(dict.fromkeys(tuple(state[:3]) for state in states if state[0])) == [
        (1, 0, "990"),
        (1, 1, "990"),
        *((2, dealer, "990") for dealer in range(1, 6)),
        (2, 5, "1,010"),
    ]
    expect(browser.page.get_by_role("log")).to_contain_text("The dealer drew the king of diamonds: 24, bust.")


def test_a_page_that_is_hidden_or_far_behind_catches_up_at_once(casino, visit):
    table = casino.table("blackjack")
    (ann,) = table.players
    browser = with_motion(visit, table)
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""

    def win(coins):
        table.script("Ts Td Th 9c")
        ann.do(f"bet/{coins}")
        ann.do("stand")

    browser.stop_time()
    win(1)
    browser.is_told("Dealing")
    browser.page.evaluate(hide, True)
    browser.is_told("You won 1")
    browser.page.evaluate(hide, False)
    expect(browser.balance).to_have_text("1,001")

    for _ in range(6):
        win(2)
    expect(browser.log).to_contain_text("You won 2.")
