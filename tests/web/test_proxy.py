"""The browser tables and the API reference behind a real nginx, at /casino/."""

import os
import shutil
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.kit import free_port, require, until

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 404; }}
        location /casino/ {{
            proxy_pass {server}/;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
        }}
    }}
}}
"""


@pytest.fixture
def casino(casino_without_page):
    return casino_without_page


@pytest.fixture(scope="module")
def proxied_url(casino_without_page, tmp_path_factory):
    program = require(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, server=casino_without_page.url))
    url = f"http://127.0.0.1:{port}/casino"

    def is_up():
        assert nginx.poll() is None, (folder / "error.log").read_text()
        try:
            return httpx.get(f"{url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen([program, "-p", f"{folder}{os.sep}", "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            until(is_up)
            yield url
        finally:
            nginx.terminate()


# In both tests, a request that leaves /casino/ is one of the visitor's faults.
def test_a_round_is_played_and_verified(proxied_url, visit):
    browser = visit(url=proxied_url)
    browser.press("Play craps", "Play as a guest", "Pass line", "Field", "Roll")
    browser.is_told("Rolled")
    browser.page.get_by_role("link", name="Verify your last round").click()
    assert "Verified in this browser" in browser.verify()


def test_the_api_reference_sends_its_requests_under_the_prefix(proxied_url, visit):
    browser = visit(url=proxied_url)
    browser.page.get_by_role("link", name="API").click()
    expect(browser.page).to_have_url(f"{proxied_url}/docs")
    operation = browser.page.locator(".opblock:has([data-path='/v1/games'])")
    operation.click()
    operation.get_by_role("button", name="Try it out").click()
    with browser.page.expect_response("**/v1/games") as answer:
        operation.get_by_role("button", name="Execute").click()
    assert (answer.value.url, answer.value.status) == (f"{proxied_url}/v1/games", 200)
    expect(operation.locator(".live-responses-table")).to_contain_text("Blackjack")
