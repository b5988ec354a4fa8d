"""A person with a browser of their own."""

import json
import re
from itertools import combinations

from playwright.sync_api import expect

# Leads to loopback, but is no secure context: the browser treats it as it would a plain address on a LAN.
LAN_HOST = "casino.test"
DESKTOP = {"width": 1280, "height": 800}
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 664}
SMALL_PHONE = {"width": 360, "height": 640}

WATCH_POLICY = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI}`)))"""

# The page's short waits take a tenth of their time. While `heldTimers` is a list, they do not end at all.
SHORT_TIMERS = """{
  const later = setTimeout;
  window.heldTimers = null;
  window.setTimeout = (work, millis = 0) =>
    millis > 1000 ? later(work, millis) : later(() => (heldTimers ? heldTimers.push(work) : work()), millis / 10);
}"""


class Visitor:
    def __init__(self, browser):
        self.url, self.faults, self.requests = None, [], []
        self.context = browser.new_context(reduced_motion="reduce", has_touch=True)
        self.context.add_init_script(WATCH_POLICY)
        self.context.add_init_script(SHORT_TIMERS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(f"{error}\n{error.stack}"))
        self.page.on("request", self._note)
        self.in_reach = self.page.locator("dialog, body:not(:has(dialog))")
        self.status = self.page.locator(".status")
        self.log = self.page.locator(".table-log")
        self.messages = self.page.locator(".messages li")
        self.balance = self.page.locator(".balance")

    def arrive(self, url, player=None, viewport=DESKTOP):
        """With nothing in storage but the player's login."""
        self.url, self.faults, self.requests = url, [], []
        self.page.set_viewport_size(viewport)
        self.go("/healthz")
        session = player and {"Id": player.id, "Token": player.token, "Username": player.username}
        self.page.evaluate(
            "(text) => { localStorage.clear(); localStorage['croupier.session'] = text; }", json.dumps(session)
        )
        return self

    def depart(self):
        self.page.goto("about:blank")
        self.page.unroute_all()
        self.page.emulate_media(reduced_motion="reduce")
        self.context.set_offline(False)

    def _note(self, request):
        self.requests.append(request)
        if not request.url.startswith((f"{self.url}/", "data:")):
            self.faults.append(f"request to another host: {request.url}")

    def go(self, route):
        """A page of the app, or with a leading slash any path on the server."""
        self.page.goto(self.url + (route if route.startswith("/") else f"/#/{route}"))
        return self

    def button(self, name):
        return self.in_reach.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.settle()
            self.button(name).click()

    def follow(self, link):
        self.page.get_by_role("link", name=link, exact=True).click()

    def say(self, text):
        """Key by key, in the table's chat."""
        self.page.get_by_label("Message", exact=True).press_sequentially(f"{text}\n")

    def settle(self):
        """Waits until no move is on its way, and no control is waiting to go live."""
        # A confirmed move is sent only at the dialog's `close` event, which comes a frame after it shuts.
        unsettled = ".dock[aria-busy=true], [data-waiting], dialog:not([open])"
        self.page.wait_for_function("(selector) => !document.querySelector(selector)", arg=unsettled)

    def stop_time(self):
        """From now on no control goes live, and no pause between events ends."""
        self.page.evaluate("() => { heldTimers = []; }")

    def resume_time(self):
        self.page.evaluate("() => { const due = heldTimers; heldTimers = null; due.forEach((work) => work()); }")

    def fill(self, values):
        for label, value in values.items():
            self.page.get_by_label(re.compile(f"^{label}")).and_(self.page.locator(":not(select)")).fill(str(value))

    def choose(self, values):
        for label, value in values.items():
            self.in_reach.get_by_role("combobox", name=label, exact=True).select_option(label=value)

    def is_told(self, words):
        expect(self.status).to_contain_text(words)

    def cards(self, where):
        return [card.get_attribute("aria-label") for card in self.page.locator(f"{where} .card").all()]

    def seeds_accepted(self):
        """For how many shuffles or rolls the page has a seed on the server."""
        notes = json.loads(self.page.evaluate("localStorage['croupier.witness'] ?? '[]'"))
        return sum(bool(note["seeds"]) for note in notes)

    def verify(self):
        """The verdict on the first round of the page."""
        self.button("Verify").first.click()
        verdict = self.page.locator(".verdict").first
        expect(verdict).not_to_be_empty()
        return verdict.inner_text()

    def overflow(self):
        """Pixels by which the page is wider than the screen."""
        return self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")

    def overlaps(self, selector):
        """The texts of each pair of these elements that cover each other."""
        boxes = self.page.locator(selector).evaluate_all(
            "(all) => all.map((each) => [each.textContent, each.getBoundingClientRect().toJSON()])"
        )
        return [
            (one, other)
            for (one, a), (other, b) in combinations(boxes, 2)
            if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
        ]
