"""Tournaments in the browser: from the invitation to the prizes, and being led from table to table."""

import re
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.kit import ok, until
from tests.tournaments import Cup, showdown
from tests.web.visitor import PHONE, SMALL_PHONE

# Presses Check or Call if it is live, and confirms an all-in.
STAY_IN = """() => document.querySelector(
    "dialog[open] button.primary:not([aria-disabled=true]), body:not(:has(dialog)) [aria-keyshortcuts=C]"
)?.click()"""
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def is_at(browser, table_id):
    expect(browser.page).to_have_url(re.compile(rf"#/tables/{table_id}\b"))
    expect(browser.page.locator(".level-line")).to_contain_text("left")


def fold_a_hand(table):
    view = table.players[0].do("deal", table=table.id)
    next(player for player in table.players if player.id == view["ToAct"]).do("fold", table=table.id)


def placing(entrant):
    place, prize = entrant["Place"], entrant["Prize"]
    if place == 1:
        return f"You won the tournament, and {prize} coins."
    return f"You finished {ORDINALS.get(place, f'{place}th')}{f', and won {prize} coins' if prize else ''}."


def test_three_browsers_and_nine_bots_play_a_private_tournament_at_two_tables(casino, visit):
    host, friend = casino.player(), casino.player()
    ann = visit("", host)
    ann.press("New tournament")
    ann.page.get_by_text("More options").click()
    ann.fill({"Name": "Friday night", "Entrants": 12, "Seats": 6, "Chips": 100, "Seconds a level": 600})
    # The first hand waits, so that nobody is out before the seating has been checked.
    ann.fill({"Big blinds": "50, 100", "Prizes": "50, 30", "Seconds a turn": 0, "Seconds to deal": 60})
    ann.page.get_by_role("radio", name="Private").check()
    ann.press("Create")
    expect(ann.page.locator(".field:has([name='option.prizes']) .problem")).to_contain_text("Prizes must sum to 100")
    ann.fill({"Prizes": "50, 30, 20"})
    ann.press("Create", "Invite")
    route = ann.page.get_by_label("Link to this tournament").input_value().partition("#/")[2]
    ann.press("Cancel")
    address, code = route.split("?code=")
    expect(ann.balance).to_have_text("900")

    bob = visit(address, friend)
    expect(bob.page.locator(".trouble")).to_contain_text("A private tournament opens only")
    bob.go(route).press("Enter for 100 coins")
    expect(bob.button("Withdraw")).to_be_visible()
    bob.follow("Tournaments")
    expect(bob.page.locator(".sheet", has_text="Yours")).to_contain_text("Friday night")
    cat = visit(f"{route}.", viewport=PHONE)
    cat.press("Enter for 100 coins")
    cat.fill({"Username": "<b>cup-cat"})
    cat.press("Play as a guest")
    expect(cat.button("Withdraw")).to_be_visible()
    assert cat.overflow() == 0

    def entrants():
        return {each["Username"]: each for each in ok(host.get(f"/{address}"))["tournament"]["Entrants"]}

    expect(ann.page.locator(".entrants tbody tr")).to_have_count(3)
    ann.press("Add a bot")
    ann.page.get_by_role("button", name=re.compile("^Remove ")).click()
    expect(ann.page.locator(".entrants tbody tr")).to_have_count(3)
    ann.press("Fill with bots", "Add bots")
    bob.follow("Go to your table")
    people = {host.username: ann, friend.username: bob, "<b>cup-cat": cat}
    for name, browser in people.items():
        is_at(browser, entrants()[name]["TableId"])
        expect(browser.balance).to_have_text("900")
        expect(browser.page.get_by_role("button", name=re.compile("Top up|Sit down|^Close$|Add a"))).to_have_count(0)
        assert browser.overflow() == 0
    assert len({each["TableId"] for each in entrants().values()}) == 2

    deadline = time.monotonic() + 180
    while not all(each["Place"] for each in entrants().values()):
        assert time.monotonic() < deadline
        for browser in people.values():
            browser.page.evaluate(STAY_IN)
        casino.skip(20)

    final = entrants()
    assert sum(each["Prize"] for each in final.values()) == 1200
    for name, browser in people.items():
        browser.is_told("The tournament is over")
        expect(browser.page.locator(".placing")).to_have_text(placing(final[name]))
        expect(browser.balance).to_have_text(f"{900 + final[name]['Prize']:,}")
        browser.follow("Places and prizes")
        expect(browser.page.locator(".entrants tbody bdi")).to_have_text(list(final))
        expect(browser.page.locator(".prizes b")).to_have_text(["600", "360", "240"])
        assert browser.page.url.endswith(code) and browser.overflow() == 0


def test_a_moved_player_and_a_spectator_are_led_on_and_the_loser_sees_their_place(casino, visit):
    cup = Cup(casino, 4, seats=3, prizes="50,30,20", access="private")
    tables = cup.tables()
    browsers = {
        player: visit(f"tables/{table.id}", player, viewport=SMALL_PHONE)
        for table in tables
        for player in table.players
    }
    for browser in browsers.values():
        browser.is_told("Play is hand for hand")
    fold_a_hand(tables[0])
    browsers[tables[0].players[0]].is_told("Waiting for the other tables")
    winner, loser = tables[1].players
    watcher = visit(f"tables/{tables[1].id}?code={cup.code}")
    is_at(watcher, tables[1].id)
    browsers[winner].page.emulate_media(reduced_motion="no-preference")
    showdown(tables[1], winner, loser)

    browsers[winner].is_told("You are moving to another table")
    browsers[winner].is_told("You won 1,500 chips")
    is_at(browsers[winner], tables[0].id)
    browsers[winner].is_told("You were moved to this table")
    browsers[winner].is_told("You won 1,500 chips")
    expect(browsers[winner].page.locator(".level-line")).to_contain_text("3 of 4 leftYou are 1st")
    expect(browsers[winner].balance).to_have_text("900")
    is_at(watcher, tables[0].id)
    browsers[loser].is_told("You lost 1,500 chips")
    expect(browsers[loser].page.locator(".placing")).to_have_text("You finished 4th.")
    browsers[loser].follow("Watch on")
    is_at(browsers[loser], tables[0].id)

    browsers[loser].page.locator(".level-line a").click()
    expect(browsers[loser].page.locator(".entrants tbody tr")).to_contain_text(["3,000", "1,510", "1,490", "Out"])
    assert browsers[loser].overflow() == 0

    # As after a reload, or a night without a connection.
    browsers[winner].go("/healthz").go(f"tables/{tables[1].id}")
    is_at(browsers[winner], tables[0].id)
    browsers[winner].go("account/rounds")
    expect(browsers[winner].page.locator(".round")).to_contain_text([f"Tournament #{cup.id}"])
    expect(browsers[winner].page.locator(".results")).to_contain_text("in tournament chips")


def test_leaving_lasts_until_one_click_and_the_host_pauses_and_cancels(casino, visit):
    cup = Cup(casino, 3)
    (table,) = cup.tables()
    ann = visit(f"tables/{table.id}", cup.host)

    def is_away():
        return "sitIn" in [each["Action"] for each in cup.host.do("refresh", table=table.id)["You"]["Actions"]]

    ann.press("Leave table")
    expect(ann.in_reach).to_contain_text("your blinds are posted")
    ann.press("Leave")
    expect(ann.button("Come back")).to_be_visible()
    # A new hand has a new commitment, for which the page would send a seed by joining.
    view = cup.players[1].do("deal", table=table.id)
    expect(ann.log).to_contain_text("A new hand began")
    while not view["Finished"]:
        for player in cup.players[1:]:
            if (view := player.do("refresh", table=table.id))["ToAct"] == player.id:
                player.do("fold", table=table.id)
    expect(ann.log).to_contain_text("uncontested")
    ann.press("Pause all tables")
    ann.is_told("The tournament is paused")
    assert is_away()
    ann.press("Come back")
    until(lambda: not is_away())

    ann.follow("Tournament")
    ann.press("Resume")
    expect(ann.button("Pause")).to_be_visible()
    assert not cup.view()["Paused"]
    ann.press("Cancel tournament", "Keep it", "Cancel tournament", "Cancel tournament")
    expect(ann.page.locator(".tournament-head")).to_contain_text("It was cancelled")
    expect(ann.balance).to_have_text("1,000")
    ann.go("account")
    expect(ann.page.locator("tbody tr")).to_contain_text(
        [f"Entry refundedTournament #{cup.id}", f"Tournament entryTournament #{cup.id}"]
    )


def test_a_start_time_is_local_and_a_large_field_is_paged(casino, visit):
    host = casino.player()
    ann = visit("tournaments", host, viewport=SMALL_PHONE)
    ann.press("New tournament")
    ann.fill({"Entrants": 1000, "Start time": "2020-01-31T20:00"})
    ann.press("Create")
    expect(ann.page.locator(".field .problem")).to_contain_text("Start time must lie ahead")
    start = (datetime.now(UTC) + timedelta(days=200)).strftime("%Y-%m-%dT20:00")
    ann.page.get_by_text("More options").click()
    ann.fill({"Start time": start, "Big blinds": "20, 30.5"})
    ann.press("Create")
    expect(ann.page.locator(".field .problem")).to_have_text("Big blinds: entry 2 must be a whole number")
    ann.fill({"Big blinds": ""})
    ann.press("Create", "Fill with bots")
    ann.fill({"How many": 54})
    ann.press("Add bots")
    expect(ann.page.locator(".statistics")).to_contain_text("55 of 1,000")
    shown = ok(host.get("/" + ann.page.url.partition("#/")[2]))["tournament"]
    assert ann.page.evaluate("([a, b]) => new Date(a) - new Date(b)", [start, shown["Options"]["startAt"]]) == 0
    rows = ann.page.locator(".entrants tbody tr")
    expect(rows).to_have_count(50)
    assert ann.overflow() == 0
    ann.press("More entrants")
    expect(rows).to_have_count(55)
    ann.fill({"Find a player": f" {host.username.upper()}"})
    expect(rows).to_have_count(1)
    ann.press("Withdraw")
    expect(ann.balance).to_have_text("1,000")
    ann.press("Cancel tournament", "Cancel tournament")
    expect(ann.page.locator(".tournament-head")).to_contain_text("It was cancelled")


def test_a_player_who_was_moved_while_offline_is_led_to_their_turn(casino, visit):
    cup = Cup(casino, 4, seats=3, prizes="100")
    staying, breaking = cup.tables()
    winner, loser = breaking.players
    ann = visit(f"tables/{breaking.id}", winner)
    is_at(ann, breaking.id)
    ann.context.set_offline(True)
    ann.is_told("Connection lost")
    showdown(breaking, winner, loser)
    assert cup.view()["TableIds"] == [staying.id]
    view = winner.do("deal", table=staying.id)
    while view["ToAct"] != winner.id:
        view = next(each for each in staying.players if each.id == view["ToAct"]).do("call", table=staying.id)
    ann.context.set_offline(False)
    is_at(ann, staying.id)
    ann.is_told("You were moved to this table")
    ann.press("Fold")
    expect(ann.log).to_contain_text("You folded")
    expect(ann.status).not_to_contain_text("You were moved")


def test_a_cancellation_blames_nobody_and_reaches_an_entrant_on_another_page(casino, visit):
    cup = Cup(casino, 2)
    (table,) = cup.tables()
    view = cup.host.do("deal", table=table.id)
    to_act, other = sorted(cup.players, key=lambda player: player.id != view["ToAct"])
    ann, bob = visit(f"tables/{table.id}", to_act), visit("", other)
    expect(ann.page.locator(".level-line")).to_contain_text("You are joint 1st")
    expect(bob.balance).to_have_text("900")
    bob.follow("Leaderboard")
    expect(bob.page.locator(".seat-call")).to_be_visible()
    cup.host.do(f"cancelTournament/{cup.id}")

    expect(bob.page.locator(".toast")).to_contain_text("was cancelled")
    expect(bob.balance).to_have_text("1,000")
    ann.is_told("The tournament was cancelled")
    expect(ann.balance).to_have_text("1,000")
    expect(ann.status).not_to_contain_text("You lost")
    expect(ann.log).not_to_contain_text("folded")


def test_a_host_who_does_not_play_is_warned_of_the_last_bot_and_can_pause(casino, visit):
    host = casino.player()
    ann = visit("tournaments", host)
    ann.press("New tournament")
    ann.page.get_by_text("More options").click()
    ann.choose({"Do you play?": "No, I only host"})
    ann.page.get_by_role("radio", name="Private").check()
    ann.page.get_by_role("textbox", name="Ante").fill("2")
    ann.fill({"Entrants": 2, "Chips": "1,000,000", "Big blinds": "20 40", "Seconds a level": "5:00"})
    ann.press("Create")
    expect(ann.page.locator(".field .problem")).to_have_text("Seconds a level must be a whole number")
    ann.fill({"Seconds a level": 300})
    ann.press("Create", "Add a bot")
    expect(ann.page.locator(".statistics")).to_contain_text(re.compile("1 of 2.*1,000,000"))
    ann.press("Add a bot")
    expect(ann.in_reach).to_contain_text("You have not entered")
    ann.press("Start", "Pause")
    expect(ann.page.locator(".statistics")).to_contain_text(re.compile("Paused.*Next 20/40, ante 4"))
    ann.press("Cancel tournament", "Cancel tournament")
    expect(ann.page.locator(".entrants th")).to_have_text(["Player"])


def test_a_seat_in_a_second_tournament_leaves_a_phone_its_cards(casino, visit):
    cup = Cup(casino, 2)
    (table,) = cup.tables()
    second = cup.host.do("createTournament/Saturday", entrants=2, autoDealSeconds=0)["tournament"]["Id"]
    for player in cup.players:
        player.do(f"enter/{second}")
    cup.host.do("deal", table=table.id)
    ann = visit(f"tables/{table.id}", cup.host, viewport=SMALL_PHONE)
    expect(ann.page.locator(".seat-tabs")).to_contain_text("Saturday")
    expect(ann.page.locator(".seat-call")).to_have_count(1)
    assert not ann.overlaps(".dock, .card[aria-label*=' of ']")
    ann.go("leaderboard")
    expect(ann.page.locator(".seat-call:visible")).to_have_count(2)
    assert ann.overflow() == 0
