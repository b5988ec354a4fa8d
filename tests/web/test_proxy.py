"""The manual's two nginx blocks, in a real nginx: one with TLS, and one that serves at /casino/."""

import json
import os
import re
import shutil
import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.kit import ROOT, InProcess, free_port, ok, require, until

MANUALS_URL = "http://127.0.0.1:54540"
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log default.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {tls}
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 404; }}
        {prefixed}
    }}
}}
"""


@dataclass
class Proxy:
    url: str
    port: int
    tls_port: int
    trust: ssl.SSLContext
    folder: Path

    def get(self, path):
        """Unlike httpx, it sends the path as it is typed."""
        if path.startswith("/casino"):
            connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        else:
            connection = HTTPSConnection("127.0.0.1", self.tls_port, timeout=20, context=self.trust)
        with closing(connection):
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response


@pytest.fixture
def casino(casino_without_page):
    return casino_without_page


@pytest.fixture(scope="module")
def behind_tls(tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("tls"), trusted_proxies="127.0.0.1", auth="required") as server:
        yield server


@pytest.fixture(scope="module")
def proxy(casino_without_page, behind_tls, tmp_path_factory):
    """Only addresses and folders differ from the manual."""
    program = require(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    folder, port, tls_port = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout casino.example.com.key -out casino.example.com.pem"
    subprocess.run([require(shutil.which("openssl"), "openssl"), *certify.split()], cwd=folder, check=True)
    manual = (ROOT / "docs/running.md").read_text().replace("/var/log/nginx", str(folder))
    tls, prefixed = re.findall(r"(?ms)^```nginx\n(.*?)^```", manual)
    tls = tls.replace("listen 443", f"listen 127.0.0.1:{tls_port}").replace("/etc/ssl", str(folder))
    tls, prefixed = tls.replace(MANUALS_URL, behind_tls.url), prefixed.replace(MANUALS_URL, casino_without_page.url)
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, tls=tls, prefixed=prefixed))
    url = f"http://127.0.0.1:{port}/casino"
    trust = ssl.create_default_context(cafile=folder / "casino.example.com.pem")

    def is_up():
        assert nginx.poll() is None, (folder / "error.log").read_text()
        try:
            return httpx.get(f"{url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen([program, "-p", f"{folder}{os.sep}", "-c", "nginx.conf", "-e", "error.log"]) as nginx:
        try:
            until(is_up)
            yield Proxy(url, port, tls_port, trust, folder)
        finally:
            nginx.terminate()


@pytest.fixture
def proxied_url(proxy):
    return proxy.url


@pytest.mark.parametrize("prefix", ["", "/casino"], ids=["tls", "prefix"])
def test_no_spelling_reaches_the_metrics(proxy, prefix):
    assert proxy.get(f"{prefix}/Healthz/").status == 200
    for path in ("/metrics", "/metrics/", "/Metrics", "/%6Detrics", "/%256Detrics", "//metrics", "/v1/../metrics"):
        assert proxy.get(prefix + path).status == 404, path


def test_redirects_keep_the_scheme_and_the_prefix(proxy):
    for prefix in ("", "/casino"):
        docs = f"https://casino.example.com{prefix}/docs"
        assert urljoin(f"{docs}/", proxy.get(f"{prefix}/docs/").headers["Location"]) == docs
    assert proxy.get("/openapi.json/").headers["Location"].startswith("https://")


def test_a_stream_is_not_buffered(proxy, behind_tls):
    table = behind_tls.table()
    with httpx.Client(base_url=f"https://127.0.0.1:{proxy.tls_port}/v1", verify=proxy.trust, trust_env=False) as http:
        with http.stream("GET", f"/tables/{table.id}/stream") as response:
            assert next(response.iter_lines()) == f"id: {table.view()['Version']}"
        assert ok(http.get(f"/tables/{table.id}")) == table.view()


@pytest.fixture(params=["tls", "prefix"])
def route(request, proxy, behind_tls, casino):
    """A seated player, and the URL of their server's API through the proxy."""
    server, url = (behind_tls, f"https://127.0.0.1:{proxy.tls_port}") if request.param == "tls" else (casino, proxy.url)
    return server.table("craps").players[0], f"{url}/v1"


def test_the_socket_acts_and_follows(proxy, route):
    ann, url = route
    trust = proxy.trust if url.startswith("https") else None
    with connect(f"ws{url.removeprefix('http')}/socket", ssl=trust, proxy=None) as socket:
        for number, message in enumerate([{"Token": ann.token}, {"Follow": ann.table.id}, {"Path": ann.path("bet/7")}]):
            socket.send(json.dumps({"Id": number} | message))
        received = [json.loads(socket.recv(20)) for _ in range(4)]
    assert [(each["Id"], each["Status"]) for each in received if "Id" in each] == [(0, 200), (1, 200), (2, 200)]
    assert [event["Coins"] for each in received for event in each.get("Events", ())] == [7]


def test_a_ticket_stays_out_of_the_access_log(proxy, route):
    ann, url = route
    path = f"/tables/{ann.table.id}/events/stream"
    with httpx.Client(base_url=url, verify=proxy.trust, trust_env=False) as http:
        ticket = ok(http.post("/ticket", headers=ann.headers))["Ticket"]
        with http.stream("GET", path, params={"ticket": ticket, "after": 0}) as response:
            assert next(response.iter_lines()) == "id: 1"

    def logs():
        return "".join(each.read_text() for each in proxy.folder.glob("*.log"))

    until(lambda: f"GET {httpx.URL(url).path}{path}" in logs())
    assert ticket not in logs()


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
    # By its own link, since Swagger UI draws only the rows in view of a list that has 150 or more.
    browser.go("/docs#/lobby/games").page.reload()
    operation = browser.page.locator(".opblock:has([data-path='/v1/games'])")
    operation.get_by_role("button", name="Try it out").click()
    with browser.page.expect_response("**/v1/games") as answer:
        operation.get_by_role("button", name="Execute").click()
    assert (answer.value.url, answer.value.status) == (f"{proxied_url}/v1/games", 200)
    expect(operation.locator(".live-responses-table")).to_contain_text("Blackjack")
