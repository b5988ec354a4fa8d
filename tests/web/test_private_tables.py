"""A private game from its invitation to its settlement sheet, and the host's controls."""

import csv
import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.kit import ok
from tests.web.visitor import PHONE


def invitation(host):
    """The route in the open dialog's link."""
    link = host.page.get_by_label("Link to this table").input_value()
    host.press("Cancel")
    assert link.startswith(f"{host.url}/#/")
    return link.partition("#/")[2]


def private_table(casino, game, players, **options):
    """With its players seated, and the route of its invitation."""
    host, *others = (casino.player() for _ in range(players))
    table = host.create(game, access="private", **options)
    host.join(table)
    code = host.view()["Code"]
    for player in others:
        player.join(table, code=code)
    return table, f"tables/{table.id}?code={code}"


def saved(browser, button):
    with browser.page.expect_download() as download:
        browser.press(button)
    return download.value.suggested_filename, Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_three_browsers_hold_a_private_game_and_a_fourth_sees_nothing(casino, visit):
    host, member = casino.player(), casino.player()
    ann = visit("?game=poker", host)
    ann.press("New table")
    ann.fill({"Name": "Kitchen table", "Your buy-in": 200})
    ann.page.get_by_text("More options").click()
    ann.page.locator("[name='option.autoDealSeconds']").fill("0")
    ann.page.get_by_role("radio", name="Private").check()
    ann.press("Create and sit down", "Invite")
    route = invitation(ann)
    table, code = re.fullmatch(r"tables/(\d+)\?code=(\w+)", route).groups()

    bob = visit(route, member)
    bob.press("Sit down")
    expect(bob.button("Leave table")).to_be_visible()
    expect(bob.page.locator(".host-name")).to_contain_text(host.username)
    # The link ended a sentence.
    cat = visit(f"{route}.", viewport=PHONE)
    expect(cat.page.locator("h1")).to_contain_text("Kitchen tablePrivate")
    cat.page.reload()
    cat.press("Sit down")
    cat.fill({"Username": "=web-cat"})
    cat.press("Play as a guest")
    expect(cat.button("Leave table")).to_be_visible()
    bob.say("Good luck")
    cat.press("Chat, 1 unread")
    expect(cat.messages).to_have_text([f"{member.username} Good luck"])
    cat.press("Chat")

    # Closed in mid-hand, which is still played out.
    ann.press("Deal")
    ann.is_told("Your turn")
    ann.press("Close", "Close table")
    cat.is_told("The table closes once")
    ann.press("Fold")
    bob.is_told("Your turn")
    bob.press("Fold")
    for browser in (ann, bob, cat):
        browser.is_told("This table is closed")
        browser.follow("Settlement sheet")
        expect(browser.page.locator("h1")).to_have_text("Settlement sheet of Kitchen table")
        expect(browser.page.locator("tbody tr")).to_have_text(
            ["1=web-cat1+1", f"2{host.username}10", re.compile("−1$")]
        )
    assert (host.balance(), member.balance(), cat.overflow()) == (1000, 999, 0)

    name, text = saved(cat, "Standings as CSV")
    assert name.endswith(".csv")
    assert [row["WinMoney"] for row in csv.DictReader(text.splitlines())] == ["1", "0", "-1"]
    (hand,) = map(json.loads, saved(ann, "Rounds as JSON Lines")[1].splitlines())
    assert {player["Id"]: len(player["Cards"]) for player in hand["Players"] if player["Cards"]} == {host.id: 2}
    assert f"Dealt to {member.username}" in saved(bob, "Hands as PokerStars text")[1]
    bob.page.route("**/export?*", lambda cut: cut.fulfill(body="{}\nERROR: this file is incomplete. No database\n"))
    bob.press("Rounds as JSON Lines")
    expect(bob.page.locator(".toast")).to_contain_text("The download was cut short")
    bob.fill({"Last day": "2001-01-01"})
    expect(bob.page.locator(".empty")).to_have_text("No round finished in this period.")
    bob.press("Today")
    expect(bob.page.locator("tbody tr")).to_have_count(3)

    # A member needs no link, and finds the table again in the lobby.
    bob.go("").follow(re.compile("Kitchen table"))
    assert "code" not in bob.page.url
    bob.follow("History")
    assert "is among the seeds" in bob.verify()

    dan = visit("?q=Kitchen table", casino.player())
    expect(dan.page.locator(".found")).to_have_text("No table matches.")
    pages = [f"tables/{table}", f"tables/{table}/history", f"tables/{table}/standings", f"rounds/{hand['Id']}"]
    for page in pages:
        expect(dan.go(page).page.locator(".trouble")).to_contain_text("opens only for its players")
        expect(dan.go(f"{page}?code={code[:-1]}").page.locator("h1")).to_have_text("This link does not work")
    assert "Kitchen" not in dan.page.content()

    dan.go(route).follow("History")
    dan.follow(f"Round {hand['Id']}")
    expect(dan.page.locator(".round-view .card.back")).to_have_count(6)
    dan.page.reload()
    assert "Verified in this browser" in dan.verify()


def test_a_host_pauses_mutes_bans_renews_the_link_and_hands_over(casino, visit):
    table, route = private_table(casino, "blackjack", 3)
    host, heir, rowdy = table.players
    ann, bob, cat = (visit(f"tables/{table.id}", player) for player in table.players)
    watcher = visit(route)
    expect(watcher.page.locator(".plate:has(.host-mark)")).to_contain_text(host.username)
    expect(bob.page.locator(".host-name")).to_be_visible()
    expect(bob.page.get_by_role("button", name=re.compile("Pause|Manage|Add a bot"))).to_have_count(0)

    def manage(player, measure):
        ann.press(f"Manage {player.username}")
        ann.page.get_by_role("radio", name=measure, exact=True).check()
        ann.press(measure)

    ann.press("Pause")
    bob.is_told("The table is paused")
    expect(bob.button("Bet")).to_be_disabled()
    ann.press("Resume")
    expect(bob.button("Bet")).to_be_enabled()

    # A player who is muted in mid-sentence does not type the rest into the game, where B would bet.
    cat.page.get_by_label("Message", exact=True).focus()
    manage(rowdy, "Mute")
    expect(cat.page.locator(".chat")).to_contain_text("The host has muted you")
    cat.settle()
    cat.page.keyboard.type("b\n")
    manage(rowdy, "Kick")
    cat.is_told("You were kicked by the host")
    assert [event for event in table.events(host, after=0) if event["Type"] in ("Move", "Chat")] == []
    ann.press(f"Unmute {rowdy.username}")
    cat.press("Sit down")
    manage(rowdy, "Kick and ban")
    expect(cat.page.locator("h1")).to_have_text("You were kicked from this table")
    ann.page.reload()
    ann.press(f"Unban {rowdy.username}", "New link", "Make a new link")
    renewed = invitation(ann)
    expect(watcher.page.locator("h1")).to_have_text("This link does not work")
    expect(cat.go(renewed).button("Sit down")).to_be_visible()

    manage(heir, "Make host")
    bob.press("Add a bot")
    expect(ann.page.locator(".stage .bot")).to_have_count(1)
    expect(ann.button("Pause")).to_have_count(0)
    for words in ("was paused", "Play resumed", "was muted", "was unmuted", "kicked and banned", "You became the host"):
        expect(bob.log).to_contain_text(words)
    assert ok(heir.get(f"/tables/{table.id}"))["HostId"] == heir.id


def test_a_player_who_is_kicked_in_mid_hand_is_told_to_finish_it(casino, visit):
    table, _ = private_table(casino, "poker", 2, autoDealSeconds=0)
    host, rowdy = table.players
    host.do("deal")
    bob = visit(f"tables/{table.id}", rowdy, viewport=PHONE)
    ok(casino.http.post(f"/tables/{table.id}/kick/{rowdy.id}?ban=true", headers=host.headers))
    bob.is_told("You were kicked and banned by the host. You finish this round first.")
    host.do("fold")
    expect(bob.page.locator(".trouble")).to_contain_text("any open bet is played out")
    expect(bob.balance).to_contain_text("1,001")
