"""Which failures the client repeats, and what it raises, against a made-up network."""

import asyncio

import httpx
import pytest

import croupier
from croupier import AsyncClient, Client, OutcomeUnknown, RateLimited, Refused, Unavailable

SESSION = {"Id": 7, "Token": "token"}
OK = httpx.Response(200, json={"status": "ok", "data": {"tables": []}, "error": None})


def error(status, code, **headers):
    return httpx.Response(status, json={"status": "error", "error": "Why"}, headers={"X-Error-Code": code, **headers})


class Network:
    """Gives the answers in turn, and the last one from then on. Pauses are noted, not slept."""

    def __init__(self, kind):
        self.kind, self.requests, self.pauses = kind, [], []

    def run(self, call, *answers, url="http://casino.example.com", retries=3):
        def answer(request):
            self.requests.append(request)
            found = answers[min(len(self.requests), len(answers)) - 1]
            if isinstance(found, type):
                raise found("Broken")
            return httpx.Response(found.status_code, headers=found.headers, content=found.content)

        client = self.kind(url, session=SESSION, retries=retries, transport=httpx.MockTransport(answer))
        return asyncio.run(call(client)) if self.kind is AsyncClient else call(client)


@pytest.fixture(params=[Client, AsyncClient])
def network(request, monkeypatch):
    network = Network(request.param)

    async def pause(seconds):
        network.pauses.append(seconds)

    monkeypatch.setattr("time.sleep", network.pauses.append)
    monkeypatch.setattr("asyncio.sleep", pause)
    return network


def bet(client):
    return client.blackjack.bet(10)


def change_password(client):
    return client.change_password("old", "new")


@pytest.mark.parametrize(
    "failure",
    [httpx.ConnectError, httpx.ReadTimeout, error(503, "outcome_unknown"), error(429, "rate_limited"), error(502, "")],
)
def test_a_retry_sends_the_same_key_and_seed(network, failure):
    network.run(bet, failure, failure, OK)
    assert len(network.requests) == 3
    assert len({(each.url, each.headers["Idempotency-Key"]) for each in network.requests}) == 1


def test_each_action_has_its_own_key_and_seed(network):
    network.run(bet, OK)
    network.run(bet, OK)
    first, second = network.requests
    assert first.headers["Idempotency-Key"] != second.headers["Idempotency-Key"]
    assert first.url.params["seed"] != second.url.params["seed"]


def test_a_refusal_is_not_repeated(network):
    with pytest.raises(Refused):
        network.run(bet, error(400, "bad_input"), OK)
    assert len(network.requests) == 1


def test_a_call_with_no_key_is_repeated_only_if_it_cannot_have_acted(network):
    with pytest.raises(OutcomeUnknown):
        network.run(change_password, httpx.ConnectError, error(503, "unavailable"), httpx.ReadTimeout, OK)
    assert len(network.requests) == 3


def test_retries_run_out(network):
    with pytest.raises(Unavailable, match=r"Cannot reach casino\.example\.com") as raised:
        network.run(bet, httpx.ConnectError)
    assert not isinstance(raised.value, OutcomeUnknown)
    assert len(network.requests) == 4
    assert network.pauses == sorted(network.pauses)


def test_doubt_about_one_try_outlasts_later_tries_that_did_nothing(network):
    with pytest.raises(OutcomeUnknown):
        network.run(bet, httpx.ReadTimeout, httpx.ConnectError)


def test_a_short_retry_after_is_carry_outed(network):
    network.run(bet, error(429, "rate_limited", **{"Retry-After": "7"}), OK)
    assert network.pauses == [7]


def test_a_long_retry_after_goes_to_the_caller(network):
    with pytest.raises(RateLimited) as raised:
        network.run(bet, error(429, "rate_limited", **{"Retry-After": "600"}), OK)
    assert (raised.value.retry_after, network.pauses) == (600, [])


@pytest.mark.parametrize("status", [200, 302, 500])
@pytest.mark.parametrize("call", [bet, lambda client: client.tables()])
def test_a_page_from_some_other_server_is_an_error(network, call, status):
    with pytest.raises(croupier.CroupierError, match="not as a Croupier server does"):
        network.run(call, httpx.Response(status, text="<h1>Hello</h1>"))


@pytest.mark.parametrize(
    ("url", "asked"),
    [
        ("example.com:8000", "http://example.com:8000/v1/tables"),
        (" https://example.com/v1/ ", "https://example.com/v1/tables"),
        ("https://example.com/casino/", "https://example.com/casino/v1/tables"),
        (None, "http://from-the-environment.example.com/v1/tables"),
    ],
)
def test_an_address_is_taken_as_people_write_it(network, monkeypatch, url, asked):
    monkeypatch.setenv("CROUPIER_URL", "http://from-the-environment.example.com")
    network.run(lambda client: client.tables(), OK, url=url)
    assert network.requests[0].url == asked


@pytest.mark.parametrize("url", ["ftp://example.com", "http://", "example.com:port", "example.com:99999"])
def test_what_is_no_address_is_refused(url):
    with pytest.raises(ValueError, match="not the address of a server"):
        Client(url)
