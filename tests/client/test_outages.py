"""`changes` and `watch` ride out an outage of any length."""

import asyncio
import itertools
import ssl
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from croupier import AsyncClient, Client, CroupierError, NotFound, RateLimited, Unauthorized, Unavailable
from tests.kit import Server, until


def view(version):
    return httpx.Response(200, json={"status": "ok", "data": {"Version": version}, "error": None})


def error(status, code="", **headers):
    return httpx.Response(status, json={"status": "error", "error": "Why"}, headers={"X-Error-Code": code, **headers})


def take(count, changes, kind):
    async def read():
        views = aiter(changes)
        return [await anext(views) for _ in range(count)]

    return asyncio.run(read()) if kind is AsyncClient else list(itertools.islice(changes, count))


class Network:
    """Gives the answers in turn. Time passes only in pauses, and in polls that wait."""

    def __init__(self, kind, follow):
        self.kind, self.follow, self.now, self.pauses, self.requests = kind, follow, 0, [], []

    def pause(self, seconds):
        self.pauses.append(seconds)
        self.now += seconds

    def versions(self, count, answers, **limit):
        answers = iter(answers)

        def answer(request):
            self.requests.append(request)
            self.now += int(request.url.params.get("wait", 0))
            if isinstance(found := next(answers), Exception):
                raise found
            return found

        client = self.kind("casino.example.com", session={"Id": 7, "Token": "t"}, transport=httpx.MockTransport(answer))
        changes = client.poker.changes(**limit) if self.follow == "changes" else client.watch(1, **limit)
        return [each["Version"] for each in take(count, changes, self.kind)]


@pytest.fixture(params=itertools.product([Client, AsyncClient], ["changes", "watch"]), ids=str)
def network(request, monkeypatch):
    network = Network(*request.param)

    async def pause(seconds):
        network.pause(seconds)

    monkeypatch.setattr("time.sleep", network.pause)
    monkeypatch.setattr("asyncio.sleep", pause)
    monkeypatch.setattr("croupier.client.outage.monotonic", lambda: network.now)
    return network


def down(times):
    return (httpx.ConnectError("Refused") for _ in range(times))


def test_a_long_outage_is_ridden_out_with_short_pauses_and_one_warning(network, caplog):
    failures = [httpx.ReadError("Reset"), *down(1100), error(502), error(503, "unavailable"), error(504)]
    assert network.versions(2, [view(1), *failures, view(1), view(2)]) == [1, 2]
    assert network.pauses[0] < 0.5 and 2 <= max(network.pauses) <= 2.2
    assert caplog.messages == ["Cannot reach casino.example.com: Refused; still trying"]


def test_the_first_poll_after_an_outage_does_not_wait_for_a_later_version(network):
    assert network.versions(3, [view(8), *down(1), view(5), view(6)]) == [8, 5, 6]
    assert [each.url.params.get("since") for each in network.requests] == [None, "8", None, "5"]


@pytest.mark.parametrize("limit", [0, 15])
def test_the_caller_may_bound_an_outage(network, limit):
    with pytest.raises(Unavailable, match="Cannot reach"):
        network.versions(2, [view(1), *down(100)], give_up_after=limit)
    assert sum(network.pauses) == pytest.approx(limit)


def test_the_bound_is_for_each_outage(network):
    answers = [*down(5), view(1), *down(5), view(2), *down(5), view(3)]
    assert network.versions(3, answers, give_up_after=7) == [1, 2, 3]


def test_retry_after_is_obeyed_unless_it_is_past_the_bound(network):
    limited = error(429, "rate_limited", **{"Retry-After": "60"})
    assert network.versions(1, [limited, view(1)]) == [1]
    with pytest.raises(RateLimited):
        network.versions(1, [limited, view(1)], give_up_after=30)
    assert network.pauses == [60]


def test_an_error_that_will_not_pass_is_raised_at_once(network):
    untrusted = httpx.ConnectError("Bad certificate")
    untrusted.__cause__ = ssl.SSLCertVerificationError()
    for kind, answer in [
        (Unauthorized, error(401, "bad_token")),
        (NotFound, error(404, "unknown_table")),
        (CroupierError, error(500, "internal_error")),
        (CroupierError, httpx.Response(200, text="<h1>Hello</h1>")),
        (Unavailable, untrusted),
    ]:
        with pytest.raises(kind):
            network.versions(2, [view(1), answer, view(2)])
    assert network.pauses == []


@pytest.mark.slow
def test_followers_resume_with_the_same_hand_after_a_restart(tmp_path):
    def follow(kind, seated):
        """With no retries, any other call gives up at its first failure."""
        client = kind(server.url, session={"Id": ann.id, "Token": ann.token}, retries=0)
        changes = client.poker.changes(give_up_after=60) if seated else client.watch(table.id, give_up_after=60)

        def is_last(view):
            seen[kind, seated] = view
            return view["Version"] > before["Version"]

        async def read():
            async with client:
                async for view in changes:
                    if is_last(view):
                        return

        if kind is AsyncClient:
            return asyncio.run(read())
        with client:
            return next(filter(is_last, changes))

    def cards(view):
        return next(each["Cards"] for each in view["Players"] if each["Id"] == ann.id)

    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        table, seen = server.table("poker", players=2), {}
        ann = table.players[0]
        before = ann.do("deal")
        followers = [pool.submit(follow, kind, seated) for kind in (Client, AsyncClient) for seated in (True, False)]
        until(lambda: len(seen) == 4)
        server.kill()
        server.start()
        next(each for each in table.players if each.id == before["ToAct"]).do("call")
        for follower in followers:
            follower.result(30)
    assert {(each["RoundId"], each["Version"]) for each in seen.values()} == {
        (before["RoundId"], before["Version"] + 1)
    }
    assert cards(seen[Client, True]) == cards(seen[AsyncClient, True]) == cards(before) != []
