"""Chat at a table."""

from playwright.sync_api import expect

from tests.kit import Server, ok
from tests.web.test_connection import REFUSED_SOCKET
from tests.web.visitor import PHONE

MARKUP = "<h6>hit</h6> & stand"


def say(player, text):
    ok(player.server.http.post(f"/tables/{player.table.id}/chat", json={"Text": text}, headers=player.headers))


def test_chat_is_text_and_disturbs_neither_the_keys_nor_a_move_nor_the_deal(casino, visit):
    table = casino.table("blackjack", players=2, balance=10)
    ann, bob = table.players
    table.script("5s 9h Td 4h 9c 8c")
    bob.do("bet/5")
    browser = visit(f"tables/{table.id}", ann)
    browser.page.emulate_media(reduced_motion="no-preference")
    browser.press("Bet")
    say(bob, "Sure?")
    expect(browser.messages).to_have_count(1)
    browser.settle()
    browser.stop_time()
    browser.button("All in").click()
    browser.is_told("Dealing")
    dealt = browser.cards(".stage")
    say(bob, "Brave")
    expect(browser.messages).to_have_count(2)
    assert browser.cards(".stage") == dealt and len(dealt) < 6
    browser.resume_time()
    browser.is_told("You have 9")

    browser.settle()
    browser.say(MARKUP)
    expect(browser.messages.last).to_have_text(f"{ann.username} {MARKUP}")
    assert browser.page.locator("h6").count() == 0
    assert [event["Action"] for event in table.events(after=0) if "Action" in event] == ["bet", "bet"]
    expect(browser.page.get_by_role("log")).to_contain_text("wrote: Brave")
    browser.page.reload()
    expect(browser.messages).to_have_count(3)


def test_limits_are_explained_and_lose_no_text_on_a_page_with_no_socket(tmp_path, visit):
    with Server(tmp_path, rate_limits="on") as server:
        table = server.table("craps", players=2)
        ann, bob = table.players
        say(bob, "Early")
        for _ in range(100):
            bob.do("leave")
            bob.do(f"join/{table.id}")
        browser = visit("", ann, url=server.url, viewport=PHONE)
        browser.page.evaluate(REFUSED_SOCKET)
        expect(browser.go(f"tables/{table.id}").button("Chat")).to_be_visible()
        say(bob, "Late")
        expect(browser.page).to_have_title("● Your turn · (1) Lounge · Croupier")
        browser.press("Chat, 1 unread", "Look for earlier messages")
        expect(browser.messages).to_have_text([f"{bob.username} Early", f"{bob.username} Late"])
        expect(browser.button("Chat")).to_be_visible()

        field, note = browser.page.get_by_label("Message", exact=True), browser.page.locator("#chat-note")
        field.fill("🎲" * 501)
        expect(note).to_have_text("1 over the limit of 500 characters.")
        field.press("Enter")
        expect(note).to_contain_text("at most 500")
        field.press("Backspace")
        field.press("Enter")
        expect(browser.messages.last).to_contain_text("🎲" * 500)

        chat = f"/tables/{table.id}/chat"
        while server.http.post(chat, json={"Text": "Again"}, headers=ann.headers).is_success:
            pass
        browser.say("One more")
        expect(note).to_contain_text("too quickly")
        expect(field).to_have_value("One more")
