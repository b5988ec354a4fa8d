"""Blackjack through the page: its rounds, and what is said of them."""

from playwright.sync_api import expect

from tests.web.visitor import PHONE


def test_a_round_with_a_split_and_a_double(casino, visit):
    table = casino.table("blackjack")
    (ann,) = table.players
    table.script("8s 6d 8h Ts  3d Jh  Tc  2c")
    browser = visit(f"tables/{table.id}", ann, viewport=PHONE)

    for name in ("Chip of 25", "Chip of 5", "Bet"):
        browser.button(name).tap()
    browser.is_told("You have 16 against the dealer’s 6")
    assert browser.cards(".dealer") == ["6 of diamonds", "face-down card"]
    browser.button("Split").dblclick()
    browser.is_told("Hand 1 of 2: 11")
    expect(browser.button("Split")).to_be_disabled()
    browser.press("Double", "Stand")

    browser.is_told("You won 60")
    browser.is_told("21 beats the dealer’s 18 · 18 ties with the dealer’s 18")
    expect(browser.balance).to_have_text("1,060")
    assert ann.balance() == 1060


def test_a_round_by_keyboard_alone(casino, visit):
    table = casino.table("blackjack")
    table.script("5s Td 4h 8c Ah")
    browser = visit(f"tables/{table.id}", table.players[0])
    browser.is_told("Place your bet")
    browser.settle()
    keyboard = browser.page.keyboard

    for _ in range(20):
        keyboard.press("Tab")
        if browser.page.locator("input:focus").count():
            break
    keyboard.type("40\n")
    for prompt, key in (("You have 9", "h"), ("You have soft 20", "s")):
        browser.is_told(prompt)
        browser.settle()
        keyboard.press(key)
    browser.is_told("You won 40")


def test_each_result_against_a_dealers_ace_names_its_cause(casino, visit):
    table = casino.table("blackjack", surrender=True)
    (ann,) = table.players
    browser = visit(f"tables/{table.id}", ann)
    for cards, moves, words in (
        ("8s Ad 8h Kc Ts 7d Th", "split stand hit", "Hand 2’s 10 came back, as the dealer’s blackjack takes only"),
        ("Ts Ad 6h Kc", "surrender", "You lost 10 A surrender does not count against the dealer’s blackjack"),
        ("5s Ad 6h Kc 9s", "double", "20 loses to the dealer’s blackjack, and the double’s 10 came back"),
        ("Ts Ad 9h Kc", "insurance stand", "You broke even Insurance won 10, as the dealer had blackjack"),
        ("Ts Ad 9h 7c", "insurance stand", "You won 5 Insurance lost 5, as the dealer had no blackjack"),
    ):
        table.script(cards)
        for move in ("bet/10", *moves.split()):
            ann.do(move)
        browser.is_told(words)


def test_a_time_out_is_told_and_its_result_stays_until_the_next_bet(casino, visit):
    table = casino.table("blackjack", players=2)
    ann, bob = table.players
    browser = visit(f"tables/{table.id}", ann)
    table.script("Ts 9s Td 6h 9h 9c")
    for player, move in ((ann, "bet/10"), (bob, "bet/10"), (bob, "stand")):
        player.do(move)
    browser.is_told("Your turn")
    casino.skip(61)
    browser.is_told("Your time ran out. You stood on 16.")
    expect(browser.page.locator(".you .away")).to_be_visible()

    table.script("Ts Td Th 9c")
    bob.do("bet/10")
    casino.skip(61)
    bob.do("stand")
    browser.page.reload()
    expect(browser.log).to_contain_text("20 beats the dealer’s 19")
    browser.is_told("You lost 10 16 loses to the dealer’s 19")
    browser.press("Bet")
    expect(browser.page.locator(".last-result, .notice, .you .away")).to_have_count(0)


def test_a_leavers_hand_is_drawn_and_its_result_reaches_them_at_the_table_or_in_the_lobby(casino, visit):
    table = casino.table("blackjack", players=2)
    ann, bob = table.players
    browser = visit(f"tables/{table.id}", ann)

    def leave_in_play(coins):
        table.script("Ts 9s Td Th 9h 9c")
        ann.do(f"bet/{coins}")
        bob.do("bet/10")
        browser.is_told("Your turn")
        browser.press("Leave table", "Leave")
        expect(browser.button("Sit down")).to_be_visible()

    leave_in_play(100)
    browser.page.reload()
    expect(browser.page.locator(".gone .plate")).to_contain_text(ann.username)
    assert browser.cards(".gone") == ["10 of spades", "10 of hearts"]
    bob.do("stand")
    browser.is_told("You won 100 20 beats the dealer’s 19")
    expect(browser.balance).to_have_text("1,100")

    ann.join(table)
    leave_in_play(50)
    browser.go("")
    bob.do("stand")
    expect(browser.page.locator(".toast")).to_contain_text("You won 50 at")
    expect(browser.balance).to_have_text("1,150")


def test_a_dealer_who_peeks_asks_everyone_first(casino, visit):
    table = casino.table("blackjack", players=2, peek=True)
    ann, bob = table.players
    browser = visit(f"tables/{table.id}", ann, viewport=PHONE)
    for cards, question, answer, result in (
        ("As 9s Ad Kh 9h Qc", "Even money?", "Even money", "You won 10"),
        ("Ts 9s Ad Th 9h 7c", "Insurance?", "No insurance", "You have 20 against the dealer’s ace"),
    ):
        table.script(cards)
        ann.do("bet/10")
        bob.do("bet/10")
        browser.is_told(question)
        browser.press(answer)
        browser.is_told("The dealer offers insurance")
        assert browser.cards(".dealer") == ["ace of diamonds", "face-down card"]
        bob.do("noInsurance")
        browser.is_told(result)
    expect(browser.log).to_contain_text("The dealer peeked, and had no blackjack.")
