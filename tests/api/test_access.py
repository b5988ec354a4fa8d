"""Tokens, and when an id alone is enough."""

import pytest

from croupier.api.auth.locality import why_not_local
from tests.kit import PASSWORD, InProcess, Player, Server, ok, profile, refused

DAY = 24 * 60 * 60


def stranger(player):
    """Someone who knows the player's id and nothing else."""
    return Player(player.server, player.id, player.username)


def test_a_wrong_name_and_a_wrong_password_look_the_same(casino):
    name = casino.player().username
    wrong_password = refused(casino.http.post("/login", json={"Username": name, "Password": "Wrong#123"}), 401)
    assert refused(casino.http.post("/login", json={"Username": "nobody", "Password": PASSWORD}), 401) == wrong_password


def test_an_id_is_enough_until_the_first_login(casino):
    player = casino.player(login=False)
    assert ok(player.get(f"/player/{player.id}"))["player"] == {
        "Id": player.id,
        "Username": player.username,
        "Balance": 1000,
        "Seats": [],
    }
    player.login()
    assert ok(player.get(f"/player/{player.id}"))["player"]["Mail"] == "player@example.com"
    ok(casino.http.post("/logout", headers=player.headers))
    for action in ("ledger", "createTable/x"):
        sentence = stranger(player).refused(action, 401).sentence
        assert "logged in before" in sentence and "/v1/login" in sentence and "--auth open" in sentence


@pytest.mark.parametrize(
    ("headers", "condition"),
    [
        ({"Host": "example.com"}, "Host"),
        ({"Host": "localhost.example.com"}, "Host"),
        ({"Origin": "https://example.com"}, "Origin"),
        ({"Origin": "http://localhost.example.com"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"X-Forwarded-For": "127.0.0.1"}, "forwarding"),
        ({"Forwarded": "for=127.0.0.1"}, "forwarding"),
        ({"X-Real-IP": "127.0.0.1"}, "forwarding"),
        ({"Sec-Fetch-Site": "cross-site"}, "Sec-Fetch-Site"),
    ],
)
def test_an_id_is_not_enough_from_elsewhere(casino, headers, condition):
    player = casino.player(login=False)
    assert condition in player.refused("createTable/x", 401, headers).sentence
    player.login()
    player.do("createTable/x", headers)


def test_a_page_on_this_machine_is_local(casino):
    headers = {"Host": "[::1]:54540", "Origin": "http://localhost:3000", "Sec-Fetch-Site": "cross-site"}
    assert casino.player(login=False).do("createTable/x", headers)["table"]["Name"] == "x"


def test_only_a_loopback_peer_is_local():
    host = {b"host": b"localhost"}
    assert [why_not_local(peer, host) for peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1")] == [None] * 3
    assert all("loopback" in why_not_local(peer, host) for peer in ("192.0.2.1", "2001:db8::1", ""))


def test_nobody_folds_another_players_hand(casino):
    table = casino.table("poker", 2, autoDealSeconds=0)
    before = table.players[0].do("deal")
    mover, other = sorted(table.players, key=lambda player: player.id != before["ToAct"])
    for spelling in ("poker/fold", "POKER/fold/", "%70oker/fold", "poker/refresh", "poker/stream"):
        refused(other.get(f"/player/{mover.id}/{spelling}"), 403)
        refused(casino.http.get(f"/player/{mover.id}/{spelling}"), 401)
    assert table.view()["Version"] == before["Version"]


def test_poker_always_needs_a_token(casino):
    player = casino.player(login=False)
    for spelling in ("poker", "Poker", "%70oker"):
        assert "poker" in player.refused(f"{spelling}/createTable/x", 401).sentence


@pytest.mark.parametrize("header", ["Bearer", "Bearer nonsense", "Bearer 1.abc", "Basic YTpi", f"Bearer {10**40}.a"])
def test_a_token_that_is_sent_is_checked(casino, header):
    player, headers = casino.player(login=False), {"Authorization": header}
    for path in (player.path("refresh"), player.path("refill"), "/tables", "/leaderboard", "/rounds/1"):
        assert refused(casino.http.get(path, headers=headers), 401).code == "bad_token"
    ok(casino.http.post("/login", json={"Username": player.username, "Password": PASSWORD}, headers=headers))
    ok(casino.http.post("/sandbox/clock", json={"Seconds": 0}, headers=headers))


def test_logging_out_revokes_that_token_alone(casino):
    player = casino.player()
    elsewhere = stranger(player)
    elsewhere.login()
    ok(casino.http.post("/logout", headers=player.headers))
    player.refused("ledger", 401)
    player.refused("createTable/x", 401)
    refused(casino.http.post("/logout"), 401)
    assert elsewhere.balance() == 1000


def test_a_token_lasts_thirty_days(casino):
    player = casino.player()
    casino.skip(30 * DAY - 600)
    assert player.balance() == 1000
    casino.skip(601)
    assert player.refused("ledger", 401).code == "bad_token"


def test_a_new_password_revokes_the_other_tokens(casino):
    player = casino.player()
    elsewhere = stranger(player)
    elsewhere.login()

    def change(old, new, **headers):
        body = {"Password": old, "NewPassword": new}
        return casino.http.post(player.path("password"), json=body, headers=player.headers | headers)

    refused(change("Wrong#123", "Changed#123"), 401)
    assert "NewPassword must be at least 8" in refused(change(PASSWORD, "weak")).sentence
    assert elsewhere.balance() == 1000
    for _ in range(2):
        ok(change(PASSWORD, "Changed#123", **{"Idempotency-Key": "once"}))
    elsewhere.refused("ledger", 401)
    assert player.balance() == 1000
    refused(casino.http.post("/login", json={"Username": player.username, "Password": PASSWORD}), 401)
    elsewhere.login("Changed#123")


def test_auth_required_takes_no_id_on_trust(tmp_path):
    with InProcess(tmp_path, auth="required") as server:
        assert "--auth required" in server.player(login=False).refused("createTable/x", 401).sentence
        assert server.player().do("createTable/x")["table"]["Id"] == 1
        assert "--sandbox" in refused(server.http.post("/sandbox/clock", json={"Seconds": 1}), 404).sentence


@pytest.mark.slow
def test_auth_open_takes_any_id_but_a_bots_and_warns(tmp_path):
    with Server(tmp_path, auth="open", starting_coins=500) as server:
        player = stranger(server.player())
        player.join(player.create("poker"))
        view = player.do("addBot", {"Host": "example.com"})
        assert view["You"]["Balance"] == 300
        assert "Mail" not in ok(player.get(f"/player/{player.id}"))["player"]
        for action in ("poker/refresh", "poker/leave", "ledger"):
            refused(server.http.get(f"/player/{view['Players'][1]['Id']}/{action}"), 403)
        assert "--auth open" in server.log.read_text()


@pytest.mark.slow
def test_passwords_and_tokens_are_stored_only_as_hashes(tmp_path):
    with Server(tmp_path) as server:
        token = server.player().token
        ok(server.http.post("/register", json=profile("second")))
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"$argon2id$v=19$m=19456,t=2,p=1$" in stored
    assert PASSWORD.encode() not in stored and token.partition(".")[2].encode() not in stored
