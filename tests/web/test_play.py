"""Craps and poker through the page, and what the tables of all games do alike."""

import re

from playwright.sync_api import expect

from tests.kit import ok, until
from tests.web.visitor import PHONE

# Keeps the body of every answer, and every message of the socket.
WIRETAP = """
window.received = [];
const realFetch = fetch;
window.fetch = async (...request) => {
  const response = await realFetch(...request);
  const index = received.push("") - 1;
  const tap = new WritableStream({ write: (text) => { received[index] += text; } });
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(tap).catch(() => null);
  return response;
};
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => received.push(data));
  }
};
"""


def test_a_craps_point_is_made_on_a_phone(casino, visit):
    table = casino.table("craps")
    (ann,) = table.players
    table.dice((1, 3), (2, 2))
    browser = visit(f"tables/{table.id}", ann, viewport=PHONE)
    expect(browser.button("Roll")).to_be_disabled()
    expect(browser.button("Come")).to_be_disabled()

    browser.press("Pass line", "Pass line, 5 of yours")
    expect(browser.button("Pass line, 10 of yours")).to_be_visible()
    browser.button("Roll").dblclick()
    browser.is_told("The point is 4")
    browser.press("Hard 4", "Place 6", "More")
    expect(browser.button("Take down Pass line")).to_be_disabled()
    browser.press("Take down Place 6", "More", "Chip of 100", "Pass odds", "Roll")

    # The chip of 100 is cut down to the most odds on offer, 30.
    browser.is_told("You won 105")
    for reason in ("Pass line +10", "Pass odds +60", "Hard 4 +35"):
        browser.is_told(reason)
    assert ann.balance() == 1105


def test_every_craps_bet_on_offer_has_an_open_spot(casino, visit):
    table = casino.table("craps")
    (ann,) = table.players
    table.dice((2, 2), (3, 3))
    browser = visit(f"tables/{table.id}", ann)
    for moves in ("", "bet/10 bet/10?on=dontPass roll bet/10?on=come bet/10?on=dontCome roll"):
        for move in moves.split():
            ann.do(move)
        offers = [offer for offer in ann.view()["You"]["Actions"] if offer["Action"] == "bet"]
        spots = sum(len(offer["Numbers"]) or 1 for offer in offers)
        expect(browser.page.locator(".layout .spot[aria-disabled=false]")).to_have_count(spots)


def test_two_browsers_play_holdem_and_neither_receives_the_others_cards(casino, visit):
    ann, bob = casino.player(), casino.player()
    table = ann.create("poker", smallBlind=5, autoDealSeconds=0)
    table.script("Kd Ah Kc As  2c 7d 9h Js 3c")
    first, second = browsers = [visit("", player) for player in (ann, bob)]
    for browser in browsers:
        browser.page.evaluate(f"() => {{ {WIRETAP} }}")
        browser.go(f"tables/{table.id}")
        expect(browser.page.get_by_label("Buy-in")).to_have_accessible_description("Buy in for 200 to 2,000.")
        browser.fill({"Buy-in": 500})
        browser.press("Sit down")
        expect(browser.button("Leave table")).to_be_visible()

    first.press("Deal")
    first.is_told("5 to call")
    assert first.cards(".seat.you") == ["ace of hearts", "ace of spades"]
    assert first.cards(".seat:not(.you)") == ["face-down card"] * 2
    first.fill({"Raise slider": 40})
    first.press("Raise to 40")
    second.press("Call 30")
    for _ in ("flop", "turn"):
        second.press("Check")
        first.press("Check")
    second.press("Pot", "Bet 80")
    first.is_told("80 to call")

    def codes(browser):
        return set(re.findall(r'"Code":\s*"(\w\w)"', "".join(browser.page.evaluate("received"))))

    board = {"2c", "7d", "9h", "Js", "3c"}
    assert (codes(first), codes(second)) == (board | {"Ah", "As"}, board | {"Kd", "Kc"})
    first.press("Call 80")
    first.is_told("You won 120")
    second.is_told("You lost 120")
    second.is_told("took the pot (240) with a pair of aces")
    assert second.cards(".seat:not(.you)") == ["ace of hearts", "ace of spades"]
    first.press("Leave table")
    expect(first.balance).to_have_text("1,120")


def test_a_player_with_an_empty_stack_tops_up(casino, visit):
    table = casino.table("poker", players=2, autoDealSeconds=0)
    ann, bob = table.players
    table.script("Ah 7d As 2c  Kc Qd 9h 4s 3c")
    for player, move in ((ann, "deal"), (ann, "allIn"), (bob, "call")):
        player.do(move)
    browser = visit(f"tables/{table.id}", ann)
    browser.is_told("You lost 200")
    browser.press("Top up")
    browser.fill({"Coins": 150})
    browser.press("Top up")
    expect(browser.page.locator(".you .stack")).to_have_text("150")


def test_a_newcomer_is_at_each_table_with_bots_in_two_clicks(casino, visit):
    browser = visit()
    browser.press("Play blackjack", "Play as a guest")
    expect(browser.page.locator(".stage .bot")).to_have_count(2)
    browser.is_told("Place your bet")
    table = re.search(r"tables/(\d+)", browser.page.url)[1]
    assert ok(casino.http.get(f"/tables/{table}"))["Options"]["peek"]
    for game, bots in (("craps", 3), ("poker", 4)):
        browser.go("").press(f"Play {game}")
        expect(browser.page.locator(".stage .bot")).to_have_count(bots)
        expect(browser.button("Leave table")).to_be_visible()
    for rule in ("ShowdownMuck beaten hands", "Time bank30"):
        expect(browser.page.locator(".pairs")).to_contain_text(rule)


def test_each_round_gets_a_fresh_seed_even_from_a_player_who_makes_no_move(casino, visit):
    table = casino.table("craps", players=2, betSeconds=0)
    shooter, idler = table.players
    browser = visit(f"tables/{table.id}", idler)
    table.dice(*[(5, 6)] * 3)
    for rolls in range(3):
        until(lambda rolls=rolls: browser.seeds_accepted() > rolls)
        shooter.do("bet/1")
        shooter.do("roll")
    seeds = [seed for each in table.rounds() for seed in each["Proof"]["PlayerSeeds"]]
    assert [seed["PlayerId"] for seed in seeds] == [idler.id] * 3
    assert len({seed["Seed"] for seed in seeds}) == 3


def test_the_plain_page_lists_only_what_the_game_adds_to_the_view(casino, visit):
    table = casino.table("poker", players=2, autoDealSeconds=0)
    table.players[0].do("deal")
    casino.skip(61)
    browser = visit("/healthz", table.players[0])
    browser.page.route("**/games/poker/index.js", lambda route: route.abort())
    felt = browser.go(f"tables/{table.id}").page.locator(".plain-felt")
    expect(felt.locator(".away")).to_be_visible()
    keys = set(felt.locator("dt").all_text_contents())
    assert "Pot" in keys and not keys & {"Seq", "Version", "Away"}
