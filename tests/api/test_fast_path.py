"""The fast path answers as FastAPI would, and takes no route whose guard it would skip."""

import itertools
from typing import Annotated

import pytest
from fastapi import Depends, Header, Request, Response
from fastapi.testclient import TestClient

from croupier import Settings, create_app
from croupier.api.auth.context import Context
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRoute, ApiRouter
from croupier.errors import SetupError
from croupier.service.transactions.unit_of_work import UnitOfWork
from tests.kit import ok, profile

CRAPS, POKER = "/v1/player/1/craps", "/v1/player/1/poker"
# Each is a path, then perhaps its headers and body.
FAST = [
    (f"{CRAPS}/bet/10",),
    (f"{CRAPS}/BET/1e1/?ON=Field&_=1&_=2&seed=%C3%A9+x",),
    (f"{CRAPS}/bet/6?on=place&number=6.0&number=6.0",),
    (f"{CRAPS}/bet/5?on=place&number=7",),
    (f"{CRAPS}/bet/5000",),
    (f"{CRAPS}/bet/5?version=1",),
    (f"{CRAPS}/bet/5?coins=7&playerid=2&request=x",),
    (f"{CRAPS}/bet/5", {"Idempotency-Key": "k"}),
    (f"{CRAPS}/bet/5.0", {"Idempotency-Key": "k"}),
    (f"{CRAPS}/bet/6", {"Idempotency-Key": "k"}),
    (f"{CRAPS}/bet/6", {"Idempotency-Key": "k" * 129}),
    (f"{CRAPS}/bet/6", {"Authorization": "Bearer 1.wrong"}),
    (f"{CRAPS}/remove/2",),
    (f"{CRAPS}/passDice?to=9",),
    (f"{CRAPS}/roll",),
    (f"{CRAPS}/refresh", {"Origin": "https://example.com"}),
    (f"{CRAPS}/refresh", {"If-None-Match": "*"}),
    (f"{CRAPS}/refresh?since=0&wait=1&seed=x",),
    (f"{POKER}/refresh",),
    (f"{POKER}/raise/4",),
    ("/v1/player/1/hit",),
    ("/v1/player/7/stand",),
]
ORDINARY = [
    *((f"{CRAPS}/bet/{coins}",) for coins in ("0", "x", "1.5", "1%2F2", "%FF", "1%0A")),
    *((f"{CRAPS}/bet/5?{query}",) for query in ("on=", "on=red", "on=field&ON=pass", "number=-1", "seed=%FF")),
    (f"{CRAPS}/bet/5?seed={'s' * 129}",),
    (f"{CRAPS}/refresh?wait=31",),
    (f"{CRAPS}/bet/5", {"Sec-Purpose": "prefetch"}),
    (f"{CRAPS}/bet/5", {}, b"{}"),
    (f"{CRAPS}/bet/5", {}, b'{"on": "field"}'),
    (f"{CRAPS}/bet/5", {}, b" " * 20_000),
    ("/v1/player/0/hit",),
]


def answers(monkeypatch, *, fast_path):
    """What a new server answers to each request by each method, and the requests that reached FastAPI's router."""
    secrets, random_secret = itertools.count(), UnitOfWork.secret

    def secret(work):
        # Other tests' servers run in this process too, and their bots would use up numbers.
        is_ours = "croupier-sandbox-" in str(work.connection.engine.url)
        return f"{next(secrets):064}" if is_ours else random_secret(work)

    monkeypatch.setattr(UnitOfWork, "secret", secret)
    routed, handle = [], ApiRoute.handle
    monkeypatch.setattr(ApiRoute, "handle", lambda *given: routed.append(1) or handle(*given))
    app = create_app(Settings(sandbox=True, log_level="error"), dependencies=[] if fast_path else [Depends(lambda: 0)])
    found, slow = [], set()
    with TestClient(app, "http://localhost", client=("127.0.0.1", 1)) as http:
        ok(http.post("/v1/register", json=profile("player1")))
        ok(http.get(f"{CRAPS}/createTable/Lounge"))
        ok(http.get(f"{CRAPS}/join/1"))
        requests = [*FAST, *ORDINARY, ("/v1/tables/1",), ("/v1/tables/2",)]
        for method, (number, (path, *rest)) in itertools.product(("GET", "POST", "HEAD", "PUT"), enumerate(requests)):
            routed.clear()
            answer = http.request(method, path, **dict(zip(("headers", "content"), rest, strict=False)))
            assert {"x-request-id", "x-server-time"} <= set(answer.headers)
            headers = [
                each for each in answer.headers.multi_items() if each[0] not in ("x-request-id", "x-server-time")
            ]
            found.append((method, path, answer.status_code, headers, answer.text))
            if routed:
                slow.add((method, number))
    return found, slow


def test_both_ways_give_the_same_answers_to_good_and_bad_input(monkeypatch):
    quick, routed_anyway = answers(monkeypatch, fast_path=True)
    ordinary, routed = answers(monkeypatch, fast_path=False)
    assert quick == ordinary
    assert {status for _, _, status, _, _ in quick} == {200, 304, 400, 401, 404, 405, 409, 413}
    assert {dict(headers).get("x-ignored-parameters") for *_, headers, _ in quick} == {
        None,
        "_",
        "coins, playerid, request",
        "seed",
    }
    meant_to_be_fast = set(itertools.product(("GET", "POST"), range(len(FAST))))
    assert meant_to_be_fast <= routed - routed_anyway


def guard():
    raise AssertionError


async def plain(context: Context) -> Response: ...
async def with_a_dependency(context: Context, user: Annotated[str, Depends(guard)]) -> Response: ...
async def with_a_header(context: Context, x_key: Annotated[str, Header()]) -> Response: ...
async def with_the_request(context: Context, request: Request) -> Response: ...
async def with_a_dict(context: Context) -> dict: ...


@pytest.mark.parametrize(
    ("endpoint", "place", "skipped"),
    [
        (plain, "route", "dependency guard"),
        (plain, "include", "dependency guard"),
        (with_a_dependency, None, "dependency guard"),
        (with_a_header, None, "parameter x_key"),
        (with_the_request, None, "parameter request"),
        (with_a_dict, None, "response"),
    ],
)
def test_the_server_does_not_start_if_the_fast_path_would_skip_something(endpoint, place, skipped):
    app, router = create_app(Settings(sandbox=True)), ApiRouter("/v1", tag="test")
    router.get("/extra", dependencies=[Depends(guard)] * (place == "route"))(fast(endpoint))
    app.include_router(router, dependencies=[Depends(guard)] * (place == "include"))
    with pytest.raises(SetupError, match=f"/v1/extra cannot take the fast path.*{skipped}"), TestClient(app):
        pass
