"""The headers that tell a caller what was ignored, and what to do about a refusal."""

import re
import string
from typing import Annotated
from urllib.parse import quote, unquote

import pytest
from fastapi import Depends, Query
from fastapi.testclient import TestClient

from croupier import Settings, create_app
from tests.kit import PASSWORD, ok, profile, refused

IGNORED, HINT = "X-Ignored-Parameters", "X-Error-Hint"


@pytest.fixture
def player(sqlite_casino):
    return sqlite_casino.table("craps").players[0]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("", None),
        ("SINCE=0&Wait=0&&=5", None),
        ("sinse=3", "sinse"),
        ("_=1&since=0&_=2&1700000000&Seed=x&playerid=2", "_, 1700000000, Seed, playerid"),
        ("a%0D%0ASet-Cookie:+b=1&%00&x,y=1&%C3%A9=1&%25", "a%0D%0ASet-Cookie%3A%20b, %00, x%2Cy, %C3%A9, %25"),
        ("n" * 64 + "&" + "m" * 65, "n" * 64 + ", " + "m" * 64 + "..."),
    ],
)
def test_unknown_parameters_are_named_as_they_were_sent(player, query, named):
    answer = player.get(f"{player.path('refresh')}?{query}")
    assert (answer.status_code, answer.headers.get(IGNORED)) == (200, named)


@pytest.mark.parametrize("stem", ["p", "\N{GAME DIE}" * 60])
def test_a_long_list_is_cut_short(player, stem):
    names = [f"{stem}{number}" for number in range(3000 // len(stem))]
    header = player.get("/games?" + "&".join(map(quote, names))).headers[IGNORED]
    *listed, last = map(unquote, header.split(", "))
    assert len(header) <= 1024
    assert listed and (listed, last) == (names[: len(listed)], "...")


def test_every_route_names_them_but_those_with_options_which_refuse_them(sqlite_casino):
    player = sqlite_casino.player(login=False)
    for template, operations in sqlite_casino.http.get(f"{sqlite_casino.url}/openapi.json").json()["paths"].items():
        path = re.sub(r"\{\w+\}", "999999", template.replace("{playerid}", str(player.id)))
        for method in operations:
            answer = sqlite_casino.http.request(method, f"{sqlite_casino.url}{path}?colour=red")
            if has_options := "/createTable/" in path or "/createTournament/" in path:
                assert refused(answer).sentence.startswith("Unknown option colour")
            assert answer.headers.get(IGNORED) == (None if has_options else "colour"), path


def test_streams_and_unchanged_views_name_them(player):
    assert player.send("refresh", {"If-None-Match": "*"}, x=1).headers[IGNORED] == "x"
    with player.server.http.stream("GET", player.path("stream?x=1"), headers=player.headers) as stream:
        assert (stream.status_code, stream.headers[IGNORED]) == (200, "x")


def test_a_parameter_of_an_embedders_guard_is_not_ignored():
    def guard(key: Annotated[str, Query()]): ...

    with TestClient(create_app(Settings(sandbox=True), dependencies=[Depends(guard)])) as http:
        assert http.get("/v1/games?key=k&other=1").headers[IGNORED] == "other"


def test_the_password_hint_lists_exactly_the_special_characters(player):
    def register(password):
        # The name is taken, so a good password is refused for that and costs no hash.
        return player.server.http.post("/register", json=profile(player.username, Password=password))

    hint = register("Secret@123").headers[HINT]
    listed = {word for word in hint.split() if word in set(string.punctuation)} | {" "}
    assert "a space" in hint
    assert listed == {each for each in string.punctuation + " " if HINT not in register(f"Secret{each}123").headers}
    body = {"Password": PASSWORD, "NewPassword": "Secret@123"}
    changed = player.server.http.post(f"/player/{player.id}/password", json=body, headers=player.headers)
    assert changed.headers[HINT] == hint


def test_a_full_table_and_a_double_without_the_coins_have_hints(sqlite_casino):
    table = sqlite_casino.table(balance=150, seats=1)
    (player,) = table.players
    assert "another table" in sqlite_casino.player().send(f"join/{table.id}").headers[HINT]
    plain = player.send("bet/151")
    assert (refused(plain).code, plain.headers.get(HINT)) == ("insufficient_balance", None)
    table.script("5h 9d 6h 9c")
    ok(player.send("bet/100"))
    assert "hit or stand" in player.send("double").headers[HINT]
