"""Input as people send it gives the same result as clean input; past a limit it gets a clear refusal."""

import json
import secrets
from urllib.parse import quote

import pytest

from tests.kit import PASSWORD, ok, profile, refused


def fresh_name():
    return f"user{secrets.token_hex(6)}"


@pytest.fixture
def player(casino):
    return casino.table().players[0]


@pytest.mark.parametrize(
    ("encode", "content_type"),
    [
        (lambda body: json.dumps({key.lower(): value for key, value in body.items()}).encode(), "application/json"),
        (lambda body: json.dumps({key.upper(): value for key, value in body.items()}).encode(), "application/json"),
        (lambda body: json.dumps(body).encode("utf-8-sig"), "application/json"),
        (lambda body: json.dumps(body).encode("utf-16"), "application/json"),
        (lambda body: json.dumps(body).encode(), None),
        (lambda body: json.dumps(body).encode(), "application/x-www-form-urlencoded"),
        (lambda body: json.dumps(body | {"Extra": 1}, indent=2).replace("\n", "\r\n").encode(), "text/plain"),
    ],
    ids=["lower", "upper", "bom", "utf-16", "no-type", "form-type", "crlf-extra-key"],
)
def test_bodies_as_people_send_them(casino, encode, content_type):
    name, headers = fresh_name(), {"Content-Type": content_type} if content_type else {}
    ok(casino.http.post("/register", content=encode(profile(name)), headers=headers))
    login = encode({"Username": name, "Password": PASSWORD})
    assert ok(casino.http.post("/login/", content=login, headers=headers))["Token"]


@pytest.mark.parametrize("stem", ["名前です", "Ωμέγα", "مستخدم", "a/b?c#d%", "<b>'; --", "🎲🎲 x"])
def test_names_in_any_script_come_back_as_typed(casino, stem):
    name = stem + secrets.token_hex(3)
    ok(casino.http.post("/register", json=profile(f" {name} ", Firstname=" Zoë ", Mail=" Some.One@Example.COM ")))
    login = ok(casino.http.post("/login", json={"Username": f"{name}  ", "Password": PASSWORD}))
    headers = {"Authorization": f"bearer {login['Token']}"}
    shown = ok(casino.http.get(f"/player/{login['Id']}", headers=headers))["player"]
    assert (shown["Username"], shown["Firstname"], shown["Mail"]) == (name, "Zoë", "some.one@example.com")
    assert ok(casino.http.get(f"/players/{quote(name, safe='')}"))["player"] == {"Id": login["Id"], "Username": name}
    created = casino.http.get(f"/player/{login['Id']}/createTable/%20{quote(name, safe='')}%20/", headers=headers)
    assert ok(created)["table"]["Name"] == name


def test_a_username_is_unique_in_any_case_and_spelling(casino):
    suffix = secrets.token_hex(3)
    casino.player(username=f"Straße-é{suffix}")
    for twin in (f"STRASSE-É{suffix}", f"straße-e\u0301{suffix}", f"\ufeffStraße-\u200bé{suffix}\u3164"):
        assert refused(casino.http.post("/register", json=profile(twin))).code == "name_taken"


@pytest.mark.parametrize("password", [" Secret123 ", "Secret#1\x00x", "Sécret#123🎲"])
def test_a_password_is_taken_as_typed(casino, password):
    name = fresh_name()
    ok(casino.http.post("/register", json=profile(name, Password=password)))
    refused(casino.http.post("/login", json={"Username": name, "Password": password[:-1]}), 401)
    ok(casino.http.post("/login", json={"Username": name, "Password": password}))


@pytest.mark.parametrize(
    ("field", "value", "complaint"),
    [
        ("Username", "abc", "at least 4"),
        ("Username", "  ab  ", "at least 4"),
        ("Username", "x" * 65, "at most 64"),
        ("Username", "line\nbreak", "control"),
        ("Username", "null\x00byte", "control"),
        ("Username", "turn\u202eround", "control"),
        ("Username", "lone\ud800", "surrogate"),
        ("Username", "\u200b\u3164 \u200b", "seen"),
        ("Username", 12345, "text"),
        ("Firstname", "A", "at least 2"),
        ("Lastname", None, "text"),
        ("Password", "Aa1#" * 65, "at most 256"),
        ("Password", "Secret#1\ud800", "surrogate"),
        ("Password", "Secret123", "special character"),
        ("Mail", "nobody", "e-mail"),
        ("Mail", "a@" + "a-" * 125, "e-mail"),
        ("Mail", "a" * 250 + "@example.com", "at most 254"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_field_is_named(casino, field, value, complaint):
    refusal = refused(casino.http.post("/register", content=json.dumps(profile(fresh_name(), **{field: value}))))
    assert refusal.sentence.startswith(field) and complaint in refusal.sentence


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"null", b'"x"', b"\xff\xfe\xfd", b"[" * 9000, b"Username=abcd"])
def test_a_body_that_is_no_json_object_is_told_so(casino, body):
    assert "JSON object" in refused(casino.http.post("/register", content=body)).sentence


def test_a_missing_or_doubled_key_is_named(casino):
    assert refused(casino.http.post("/login", json={"Username": "abcd"})).sentence == "Password is required"
    doubled = profile("abcd") | {"username": "efgh"}
    assert "Username is given twice" in refused(casino.http.post("/register", json=doubled)).sentence


def test_a_body_may_have_16_kib(casino):
    body = json.dumps(profile(fresh_name())).encode()
    assert refused(casino.http.post("/register", content=body.ljust(16385)), 413).code == "too_large"
    refused(casino.http.post("/register", content=iter([body, b" " * 17000])), 413)
    ok(casino.http.post("/register", content=body.ljust(16384)))


@pytest.mark.parametrize("coins", ["10", "10.0", "010", "1e1", "10/"])
def test_ten_coins_however_they_are_written(casino, coins):
    player, _ = casino.table(players=2).players
    player.do(f"bet/{coins}")
    assert player.balance() == 990


@pytest.mark.parametrize(
    "coins",
    ["10.5", "0", "-5", "NaN", "inf", "1e99", "1e999999999", "1e-999999999", "1000000000001", "x", "1_0", "1%2F2"],
)
def test_other_amounts_are_refused(player, coins):
    refusal = player.refused(f"bet/{coins}")
    assert (refusal.code, refusal.sentence.split()[0]) == ("bad_input", "coins")
    assert player.balance() == 1000


@pytest.mark.parametrize("name", ["x" * 65, "%20", "a%00b", "a%0Ab", "a%1B[31m", "%ED%A0%80", "%FF"])
def test_bad_table_names(player, name):
    assert player.refused(f"createTable/{name}").code == "bad_input"


def test_routes_and_parameters_in_any_case(player):
    table = player.do("CREATEtable/MiXed/", DECKS="2.0", hitsoft17="True")["table"]
    view = ok(player.get(f"/Tables/{table['Id']}/"))
    assert (view["Table"]["Name"], view["Options"]["decks"], view["Options"]["hitSoft17"]) == ("MiXed", 2, True)


@pytest.mark.parametrize(
    ("game", "option", "value"),
    [
        ("blackjack", "deks", 2),
        ("blackjack", "bigBlind", 2),
        ("blackjack", "hit_soft17", "true"),
        ("blackjack", "decks", 9),
        ("blackjack", "payout", "2:1"),
        ("blackjack", "penetration", "NaN"),
        ("blackjack", "surrender", "maybe"),
        ("craps", "odds", "101"),
        ("craps", "turnSeconds", 10**15),
        ("poker", "seats", 1),
        ("poker", "smallBlind", "x"),
    ],
)
def test_a_bad_option_is_refused_by_name(player, game, option, value):
    newest = ok(player.get("/tables", limit=1))
    player.game = game
    assert option in player.refused("createTable/x", **{option: value}).sentence
    assert ok(player.get("/tables", limit=1)) == newest


def test_limits_of_the_shared_parameters(player):
    assert "seed" in player.refused("bet/1", seed="s" * 129).sentence
    assert "Idempotency-Key" in player.refused("bet/1", headers={"Idempotency-Key": "k" * 129}).sentence
    assert player.refused("refresh", since=0, wait=31).sentence == "wait must be at most 30"
    assert player.refused("createTable/x", penetration=0.9).sentence == "penetration must be at most 0.85"
    assert player.refused("ledger", limit=201).sentence == "limit must be at most 200"
    assert "game" in refused(player.get("/tables", game="chess")).sentence
    assert "playerid" in refused(player.get(f"/player/{10**30}/refresh")).sentence
    player.do("bet/1", {"Idempotency-Key": "k" * 128}, seed="\x00" * 128)


@pytest.mark.parametrize(
    "path", ["/v2/tables", "/v1", "/v1/nothing", "/v1/player/1/bet", "/nothing", "/static/none.js"]
)
def test_unknown_routes_and_versions(casino, path):
    assert refused(casino.http.get(casino.url + path), 404).code == "unknown_route"


def test_unknown_things(player):
    for path, code in (
        ("/player/999999/refresh", "unknown_player"),
        ("/players/nobody-at-all", "unknown_player"),
        (f"/player/{player.id}/join/999999", "unknown_table"),
        ("/tables/999999/rounds", "unknown_table"),
        ("/tables/999999/stream", "unknown_table"),
        ("/rounds/999999999", "unknown_round"),
    ):
        assert refused(player.get(path), 404).code == code


def test_only_get_and_post_act(casino):
    player, _ = casino.table(players=2).players
    path = player.path("bet/10")
    head = casino.http.head(path, headers=player.headers)
    assert (head.status_code, head.headers["Allow"]) == (405, "GET, POST")
    refused(casino.http.put(path, headers=player.headers), 405)
    assert casino.http.options(path, headers=player.headers).is_success
    assert player.refused("bet/10", headers={"Sec-Purpose": "prefetch;prerender"}).code == "prefetch"
    assert player.balance() == 1000
    posted = casino.http.post(path, headers=player.headers)
    assert (posted.status_code, posted.headers["Cache-Control"], player.balance()) == (200, "no-store", 990)
    assert refused(casino.http.get("/register"), 405).sentence == "This route takes POST, not GET"


def test_any_origin_may_read_answers_and_errors(player):
    origin = {"Origin": "https://example.com"}
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,idempotency-key"}
    preflight = player.server.http.options(player.path("hit"), headers=origin | asked)
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization,idempotency-key"
    for response in (preflight, player.send("refresh", origin), player.send("hit", origin), player.send("no", origin)):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        exposed = set(response.headers["Access-Control-Expose-Headers"].split(", "))
        assert {"ETag", "Location", "Retry-After", "X-Error-Code", "X-Server-Time"} <= exposed
        assert {"X-Error-Hint", "X-Ignored-Parameters"} <= exposed


def test_a_parameter_given_twice_must_agree(player):
    create = player.path("createTable/x")
    assert refused(player.get(f"{create}?decks=1&DECKS=8")).sentence == "decks is given twice, with different values"
    ok(player.get(f"{create}?decks=1&decks=1"))
    ok(player.get("/tables?_=1&_=2"))


@pytest.mark.parametrize(
    ("action", "body", "name"),
    [("bet/5", b'{"On": "field"}', "on"), ("bet/5", b"on=field", "on"), ("createTable/x", b'{"odds": 2}', "odds")],
)
def test_a_parameter_in_the_body_is_not_passed_over(casino, action, body, name):
    (player,) = casino.table("craps").players
    assert f"?{name}=" in refused(casino.http.post(player.path(action), content=body, headers=player.headers)).sentence
    assert player.balance() == 1000
    for harmless in (b"{}", b"null", b'{"coins": 5}', b"\xff", b"[" * 9000):
        ok(casino.http.post(player.path(action), content=harmless, headers=player.headers))


def test_broken_json_is_told_where(casino):
    assert refused(casino.http.post("/login", content=b'{"Username": abcd}')).sentence.endswith("character 14")
