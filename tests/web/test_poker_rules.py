"""Poker's variants, limits and table rules through the page."""

from playwright.sync_api import expect

from tests.web import full_tables
from tests.web.test_poker_table import moves_of, named, play, seated
from tests.web.visitor import DESKTOP, PHONE, SMALL_PHONE, TABLET

# The cards of a hand of four overlap by design, so the outer two stand for it.
PIECES = """.stage :is(.board .card, .hole .card:is(:first-child, :nth-child(4)), .plate, .wager, .pot > *,
    .side-pots span, .printed)"""


def test_ten_seats_of_omaha_and_a_split_pot_can_be_read_on_any_screen(casino, visit):
    players = [casino.player(username=f"hilo{number}") for number in range(10)]
    table = full_tables.omaha(players)
    browser = visit(f"tables/{table.id}", players[0])
    expect(browser.page.locator("h1")).to_contain_text(
        "Pot-limit Omaha hi-lo · blinds 2/5 · straddle 10 · big-blind ante 5"
    )
    expect(browser.page.locator(".hole .card")).to_have_count(40)
    for line in ("posted the big-blind ante of 5.", "posted the straddle of 10.", "and the 8 of diamonds."):
        expect(browser.log).to_contain_text(line)
    result = (
        f"You won 299 {named(players[1])} took 1,001 of both pots for high with a full house, kings full of 7s"
        f" · You and {named(players[4])} split 999 of both pots for low with 7-4-3-2-A"
    )
    for moves, words in (("", "Your turn"), (full_tables.OMAHA_ENDING, result)):
        play(table, moves)
        browser.is_told(words)
        for viewport in (DESKTOP, TABLET, PHONE, SMALL_PHONE):
            browser.page.set_viewport_size(viewport)
            assert (browser.overlaps(PIECES), browser.overflow()) == ([], 0)
    assert browser.page.locator(".last-result").evaluate("(line) => line.scrollHeight - line.clientHeight") <= 1
    expect(browser.page.locator(".wins")).to_have_text(["Low 7-4-3-2-A", "Kings full", "Low 7-4-3-2-A"])


def test_each_half_of_each_pot_is_told_in_playback_and_on_the_rounds_page(casino, visit):
    table = seated(casino, 100, 41, 100, variant="omahaHiLo", limit="no")
    ann, bob, cat = table.players
    table.script("As Kd Ah  2s Kc 3h  Qc Jd Qd  Qh Js Td  Kh 7d 4s 8c 9d")
    browser = visit(f"tables/{table.id}", ann)
    browser.page.emulate_media(reduced_motion="no-preference")
    browser.is_told("Ready to deal")
    play(table, "deal allIn call call")
    awards = [
        f"{named(cat)} took 121 of both pots for high with three kings",
        f"{named(bob)} took 61 of the main pot for low with 8-7-4-2-A",
        "You took 59 of side pot 1 for low with 8-7-4-3-A",
    ]
    browser.is_told(" · ".join(awards))
    browser.go(f"rounds/{table.rounds()[0]['Id']}")
    for words in ("No-limit Omaha hi-lo", *awards[:2], "Low 8-7-4-3-A"):
        expect(browser.page.locator(".round-view")).to_contain_text(words)


def test_a_pot_limit_raise_stops_at_the_pot_and_is_no_all_in(casino, visit):
    table = seated(casino, 100, 100, 100, variant="omaha")
    play(table, "deal")
    browser = visit(f"tables/{table.id}", table.players[0])
    expect(browser.page.locator(".presets button")).to_have_text(["Min", "½ pot", "¾ pot", "Pot"])
    browser.press("Pot", "Raise to 7")
    expect(browser.log).to_contain_text("You raised to 7.")


def test_a_fixed_limit_raise_is_one_button_and_an_ace_plays_low_in_a_short_deck(casino, visit):
    table = seated(casino, 100, 100, variant="shortDeck", limit="fixed", blindBy="button")
    ann, _ = table.players
    table.script("Kd Ah Kc 6s  7c 8d 9h Qs Jd")
    play(table, "deal call")
    browser = visit(f"tables/{table.id}", ann)
    expect(browser.page.locator("h1")).to_contain_text("Fixed-limit Short-deck hold’em · button blind 2")
    expect(browser.log).to_contain_text("You posted the button blind of 2.")
    expect(browser.page.locator(".sizing")).to_have_count(0)
    browser.press("Raise to 4")
    browser.settle()
    play(table, "call" + " check" * 6)
    browser.is_told("You took the pot (8) with a 9-high straight")


def test_a_mucked_hand_stays_hidden_until_it_is_shown_and_a_deal_overtakes_show(casino, visit):
    table = seated(casino, 100, 100, showdown="muck")
    ann, bob = table.players
    table.script("Ah Kd As Kc  2c 7d 9h Js 3c")
    loser, winner = (visit(f"tables/{table.id}", player) for player in (ann, bob))
    winner.page.emulate_media(reduced_motion="no-preference")
    winner.is_told("Ready to deal")
    play(table, "deal call" + " check" * 7)
    loser.is_told("You lost 2 You mucked")
    winner.is_told("You won 2")
    assert winner.cards(".mucked") == []
    expect(winner.button("Show")).to_be_disabled()
    loser.press("Show")
    expect(winner.log).to_contain_text(f"{named(ann)} showed the king of diamonds and the king of clubs.")
    expect(winner.page.locator(".showed .card")).to_have_count(2)
    winner.is_told("Ready to deal")

    play(table, "deal fold")
    expect(loser.button("Show")).to_be_enabled()
    loser.button("Show").hover()
    loser.page.mouse.down()
    play(table, "deal")
    loser.is_told("Your turn")
    loser.page.mouse.up()
    loser.settle()
    assert moves_of(table, ann).count("show") == 1
    assert table.view()["ToAct"] == ann.id


def test_the_clock_counts_the_turn_and_then_the_time_bank(casino, visit):
    table = seated(casino, 100, 100, timeBankSeconds=600)
    play(table, "deal")
    browser = visit(f"tables/{table.id}", table.players[0])
    clock = browser.status.get_by_role("timer")
    browser.is_told("Bank 600 s")
    assert 30 < int(clock.inner_text()) <= 60
    casino.skip(70)
    browser.page.reload()
    browser.is_told("Time bank running")
    expect(clock).to_have_text("10m")


def test_a_stack_over_the_most_buy_in_can_be_brought_back(casino, visit):
    table = seated(casino, 400, 400, rejoinSeconds=600)
    _, bob = table.players
    play(table, "deal fold")
    bob.do("leave")
    browser = visit(f"tables/{table.id}", bob)
    expect(browser.page.locator(".sit")).to_contain_text("Within 10 minutes of leaving")
    browser.fill({"Buy-in": 100})
    browser.press("Sit down")
    expect(browser.page.locator(".toast")).to_contain_text("You left this table lately with 401")
    browser.fill({"Buy-in": 401})
    browser.press("Sit down")
    expect(browser.page.locator(".you .stack")).to_have_text("401")


def test_new_table_explains_each_choice_and_unfolds_an_option_that_is_refused(casino, visit):
    browser = visit("?game=poker", casino.player(), viewport=SMALL_PHONE)
    more, cap = browser.page.get_by_text("More options"), browser.page.get_by_label("Bets a street")
    browser.press("New table")
    # Until the form is open, "Game" is the lobby's filter.
    expect(more).to_be_visible()
    browser.choose({"Game": "Omaha"})
    expect(browser.page.get_by_text("exactly two of your own four")).to_be_in_viewport()
    more.click()
    cap.fill("3")
    more.click()
    browser.press("Create and sit down")
    expect(cap).to_be_focused()
    expect(browser.page.locator(".problem")).to_contain_text("applies only with Limit set to “Fixed-limit”")
    browser.choose({"Limit": "Fixed-limit"})
    browser.press("Create and sit down")
    expect(browser.page.locator("h1")).to_contain_text("Fixed-limit Omaha · blinds 1/2")
    expect(browser.page.locator(".panels")).to_contain_text("A street takes at most 3 bets")
