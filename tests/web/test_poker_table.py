"""Poker through the page: how a hand is shown, what is said of it, and what its controls may do."""

import pytest
from playwright.sync_api import expect

from tests.web import full_tables
from tests.web.visitor import DESKTOP, PHONE, TABLET

# Notes each state that is drawn: the cards dealt, those face up, the board, the stacks, and chips on the move.
WATCH = """() => {
  window.states = [];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
  new MutationObserver(() => {
    const cards = [".hole .card", ".shown .card", ".board .card"].map((selector) => texts(selector).length);
    const state = [...cards, ...[".stack", ".to-pot", ".from-pot"].map((selector) => texts(selector).join(" "))];
    if (String(state) !== String(states.at(-1))) states.push(state);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""

PIECES = ".stage :is(.card, .plate, .wager, .pot > *, .side-pots span, .printed)"


def seated(casino, *stacks, **options):
    """Blinds of 1 and 2. The first player has the button, and is first to act at a table of two or three."""
    players = [casino.player() for _ in stacks]
    table = players[0].create("poker", **{"autoDealSeconds": 0} | options)
    for player, stack in zip(players, stacks, strict=True):
        player.join(table, buyIn=stack)
    return table


def play(table, moves):
    by_id = {player.id: player for player in table.players}
    for move in moves.split():
        by_id.get(table.view()["ToAct"], table.players[0]).do(move)


def moves_of(table, player):
    events = [event for event in table.events(after=0) if event["PlayerId"] == player.id]
    return [event["Action"] for event in events if event.get("By") == "Player" and event["Action"] != "deal"]


def named(player):
    return f"\u2068{player.username}\u2069"


def test_an_all_in_runs_out_card_by_card_before_any_stack_grows(casino, visit):
    table = seated(casino, 100, 100)
    table.script("Kd Ah Kc As  2c 7d 9h Js 3c")
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.page.emulate_media(reduced_motion="no-preference")
    expect(browser.button("Deal")).to_be_enabled()
    browser.page.evaluate(WATCH)
    browser.press("Deal")
    browser.is_told("Your turn")
    play(table, "allIn call")
    browser.is_told("You won 100 You took the pot (200) with a pair of aces")
    states = browser.page.evaluate("states")
    assert list(dict.fromkeys(state[0] for state in states if state[0])) == [1, 2, 3, 4]
    assert [state[2:] for state in states if state[1] == 4][:7] == [
        *([board, "0 0", "100 100", ""] for board in range(6)),
        [5, "200 0", "100", "200"],
    ]


def test_nine_all_ins_run_out_card_by_card_and_their_pots_are_summed_up(casino, visit):
    table = seated(casino, *range(200, 110, -10), seats=9)
    table.script("Ks Qs Js Ts 9s 8s 7s 6s As  Kh Qh Jh Th 9h 8h 7h 6h Ah  2c 3d 4c Ad Ac")
    play(table, "deal" + " allIn" * 7 + " call")
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.page.emulate_media(reduced_motion="no-preference")
    browser.is_told("to act")
    browser.page.evaluate(WATCH)
    play(table, "call")
    browser.is_told("You took the main pot (1,080) and side pots 1 to 7 (350) with four aces")
    assert list(dict.fromkeys(state[2] for state in browser.page.evaluate("states"))) == [0, 1, 2, 3, 4, 5]
    labels = ["Main: 1,080", "Side 1: 80", "Side 2: 70", "Sides 3–7: 200"]
    expect(browser.page.locator(".side-pots span")).to_have_text(labels)


def test_a_split_pot_names_the_player_first(casino, visit):
    table = seated(casino, 100, 100)
    ann, bob = table.players
    table.script("2d 2h 3c 3s  As Ks Qs Js Ts")
    play(table, "deal allIn call")
    for player, other in ((ann, bob), (bob, ann)):
        visit(f"tables/{table.id}", player).is_told(f"You and {named(other)} split the pot (200) with a royal flush")


def test_each_pot_names_its_winner_and_kicker_and_an_uncalled_bet_is_no_side_pot(casino, visit):
    table = seated(casino, 300, 50, 100)
    ann, bob, cat = table.players
    table.script("Ah Ad Ac  Kd Qc 8d  As 9h 6c 4d 2s")
    browser = visit(f"tables/{table.id}", ann)
    play(table, "deal allIn call")
    browser.is_told(f"{named(cat)} to act")
    assert browser.page.locator(".side-pots span").count() == 0
    play(table, "call")
    awards = [
        f"{named(bob)} took the main pot (150) with a pair of aces, king kicker",
        f"{named(cat)} took side pot 1 (100) with a pair of aces, queen kicker",
    ]
    browser.is_told(" · ".join(["You lost 100 You had a pair of aces, 9 kicker", *awards]))
    for line in ("Your uncalled bet of 200 came back.", ". ".join(awards)):
        expect(browser.log).to_contain_text(line)
    expect(browser.page.locator(".side-pots span")).to_have_text(["Main: 150", "Side 1: 100"])


@pytest.mark.parametrize(
    ("cards", "mine", "theirs"),
    [
        ("8d 8c Jc Td  8s Ah Qd 4c 2s", "a pair of 8s, ace-queen-10 kickers", "a pair of 8s, ace-queen-jack kickers"),
        ("Kd Qc 2c 2d  8s 8h 5d 5c 3s", "two pair, 8s and 5s, queen kicker", "two pair, 8s and 5s, king kicker"),
    ],
)
def test_kickers_are_listed_up_to_the_one_that_decides(casino, visit, cards, mine, theirs):
    table = seated(casino, 100, 100)
    ann, bob = table.players
    table.script(cards)
    play(table, "deal allIn call")
    visit(f"tables/{table.id}", ann).is_told(f"You had {mine} · {named(bob)} took the pot (200) with {theirs}")


def test_a_typed_amount_is_exact_and_a_raise_or_call_of_the_whole_stack_asks_first(casino, visit):
    table = seated(casino, 100, 200)
    ann, _ = table.players
    play(table, "deal")
    browser = visit(f"tables/{table.id}", ann)
    for typed in ("", "3", "7.5", "101"):
        browser.fill({"Total": typed})
        browser.press("Raise")
        expect(browser.page.locator(".toast")).to_have_text("Type a whole number from 4 to 100")
        browser.page.locator(".toast").evaluate("(toast) => toast.remove()")
    browser.press("Max", "All in for 100", "Cancel")
    browser.fill({"Total": 37})
    browser.press("Raise to 37")
    browser.settle()
    play(table, "allIn")
    browser.press("Call 63", "Cancel", "Call 63")
    assert moves_of(table, ann) == ["raise"]
    browser.press("All in")
    expect(browser.log).to_contain_text("You called 63, all in.")


def test_a_second_press_or_a_held_key_does_not_play_the_next_street(casino, visit):
    table = seated(casino, 100, 100)
    _, bob = table.players
    play(table, "deal call")
    browser = visit(f"tables/{table.id}", bob)
    keyboard = browser.page.keyboard
    browser.is_told("Preflop")
    browser.settle()
    browser.stop_time()
    keyboard.press("c")
    browser.is_told("Your turn Flop")
    keyboard.down("c")
    browser.resume_time()
    browser.settle()
    keyboard.down("c")
    keyboard.up("c")
    browser.settle()
    assert moves_of(table, bob) == ["check"]


def test_check_fold_checks_or_folds_once_and_lapses_with_the_hand(casino, visit):
    table = seated(casino, 100, 100)
    ann, bob = table.players
    browser = visit(f"tables/{table.id}", bob)

    def choose():
        browser.is_told(f"{named(ann)} to act")
        browser.press("Check/fold")
        expect(browser.button("Check/fold")).to_have_attribute("aria-pressed", "true")

    play(table, "deal")
    choose()
    play(table, "call")
    browser.is_told("Your turn Flop")
    browser.press("Check")
    choose()
    play(table, "bet/10")
    browser.is_told("You lost 2 You folded")
    play(table, "deal call")
    choose()
    play(table, "fold deal call")
    browser.is_told("Your turn Preflop · Nothing to call")
    browser.settle()
    assert moves_of(table, bob) == ["check", "check", "fold", "call"]


def test_a_time_out_is_told_from_a_fold_and_so_is_being_sat_out(casino, visit):
    table = seated(casino, 100, 100)
    browser = visit(f"tables/{table.id}", table.players[1])
    play(table, "deal call")
    casino.skip(61)
    browser.is_told("Your time ran out. You checked by default.")
    expect(browser.page.locator(".you .away")).to_be_visible()
    casino.skip(61)
    browser.is_told("You were sat out after two time-outs in a row.")
    play(table, "bet/10")
    casino.skip(61)
    browser.is_told("You lost 2 Your hand was folded by the clock")
    expect(browser.page.locator(".you .note")).to_have_text("Sitting out")
    browser.press("Sit in")
    expect(browser.page.locator(".notice, .you .away")).to_have_count(0)


def test_a_top_up_outlasts_the_automatic_deal_and_follows_the_hand(casino, visit):
    table = seated(casino, 100, 100, autoDealSeconds=600)
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.press("Top up")
    browser.fill({"Coins": 33})
    casino.skip(601)
    browser.is_told("Your turn")
    browser.press("Top up", "Fold")
    expect(browser.page.locator(".you .stack")).to_have_text("132")
    expect(browser.balance).to_have_text("867")


def test_leaving_all_in_warns_and_the_hand_is_drawn_and_paid_though_its_seat_is_taken(casino, visit):
    table = seated(casino, 100, 100)
    ann, bob = table.players
    table.script("Kd Ah Kc As  2c 7d 9h Js 3c")
    play(table, "deal allIn")
    browser = visit(f"tables/{table.id}", ann)
    browser.press("Leave table")
    expect(browser.page.locator("dialog")).to_contain_text("You are all in")
    browser.press("Leave")
    expect(browser.page.locator(".gone .card")).to_have_count(2)
    casino.player().join(table)
    bob.do("call")
    browser.is_told("You won 100 You took the pot (200) with a pair of aces")
    expect(browser.balance).to_have_text("1,100")
    assert browser.cards(".gone") == ["ace of hearts", "ace of spades"]
    expect(browser.page.locator(".gone .plate")).to_contain_text(table.players[2].username)


def assert_nothing_is_covered(browser):
    for viewport in (PHONE, TABLET, DESKTOP):
        browser.page.set_viewport_size(viewport)
        assert browser.overlaps(PIECES) == []


def test_nothing_covers_a_label_or_a_card_at_nine_seats(casino, visit):
    table = full_tables.poker([casino.player(2000) for _ in range(9)])
    browser = visit(f"tables/{table.id}", table.players[0])
    for moves, words in (("", "Your turn"), ("allIn call call call call call check check check check", "You won")):
        play(table, moves)
        browser.is_told(words)
        assert_nothing_is_covered(browser)


@pytest.mark.parametrize("seats", [6, 8, 9, 10])
def test_nothing_is_covered_by_large_bets_and_many_pots_under_the_tabs(casino, visit, seats):
    players = [casino.player(200_000) for _ in range(seats)]
    table = players[0].create("poker", seats=seats, smallBlind=250, ante=125, autoDealSeconds=0)
    for place, player in enumerate(players):
        player.join(table, buyIn=99_000 - 7_777 * place)
    play(table, "deal" + " allIn" * (seats - 2))
    players[0].join(players[0].create("blackjack", "Annex"), also=True)
    browser = visit(f"tables/{table.id}", players[0])
    expect(browser.page.locator(".seat-tabs")).to_be_visible()
    for moves, words in (("call", "to act"), ("call", "took")):
        play(table, moves)
        browser.is_told(words)
        assert_nothing_is_covered(browser)
