import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.kit import Server, require
from tests.packages import ROULETTE, with_games
from tests.web.visitor import LAN_HOST, Visitor

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

WITHOUT_PAGE = """
from croupier_roulette.game import Roulette

class WithoutPage(Roulette):
    page = None
"""


# Not for the whole session: Playwright keeps an event loop running, which would get in the way of `asyncio.run`.
@pytest.fixture(scope="module")
def chromium():
    program = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def _idle_visitors():
    """Opening a window costs more than most tests, so they are wiped and used again."""
    return []


@pytest.fixture
def casino(sqlite_casino):
    return sqlite_casino


@pytest.fixture(scope="session")
def casino_without_page(tmp_path_factory):
    """Its roulette has no page. It has a root path too, so that the tests behind a proxy need no further server."""
    folder = tmp_path_factory.mktemp("without-page")
    variables = with_games(folder / "packages", ROULETTE, roulette="without_page:WithoutPage")
    (folder / "packages/without_page.py").write_text(WITHOUT_PAGE)
    with Server(folder, variables=variables, root_path="/casino") as server:
        yield server


@pytest.fixture
def visit(chromium, casino, _idle_visitors):
    """`visit("tables/3", ann)` opens a browser. A script error, a CSP violation or another host fails the test."""
    visitors = []

    def open_browser(route="", player=None, *, url=casino.url, **options):
        visitors.append(_idle_visitors.pop() if _idle_visitors else Visitor(chromium))
        return visitors[-1].arrive(url, player, **options).go(route)

    yield open_browser
    for visitor in visitors:
        visitor.depart()
    _idle_visitors.extend(visitors)
    assert [fault for visitor in visitors for fault in visitor.faults] == []
