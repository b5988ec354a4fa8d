"""The server is a FastAPI application: what is added to it behaves as FastAPI documents."""

from contextlib import contextmanager
from typing import Annotated

import pytest
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Query, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.security import APIKeyHeader
from fastapi.testclient import TestClient
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from croupier import Settings, create_app
from croupier.errors import SetupError
from tests.kit import ok, profile, refused


def sandbox(**more):
    return create_app(Settings(sandbox=True, auth="open", log_level="error"), **more)


def sit_down(http, prefix=""):
    """Player 1 at craps table 1. Gives the path of their routes."""
    ok(http.post(f"{prefix}/v1/register", json=profile("player1")))
    ok(http.get(f"{prefix}/v1/player/1/craps/createTable/Lounge"))
    ok(http.get(f"{prefix}/v1/player/1/craps/join/1"))
    return f"{prefix}/v1/player/1/craps"


@contextmanager
def playing(app):
    with TestClient(app) as http:
        yield http, sit_down(http)


def admin_only(x_admin: Annotated[str, Header()] = ""):
    if x_admin != "yes":
        raise HTTPException(403, "Admins only")


@pytest.fixture(scope="module")
def extended():
    """One application with the additions that most tests look at, and the requests that its middleware saw."""
    app, seen = sandbox(), []
    guarded = APIRouter(prefix="/v1/admin", dependencies=[Depends(admin_only)])
    guarded.get("/secret")(lambda: {"secret": 1})
    app.include_router(guarded)

    @app.get("/v1/player/{playerid}/whoami")
    def whoami(playerid: int, user: Annotated[str, Depends(lambda: "guest")]):
        return {"user": user}

    @app.get("/v1/notes")
    async def read_note(page: int):
        if page > 1:
            raise HTTPException(404, "No such page")
        return {"page": page}

    @app.post("/v1/notes")
    async def write_note(request: Request):
        return {"length": len(await request.body())}

    @app.post("/v1/tables")
    async def beside_the_lobby():
        return {"mine": True}

    @app.get("/v1/broken")
    async def broken():
        raise ZeroDivisionError

    @app.exception_handler(Exception)
    async def apologise(_request, _error):
        return JSONResponse({"sorry": True}, 500)

    @app.middleware("http")
    async def watch(request: Request, call_next):
        if request.url.path.endswith("/craps/roll"):
            return JSONResponse({"closed": True}, 403)
        response = await call_next(request)
        seen.append((request.url.path, getattr(request.scope.get("route"), "path", None), response.status_code))
        return response

    with TestClient(app, raise_server_exceptions=False) as http:
        yield http, sit_down(http), seen


def test_a_routers_guard_runs(extended):
    http, _, _ = extended
    denied = http.get("/v1/admin/secret")
    assert (denied.status_code, denied.json()) == (403, {"detail": "Admins only"})
    assert http.get("/v1/admin/secret", headers={"X-Admin": "yes"}).json() == {"secret": 1}


def test_the_query_cannot_supply_a_dependency(extended):
    assert extended[0].get("/v1/player/1/whoami?user=root").json() == {"user": "guest"}


def test_a_dict_an_http_exception_and_a_missing_parameter(extended):
    http, _, _ = extended
    assert http.get("/v1/notes?page=1").json() == {"page": 1}
    absent, missing = http.get("/v1/notes?page=2"), http.get("/v1/notes")
    assert (absent.status_code, absent.json()) == (404, {"detail": "No such page"})
    assert (missing.status_code, missing.json()["detail"][0]["loc"]) == (422, ["query", "page"])


def test_get_and_post_share_a_path_and_the_body_limit_is_not_theirs(extended):
    http, _, _ = extended
    assert http.post("/v1/notes", content=b"x" * 100_000).json() == {"length": 100_000}
    assert http.get("/v1/notes?page=1").status_code == 200
    assert http.post("/v1/tables").json() == {"mine": True}
    assert ok(http.get("/v1/tables"))["tables"]


def test_an_exception_handler_answers_for_an_added_route(extended):
    assert extended[0].get("/v1/broken").json() == {"sorry": True}


def test_middleware_sees_every_request_and_its_route(extended):
    http, seat, seen = extended
    seen.clear()
    for path in (f"{seat}/bet/10", f"{seat}/refresh", f"{seat}/bet/0", f"{seat}/remove/99", "/v1/nothing"):
        http.get(path)
    assert seen == [
        (f"{seat}/bet/10", "/v1/player/{playerid}/craps/bet/{coins}", 200),
        (f"{seat}/refresh", "/v1/player/{playerid}/craps/refresh", 200),
        (f"{seat}/bet/0", "/v1/player/{playerid}/craps/bet/{coins}", 400),
        (f"{seat}/remove/99", "/v1/player/{playerid}/craps/remove/{betid}", 400),
        ("/v1/nothing", None, 404),
    ]


@pytest.mark.parametrize("path", ["/v1/player/1/craps/roll", "/V1/Player/01/CRAPS/Roll/", "/v1/player/1/craps/%72oll"])
def test_another_spelling_does_not_get_past_middleware(extended, path):
    assert extended[0].get(path).json() == {"closed": True}


@pytest.mark.parametrize("path", ["/v1/player%2F01/ledger", "/v1/player/01/createTable/a/b"])
def test_a_path_that_cannot_be_respelt_reaches_no_route(extended, path):
    assert refused(extended[0].get(path), 404).code == "unknown_route"


def test_added_routes_are_described_as_fastapi_describes_them(extended):
    document = extended[0].get("/openapi.json").json()
    assert set(document["paths"]["/v1/notes"]["get"]["responses"]) == {"200", "422"}
    assert set(document["paths"]["/v1/tables"]) == {"get", "post"}
    assert "HTTPValidationError" in document["components"]["schemas"]


def test_what_middleware_changes_in_a_request_is_obeyed():
    app = create_app(Settings(sandbox=True, auth="required", log_level="error"))

    @app.middleware("http")
    async def log_in_by_cookie(request: Request, call_next):
        if token := request.cookies.get("token"):
            request.scope["headers"] = [*request.scope["headers"], (b"authorization", f"Bearer {token}".encode())]
        request.scope["path"] = request.scope["path"].replace("/bet/500", "/bet/5")
        return await call_next(request)

    app.add_middleware(CORSMiddleware, allow_origins=["https://example.com"], allow_methods=["DELETE"])
    with TestClient(app) as http:
        ok(http.post("/v1/register", json=profile("player1")))
        refused(http.get("/v1/player/1/craps/refresh"), 401)
        http.cookies["token"] = ok(http.post("/v1/login", json=profile("player1")))["Token"]
        ok(http.get("/v1/player/1/craps/createTable/Lounge"))
        ok(http.get("/v1/player/1/craps/join/1"))
        answer = http.get("/v1/player/1/craps/bet/500", headers={"Origin": "https://example.com"})
        assert ok(answer)["You"]["Balance"] == 995
        assert answer.headers.get_list("Access-Control-Allow-Origin") == ["https://example.com"]
        assert (
            "Access-Control-Allow-Origin"
            not in http.get("/v1/tables", headers={"Origin": "https://example.org"}).headers
        )


def test_a_dependency_gets_its_own_parameters_as_they_were_sent():
    seen = []

    def guard(key: str, tags: Annotated[list[str], Query()], content_type: Annotated[str, Header()] = ""):
        seen.append((key, tags, content_type))

    app = sandbox(dependencies=[Depends(guard), Depends(APIKeyHeader(name="X-Key", auto_error=False))])
    with TestClient(app) as http:
        ok(http.post("/v1/register?key=k&tags=a", json=profile("player1")))
        ok(http.post("/v1/player/1/createTable/x?key=k&tags=a&tags=b&DECKS=2", json={}))
        assert seen[-1] == ("k", ["a", "b"], "application/json")
        security = http.get("/openapi.json").json()["paths"]["/v1/tables"]["get"]["security"]
        assert security == [{"APIKeyHeader": [], "token": []}, {"APIKeyHeader": []}]


def test_a_dependency_of_the_application_guards_moves_and_polls():
    with TestClient(sandbox(dependencies=[Depends(admin_only)]), headers={"X-Admin": "yes"}) as http:
        seat = sit_down(http)
        for path in (f"{seat}/bet/10", f"{seat}/refresh", "/v1/tables/1", "/v1/tables"):
            denied = http.get(path, headers={"X-Admin": "no"})
            assert (denied.status_code, denied.json()) == (403, {"detail": "Admins only"})
        assert ok(http.get(f"{seat}/refresh"))["You"]["Balance"] == 1000


def test_a_route_that_is_put_first_hides_a_move():
    app = sandbox()
    app.get("/v1/player/1/craps/bet/13")(lambda: "unlucky")
    app.router.routes.insert(0, app.router.routes.pop())
    with playing(app) as (http, seat):
        assert http.get(f"{seat}/bet/13").json() == "unlucky"
        assert ok(http.get(f"{seat}/bet/10"))["You"]["Balance"] == 990


def test_opentelemetry_sees_moves_and_polls():
    provider, spans = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    with playing(sandbox(telemetry={"tracer_provider": provider})) as (http, seat):
        ok(http.get(f"{seat}/bet/10"))
        ok(http.get(f"{seat}/refresh"))
    names = {span.name for span in spans.get_finished_spans()}
    assert {"GET /v1/player/{playerid}/craps/bet/{coins}", "GET /v1/player/{playerid}/craps/refresh"} <= names


def check_under(http, prefix, root):
    """`prefix` is what the client sends, and `root` what the server must say."""
    seat = sit_down(http, prefix)
    assert ok(http.get(f"{seat}/BET/10/"))["You"]["Balance"] == 990
    assert ok(http.get(f"{seat}/createTable/a%2Fb%25"))["table"]["Name"] == "a/b%"
    assert http.post(f"{prefix}/v1/register", json=profile("player2")).headers["Location"] == f"{root}/v1/player/2"
    assert http.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": root}]
    assert refused(http.get(f"{prefix}/v1/nothing"), 404).code == "unknown_route"
    assert all(http.get(prefix + page).is_success for page in ("/", "/docs", "/static/js/main.js"))


def test_it_can_be_mounted():
    casino = sandbox()
    site = FastAPI(lifespan=casino.router.lifespan_context)
    site.mount("/games/casino", casino)
    with TestClient(site) as http:
        check_under(http, "/games/casino", "/games/casino")


def test_mounted_without_its_lifespan_it_says_so():
    site = FastAPI()
    site.mount("/casino", sandbox())
    with TestClient(site) as http:
        assert "lifespan" in refused(http.get("/casino/v1/tables"), 500).sentence


def test_the_servers_root_path():
    with TestClient(sandbox(), root_path="/casino") as http:
        check_under(http, "", "/casino")


@pytest.mark.parametrize(("typed", "root"), [("casino/", "/casino"), ("/v1", "/v1")])
def test_the_settings_root_path(typed, root):
    with TestClient(create_app(Settings(sandbox=True, auth="open", root_path=typed, log_level="error"))) as http:
        check_under(http, "", root)


def test_the_lifespan_claims_and_migrates_and_can_run_again(tmp_path):
    settings = Settings(database=f"sqlite:///{tmp_path}/casino.db", auth="open", log_level="error")
    app = create_app(settings)
    assert not any(tmp_path.iterdir())
    with playing(app), pytest.raises(SetupError, match="another server"), TestClient(create_app(settings)):
        pass
    with TestClient(app) as http:
        assert ok(http.get("/v1/player/1/craps/refresh"))["Table"]["Id"] == 1


def test_a_sandbox_never_opens_the_database_of_the_environment(monkeypatch):
    monkeypatch.setenv("CROUPIER_DATABASE", "sqlite:///real.db")
    with pytest.raises(SetupError, match="CROUPIER_DATABASE"):
        create_app(Settings(sandbox=True))
