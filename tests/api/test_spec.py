"""Each example of the Black Jack API: its status and its whole body, with no token."""

import pytest

from tests.kit import InProcess, profile

WEAK_PASSWORD = (
    "Password must be at least 8 characters long, contain at least 1 lowercase character, "
    "1 uppercase character, 1 digit and one special character"
)


def answer(response):
    assert response.headers["Content-Type"] == "application/json"
    return response.status_code, response.json()


def card(value):
    return {"Symbol": "Spade", "Color": "Black", "Value": value, "Art": "Number"}


@pytest.fixture
def player(casino):
    player = casino.player(login=False)
    player.join(player.create())
    return player


def test_a_new_server_answers_the_examples_with_their_own_ids(tmp_path, database):
    with InProcess(tmp_path, database) as server:
        registered = server.http.post("/register", json=profile("abcd", Password="PaS$w0Rt&"))
        assert answer(registered) == (200, {"status": "ok"})
        assert registered.headers["Location"] == "/v1/player/1"
        weak = server.http.post("/register", json=profile("abcd", Password="passwort"))
        assert answer(weak) == (400, {"status": "error", "error": WEAK_PASSWORD})
        created = {"status": "ok", "data": {"table": {"Id": 1, "Name": "Tisch 1"}}, "error": None}
        assert answer(server.http.get("/player/1/createTable/Tisch 1")) == (200, created)
        assert answer(server.http.get("/player/1/join/1")) == (200, {"status": "ok"})
        assert answer(server.http.get("/player/1/bet/1")) == (200, {"status": "ok", "error": None})
        assert answer(server.http.get("/player/1/stand")) == (200, {"status": "ok"})


def test_a_sixth_player_cannot_join(casino):
    table = casino.table(players=5)
    full = {"status": "error", "error": "There are already 5 players at this table"}
    assert answer(casino.player(login=False).send(f"join/{table.id}")) == (400, full)


def test_hit_gives_the_card(player):
    player.table.script("2h 9d 3h 9c 5s")
    player.do("bet/1")
    assert answer(player.send("hit")) == (200, {"status": "ok", "data": {"card": card(5)}, "error": None})


def test_double_gives_the_card(player):
    # The example's number card is worth 1, which no card is.
    player.table.script("5h 9d 6h 9c 2s")
    player.do("bet/1")
    assert answer(player.send("double")) == (200, {"status": "ok", "data": {"card": card(2)}, "error": None})


def test_double_needs_the_coins(player):
    player.set_balance(150)
    player.table.script("5h 9d 6h 9c")
    player.do("bet/100")
    sentence = "Player cannot double down because account balance is smaller than the bet (50 < 100)"
    assert answer(player.send("double")) == (400, {"status": "error", "error": sentence})


def test_refresh_has_every_key_of_the_example(player):
    # The example's finished hand of one card cannot be dealt, so this is its shape on a real one.
    player.table.script("5h 9d 2s Tc")
    player.do("bet/500")
    hand = {
        "Cards": [{"Symbol": "Heart", "Color": "Red", "Value": 5, "Art": "Number"}, card(2)],
        "CardValue": 7,
        "Busted": False,
        "Bet": 500,
        "Id": player.id,
    }
    for finished, win in ((False, None), (True, -500)):
        status, body = answer(player.send("refresh"))
        view = body.pop("data")
        assert (status, body) == (200, {"status": "ok", "error": None})
        assert view["Finished"] is finished
        assert [{key: each[key] for key in (*hand, "WinMoney")} for each in view["Players"]] == [
            hand | {"WinMoney": win}
        ]
        player.do("stand")
