"""The admin routes, but for renaming and erasing."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from croupier.main import openapi_document
from croupier.service.live import following
from tests.conftest import DATABASES
from tests.faults.tools import NO_CLOCKS, at_once, connect, sql, via, waiting_poll
from tests.kit import PASSWORD, InProcess, Player, events, ok, profile, refused, until
from tests.operators import KEY, Operator, tables_holding
from tests.tournaments import Cup


@pytest.fixture(scope="module", params=DATABASES)
def admin(request, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    with InProcess(tmp_path_factory.mktemp("admin"), url, sandbox=True, admin_key=KEY) as server:
        yield Operator(server)
        server.audit()
    assert KEY not in server.log.read_text() and "Traceback" not in server.log.read_text()


def login(player, password=PASSWORD):
    return player.server.http.post("/login", json={"Username": player.username, "Password": password})


def test_every_route_needs_the_key_and_exists_only_with_one(admin, sqlite_casino):
    player, paths = admin.server.player(), openapi_document()["paths"]
    routes = [(method, path) for path in paths if "/admin/" in path for method in paths[path]]
    assert len(routes) == 13
    for method, template in routes:
        path = re.sub("{.*}", str(player.id), template.removeprefix("/v1"))
        send = partial(admin.server.http.request, method, path)
        assert refused(send(), 401).code == "login_required"
        assert refused(send(headers={"Authorization": f"Bearer {KEY}x"}), 401).code == "bad_token"
        assert refused(send(headers=player.headers), 403).code == "forbidden"
        absent = refused(sqlite_casino.http.request(method, path, headers={"Authorization": f"Bearer {KEY}"}), 404)
        assert absent.code == "unknown_route" and "CROUPIER_ADMIN_KEY" in absent.sentence
    with player.socket() as socket:
        assert socket.ask(Path="/admin/players")["Status"] == 403


def test_an_external_id_names_one_account_that_only_a_token_opens(admin):
    made = ok(admin.post("players", Username=" al ", ExternalId=9007199254740993))["player"]
    assert (made["Username"], made["ExternalId"], made["Balance"]) == ("al", "9007199254740993", 1000)
    assert ok(admin.post("players", username="other", externalid="9007199254740993"))["player"] == made
    assert ok(admin.get(f"players/{made['Id']}"))["player"] == made
    assert refused(admin.post("players", Username="AL", ExternalId="another")).code == "name_taken"
    player = Player(admin.server, made["Id"], "al")
    assert [refused(login(player, typed), 401).code for typed in ("", PASSWORD)] == ["bad_credentials"] * 2
    assert refused(player.get(f"/player/{player.id}"), 401).code == "login_required"
    player.token = admin.do(player, "token", key="once")["Token"]
    assert admin.do(player, "token", key="once")["Token"] == player.token != admin.do(player, "token")["Token"]
    assert not tables_holding(admin.server.database, player.token.partition(".")[2])
    player.join(player.create())
    assert [each["Bot"] for each in player.do("addBot")["Players"]] == [False, True]
    bot = Player(admin.server, player.view()["Players"][1]["Id"], "")
    body = {"Amount": 1, "Password": PASSWORD, "Username": "robot"}
    for action in ("token", "coins", "password", "rename", "ban", "unban", "erase"):
        assert refused(admin.send(bot, action, **body)).code == "is_a_bot"
        assert refused(admin.post(f"players/999999/{action}", **body), 404).code == "unknown_player"
    assert ok(admin.get("players", q=bot.id))["players"] in ([], [ok(admin.get(f"players/{player.id}"))["player"]])


def test_a_search_takes_its_text_literally_and_comes_in_pages(admin):
    ids = [admin.player(name, ExternalId=f"Forum/{name}").id for name in ("50%_off", "50xyoff", "Straße")]
    ok(admin.server.http.post("/register", json=profile("finder", Firstname="Élan", Mail="found@example.com")))

    def found(**query):
        return [each["Username"] for each in ok(admin.get("players", **query))["players"]]

    assert found(q="%") == found(q="0%_") == found(username="50%_OFF") == ["50%_off"]
    assert found(q=" STRASSE ") == found(q=ids[2], limit=1) == ["Straße"]
    assert found(q="FOUND@") == found(q="élan last") == ["finder"]
    assert found(q="E\u0301lan") == found(q="Élan  Last") == found(q="Élan\u00a0Last") == ["finder"]
    assert found(q="forum/", limit=2) + found(q="forum/", before=ids[1]) == ["Straße", "50xyoff", "50%_off"]
    assert found(q="9" * 40) == found(q="\\") == found(username="50") == []


def test_coins_go_through_the_ledger_once_within_their_limits_and_are_logged(admin):
    player = admin.player("saver")
    for _ in range(2):
        assert admin.do(player, "coins", key="prize", Amount="250", Note=" A prize ")["player"]["Balance"] == 1250
    assert refused(admin.send(player, "coins", key="prize", Amount=251, Note="A prize"), 409).code == "key_reused"
    assert refused(admin.send(player, "coins", Amount=-1251)).code == "insufficient_balance"
    assert refused(admin.send(player, "coins", Amount=10**12)).code == "too_many_coins"
    assert refused(admin.send(player, "coins", Amount=1.5)).sentence == "Amount must be a whole number"
    assert admin.do(player, "coins", Amount=-1250, Note="")["player"]["Balance"] == 0
    assert [(each["Reason"], each["Amount"]) for each in player.ledger(limit=2)] == [("Admin", -1250), ("Admin", 250)]
    log = admin.log(limit=1)
    log += admin.log(before=log[0]["Id"], limit=3)
    assert {each["PlayerId"] for each in log} == {player.id}
    assert [(each["Action"], each["Amount"], each["Note"]) for each in log] == [
        *(("coins", -1250, None), ("coins", 250, "A prize")),
        *(("token", None, None), ("create", None, None)),
    ]


def test_a_new_password_ends_every_token_and_the_bare_id(admin):
    player, trusted = admin.server.player(), admin.server.player(login=False)
    for each in (player, trusted):
        assert each.balance() == 1000
        admin.do(each, "password", key=f"reset {each.id}", Password="Another#456")
        refused(each.get(f"/player/{each.id}"), 401)
    assert refused(admin.send(player, "password", key=f"reset {player.id}", Password="Third#789"), 409)
    assert refused(login(player), 401) and ok(login(player, "Another#456"))
    assert not tables_holding(admin.server.database, "Another#456")


def test_a_ban_frees_every_seat_and_shows_only_after_the_right_password(admin):
    server = admin.server
    player, other = server.table("poker", players=2, **NO_CLOCKS["poker"]).players
    player.do("deal")
    craps, trusted = player.create("craps"), server.player(login=False)
    player.join(craps)
    player.do("bet/10")
    banned = admin.do(player, "ban")["player"]
    assert (banned["Banned"], banned["Seats"]) == (True, []) and banned["Balance"] in (998, 999)
    assert [each["Reason"] for each in craps.events() + other.table.events() if each["Type"] == "Left"] == [
        "Removed"
    ] * 2
    assert player.refused("refresh", 401).code == "bad_token"
    assert refused(login(player, "Wrong#123"), 401).code == "bad_credentials"
    assert refused(login(player), 403).code == refused(admin.send(player, "token"), 403).code == "banned"
    admin.do(trusted, "ban")
    assert trusted.refused("refresh", 403).code == "banned"
    assert not admin.do(player, "unban")["player"]["Banned"]
    assert player.refused("refresh", 401) and ok(login(player))


@pytest.mark.parametrize("action", ["ban", "password", "erase"])
def test_whoever_is_shut_out_stops_waiting_on_every_server(admin, action, tmp_path, monkeypatch):
    monkeypatch.setattr(following, "RECHECK_SECONDS", 600)
    is_alone = admin.server.database.startswith("sqlite")
    with InProcess(tmp_path, None if is_alone else admin.server.database) as second, ThreadPoolExecutor() as threads:
        server = admin.server if is_alone else second
        watched, player = admin.server.table(), via(server, admin.server.table().players[0])
        stream = events(server, f"/tables/{watched.id}/stream", player.headers)
        with stream as views, player.socket() as socket:
            next(views)
            socket.ok(Follow=watched.id)
            poll = waiting_poll(threads, player)
            admin.do(player, action, Password="Another#456")
            assert refused(poll.result(20), 401).code == "bad_token"
            assert list(views) == []
            with pytest.raises(ConnectionClosed, match="bad_token"):
                socket.push()


def test_two_servers_make_one_account_for_an_external_id(tmp_path, postgres):
    url = postgres.new_database()
    with InProcess(tmp_path, url, admin_key=KEY) as first, InProcess(tmp_path, url, admin_key=KEY) as second:
        for number in range(10):
            body = {"Username": f"racer {'x' * number}", "ExternalId": number}
            answers = at_once(*(partial(Operator(each).post, "players", **body) for each in (first, second) * 2))
            assert len({ok(answer)["player"]["Id"] for answer in answers}) == 1
        first.audit()


def win_a_round(table):
    table.script("Th 9s Td 9c")
    table.players[0].do("bet/10")
    table.players[0].do("stand")


def fill_leaderboard(database, players):
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {players})"
    columns = "username, firstname, lastname, mail, logged_in, balance, tokens, seats, left_tables, seen_at"
    values = "'filler', '', '', '', false, 0, '{}', '{}', '[]', 0, 0, 0"
    sql(database, f"{numbers} INSERT INTO players ({columns}, created_at, revision) SELECT {values} FROM n")
    sql(database, "INSERT INTO leaderboard SELECT id, '', -100, 1 FROM players WHERE username = 'filler'")


def test_a_new_season_starts_with_empty_boards(admin):
    table = admin.server.table()
    player = table.players[0]
    fill_leaderboard(admin.server.database, 2500)
    win_a_round(table)
    assert ok(player.get("/leaderboard", player=player.id))["leaderboard"][0]["Rank"] > 2500
    ok(admin.post("leaderboard/reset", key="season"))
    assert sql(admin.server.database, "SELECT * FROM leaderboard") == []
    win_a_round(table)
    ok(admin.post("leaderboard/reset", key="season"))
    for query in ({}, {"player": player.id}, {"game": "blackjack"}):
        (leader,) = ok(player.get("/leaderboard", **query))["leaderboard"]
        assert (leader["Rank"], leader["Id"], leader["Rounds"]) == (1, player.id, 1)
    assert [each["Action"] for each in admin.log()].count("reset") == 1


def test_a_reset_that_is_cut_short_is_finished_at_the_next_start(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr("croupier.service.transactions.writer._LOCK_SECONDS", 0.1)
    url = postgres.new_database()
    with InProcess(tmp_path, url, admin_key=KEY) as server, connect(url) as holder:
        fill_leaderboard(url, 5)
        holder.execute("BEGIN; SELECT * FROM leaderboard WHERE player_id = 3 FOR UPDATE")
        assert refused(Operator(server).post("leaderboard/reset"), 503).code == "outcome_unknown"
        assert ok(server.http.get("/leaderboard"))["leaderboard"] == []
        assert len(sql(url, "SELECT * FROM leaderboard")) == 3
    with InProcess(tmp_path, url):
        until(lambda: not sql(url, "SELECT * FROM leaderboard"))


def test_registration_and_refills_can_be_turned_off(tmp_path):
    with InProcess(tmp_path, admin_key=KEY, registration="closed", refill="off", auth="open") as server:
        assert refused(server.http.post("/register", json=profile("stranger")), 403).code == "registration_closed"
        player = Operator(server).player("invited")
        assert player.refused("refill", 403).code == "refill_off"
        # Not even this mode takes an account with no password on trust.
        assert refused(server.http.get(f"/player/{player.id}"), 401).code == "login_required"
        assert ok(login(Operator(server).player("trusted", Password=PASSWORD)))
        assert "/v1/admin/log" in json.loads(server.http.get(f"{server.url}/openapi.json").text)["paths"]


@pytest.mark.parametrize("removal", ["ban", "erase"])
def test_a_table_is_not_handed_to_a_member_who_can_no_longer_log_in(admin, removal):
    host, member = admin.server.player(), admin.server.player()
    table = host.create("craps", access="private")
    member.join(table, code=host.join(table)["Code"])
    admin.do(member, removal)
    post = partial(admin.server.http.post, headers=host.headers)
    assert refused(post(f"/tables/{table.id}/host/{member.id}")).code == "bad_target"
    assert ok(post(f"/tables/{table.id}/kick/{member.id}"))["HostId"] == host.id


@pytest.mark.parametrize("action", ["ban", "erase"])
def test_whoever_is_shut_out_is_withdrawn_before_a_start_and_blinded_away_after_it(admin, action):
    running, waiting = Cup(admin.server, 3), Cup(admin.server, 1, entrants=3)
    player = running.players[1]
    player.do(f"enter/{waiting.id}")
    admin.do(player, action)
    assert ok(admin.get(f"players/{player.id}"))["player"]["Balance"] == 900
    assert [each["Id"] for each in waiting.view()["Entrants"]] == [waiting.host.id]
    running.host.do("deal")
    while mover := running.host.view()["ToAct"]:
        assert mover != player.id
        next(each for each in running.players if each.id == mover).do("fold")
    assert running.each("Place") == [None] * 3


def test_the_key_cancels_a_tournament_that_its_host_keeps_paused(admin):
    cup = Cup(admin.server, 4, seats=2, access="private")
    ok(admin.server.http.post(f"/tables/{cup.tables()[0].id}/pause", headers=cup.host.headers))
    for _ in range(2):
        assert ok(admin.post(f"tournaments/{cup.id}/cancel", key="stalled"))["tournament"]["Status"] == "Cancelled"
    assert [player.balance() for player in cup.players] == [1000] * 4
    assert [each["Note"] for each in admin.log() if each["Action"] == "cancel"] == [f"Tournament {cup.id}"]
    assert refused(admin.post("tournaments/987654/cancel"), 404).code == "unknown_tournament"


def test_a_ban_does_not_wait_on_a_held_tournament_which_still_starts_without_the_player(
    tmp_path, postgres, monkeypatch
):
    monkeypatch.setattr("croupier.service.transactions.writer._LOCK_SECONDS", 0.3)
    with InProcess(tmp_path, postgres.new_database(), admin_key=KEY) as server:
        admin, cup = Operator(server), Cup(server, 3, entrants=4)
        with connect(server.database) as holder:
            holder.execute("BEGIN; SELECT FROM tournaments FOR UPDATE")
            assert admin.do(cup.players[2], "ban")["player"]["Banned"]
        assert len(cup.host.do(f"startTournament/{cup.id}")["tournament"]["Entrants"]) == 2
        assert ok(admin.get(f"players/{cup.players[2].id}"))["player"]["Balance"] == 1000
        server.audit()
