"""Every route, by HTTP and by the socket, as everyone who might ask about a private table or tournament."""

import json
import re
from contextlib import ExitStack
from functools import cache
from itertools import count

import pytest

from tests.kit import PASSWORD, ROOT, InProcess, Player, ok, profile

DOCUMENT = json.loads((ROOT / "openapi/openapi.json").read_text())
KEY, NAME, CHAT, UNKNOWN = "an-admin-key-of-24-letters", "Hideout", "Whispered", 987654321
OUTSIDERS = ("visitor", "stranger", "kicked")
ROLES = (*OUTSIDERS, "member", "host", "admin")
TAKEN = "accepted, or refused by the rules"

# What each role gets, in the order of ROLES. Under /player/, a visitor and the admin name the member.
READ = (404, 404, 404, 200, 200, 200)
AS_HOST = (401, 404, 404, 403, 200, 200)
CHATTING = (401, 404, 404, 200, 200, 200)
JOINING = (401, 404, 404, 200, 200, 403)
AT_SEAT = (401, 400, 400, TAKEN, TAKEN, 403)
BOTS = (401, 404, 404, 403, TAKEN, 403)
OWN = (401, TAKEN, TAKEN, TAKEN, TAKEN, 403)
WITH_TOKEN = (401, 200, 200, 200, 200, 401)
PUBLIC = (200,) * 6
ADMIN = (401, 403, 403, 403, 403, 200)
WRONG_PASSWORD = (401, 401, 401, 401, 401, 403)
ENTERING = (401, 404, 404, TAKEN, TAKEN, 403)


def under(prefix, routes):
    return [f"{prefix}/{route}" if route != "." else prefix for route in routes.split()]


def in_every_game(routes):
    return [path for game in ("", "/craps", "/poker") for path in under(f"/v1/player/{{playerid}}{game}", routes)]


ENTRIES = {
    READ: [
        *under("/v1/tables/{tableid}", ". stream events events/stream rounds standings export"),
        *under("/v1/rounds/{roundid}", ". phh"),
        "/v1/tournaments/{tournamentid}",
    ],
    AS_HOST: [
        *under("/v1/tables/{tableid}", "pause resume close newCode"),
        *under("/v1/tables/{tableid}", "kick/{playerid} unban/{playerid} host/{playerid}"),
        *under("/v1/tables/{tableid}", "mute/{playerid} unmute/{playerid}"),
    ],
    CHATTING: ["/v1/tables/{tableid}/chat"],
    JOINING: in_every_game("join/{tableid}"),
    AT_SEAT: [
        *in_every_game("refresh stream leave bet/{coins}"),
        *under("/v1/player/{playerid}", "hit stand double split insurance noInsurance surrender"),
        *under("/v1/player/{playerid}/craps", "remove/{betid} passDice roll"),
        *under("/v1/player/{playerid}/poker", "deal check call raise/{coins} allIn fold sitOut sitIn topUp/{coins}"),
        "/v1/player/{playerid}/poker/show",
    ],
    ENTERING: under("/v1/player/{playerid}/poker", "enter/{tournamentid} withdraw/{tournamentid}"),
    BOTS: [
        *in_every_game("addBot removeBot/{botid}"),
        *under("/v1/player/{playerid}/poker", "startTournament/{tournamentid} cancelTournament/{tournamentid}"),
        *under("/v1/player/{playerid}/poker", "addTournamentBot/{tournamentid}"),
        *under("/v1/player/{playerid}/poker", "removeTournamentBot/{tournamentid}/{botid}"),
    ],
    OWN: [
        *in_every_game("createTable/{tablename}"),
        *under("/v1/player/{playerid}", ". ledger refill rounds stats poker/createTournament/{name}"),
    ],
    WRONG_PASSWORD: under("/v1/player/{playerid}", "password erase"),
    WITH_TOKEN: under("/v1", "logout ticket"),
    PUBLIC: [
        *under("/v1", "register login games tables tournaments leaderboard players/{username}"),
        *under("", "healthz readyz metrics"),
        # A sandbox has no secrets: anyone may choose its cards.
        *under("/v1/sandbox", "tables/{tableid}/script players/{playerid}/balance clock"),
    ],
    ADMIN: [
        *under("/v1/admin", "players log leaderboard/reset tournaments/{tournamentid}/cancel"),
        *under("/v1/admin/players/{playerid}", ". token coins password rename ban unban erase"),
    ],
}
EXPECTED = {path: statuses for statuses, paths in ENTRIES.items() for path in paths}
_numbers = count(1)


def test_every_route_has_an_entry():
    assert sorted(EXPECTED) == sorted(DOCUMENT["paths"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("private"), sandbox=True, admin_key=KEY) as started:
        yield started
        started.audit()
        assert KEY not in started.log.read_text()


class Scene:
    """A private table with a finished round and some chat, and one person in each role."""

    def __init__(self, server, game):
        self.server = server
        host, member, kicked, stranger = [server.player() for _ in range(4)]
        self.table = table = host.create(game, NAME, access="private", turnSeconds=0)
        self.code = ok(host.get(f"/tables/{table.id}"))["Code"]
        host.join(table)
        for step in {"blackjack": ["bet/10", "stand"], "craps": ["bet/10", "roll"], "poker": []}[game]:
            host.do(step)
        for player in (member, kicked):
            player.join(table, code=self.code)
        if game == "poker":
            host.do("deal")
            for player in (kicked, member):
                player.do("leave")
            member.join(table)
        for action, body in ((f"kick/{kicked.id}", None), ("chat", {"Text": CHAT})):
            ok(server.http.post(f"/tables/{table.id}/{action}", json=body, headers=host.headers))
        (self.round,) = [each["Id"] for each in ok(host.get(f"/tables/{table.id}/rounds"))["rounds"]]
        visitor, admin = Player(server, member.id, ""), Player(server, member.id, "")
        admin.token = KEY
        self.cast = dict(zip(ROLES, (visitor, stranger, kicked, member, host, admin), strict=True))
        self.member = member
        self.tournament, self.tournament_code = None, self.code

    def open_tournament(self):
        """A private one, which the member has entered, and from which the kicked player has withdrawn."""
        created = self.cast["host"].do(f"createTournament/{NAME}", access="private", turnSeconds=0)["tournament"]
        self.tournament, self.tournament_code = created["Id"], created["Code"]
        for role in ("host", "member", "kicked"):
            self.cast[role].do(f"enter/{self.tournament}", code=self.tournament_code)
        self.cast["kicked"].do(f"withdraw/{self.tournament}")

    def request(self, path, operation, role, table, round_id, tournament=None):
        """The URL and the body."""
        own = self.cast[role].id if path.startswith("/v1/player/") else self.member.id
        values = {"tableid": table, "roundid": round_id, "playerid": own, "botid": own, "coins": 10, "betid": 1}
        values |= {"tournamentid": tournament, "name": "Other"}
        url = path.format(**values, tablename="Other", username=self.cast["stranger"].username)
        if any(each["name"] == "table" for each in operation["parameters"]) and "tableid" not in path:
            url += f"?table={table}"
        bodies = {
            "register": profile(f"newcomer{next(_numbers)}"),
            "login": {"Username": self.cast["stranger"].username, "Password": PASSWORD},
            "password": {"Password": "Wrong#123", "NewPassword": PASSWORD},
            "erase": {"Password": "Wrong#123"},
            "script": {"Cards": ["As"]},
        }
        anything = {"Text": "hi", "Balance": 500, "Seconds": 0, "Amount": 5, "Username": f"renamed{next(_numbers)}"}
        return url, bodies.get(path.rpartition("/")[2], anything) if "requestBody" in operation else None


shared_scene = cache(Scene)


def by_http(scene, _sockets, role, method, url, body):
    headers = scene.cast[role].headers
    with scene.server.http.stream(method, scene.server.url + url, json=body, headers=headers) as answer:
        is_endless = answer.headers["Content-Type"].startswith("text/event-stream")
        text = "" if is_endless else answer.read().decode()
    return answer.status_code, answer.headers.get("X-Error-Code"), f"{sorted(answer.headers)} {text}"


def by_socket(_scene, sockets, role, _method, url, body):
    answer = sockets[role].ask(Path=url, Body=body)
    return answer["Status"], answer["Code"], json.dumps(answer["Body"])


def is_on_the_socket(path, method, operation):
    is_json = "application/json" in operation["responses"]["200"]["content"]
    return is_json and path.startswith("/v1/") and (method == "get" or path.startswith("/v1/tables/"))


@pytest.mark.parametrize("path", sorted(EXPECTED))
def test_each_role_gets_its_due_and_an_outsider_learns_nothing(server, path):
    game = next((game for game in ("craps", "poker") if f"/{game}/" in path), None)
    game = game or ("blackjack" if path.startswith("/v1/player/") else "poker")
    operations = DOCUMENT["paths"][path]
    ways = [(by_http, method) for method in operations]
    ways += [(by_socket, method) for method in operations if is_on_the_socket(path, method, operations[method])][:1]
    for ask, method in ways:
        is_used_up = EXPECTED[path] in (AS_HOST, WITH_TOKEN) or path.endswith(("leave", "ban", "erase", "password"))
        is_about_tournaments = "tournament" in path.lower()
        scene = Scene(server, game) if is_used_up or is_about_tournaments else shared_scene(server, game)
        if is_about_tournaments:
            scene.open_tournament()
        with ExitStack() as stack:
            sockets = {role: stack.enter_context(scene.cast[role].socket()) for role in ROLES if ask is by_socket}
            for role, expected in zip(ROLES, EXPECTED[path], strict=True):
                if (role, EXPECTED[path]) == ("admin", AS_HOST) and "{playerid}" in path:
                    # The host has just done this to the member.
                    scene.member.join(scene.table, code=scene.code)
                request = scene.request(path, operations[method], role, scene.table.id, scene.round, scene.tournament)
                status, code, text = ask(scene, sockets, role, method, *request)
                where = (ask.__name__, method, role, code, text)
                assert status == expected or (expected == TAKEN and status in (200, 400) and code != "no_seat"), where
                if role in OUTSIDERS:
                    assert not re.search(f"{NAME}|{CHAT}|{scene.code}|{scene.tournament_code}", text), where
                other = scene.request(path, operations[method], role, UNKNOWN, UNKNOWN, UNKNOWN)
                if role in OUTSIDERS and other[0] != request[0] and "/sandbox/" not in path:
                    known = scene.round if "roundid" in path else scene.tournament or scene.table.id
                    *same, about_unknown = ask(scene, sockets, role, method, *other)
                    assert (*same, about_unknown.replace(str(UNKNOWN), str(known))) == (status, code, text), where


def test_the_code_opens_every_read_and_a_wrong_one_opens_none(server):
    scene = Scene(server, "poker")
    scene.open_tournament()
    for path in ENTRIES[READ]:
        ids = scene.table.id, scene.round, scene.tournament
        url, _ = scene.request(path, DOCUMENT["paths"][path]["get"], "visitor", *ids)
        right = scene.tournament_code if "tournamentid" in path else scene.code
        for code, status in ((right, 200), (right[:-1], 404), ("", 404), ("%C3%A9", 404)):
            assert by_http(scene, None, "visitor", "get", f"{url}?code={code}", None)[0] == status, (path, code)


def test_a_private_tournament_has_private_tables(server):
    scene = Scene(server, "poker")
    scene.open_tournament()
    (table,) = scene.cast["host"].do(f"startTournament/{scene.tournament}")["tournament"]["TableIds"]
    view = scene.member.do("deal", table=table)
    scene.cast["host" if view["ToAct"] != scene.member.id else "member"].do("fold", table=table)
    for path in ENTRIES[READ]:
        url, _ = scene.request(path, DOCUMENT["paths"][path]["get"], "host", table, view["RoundId"], scene.tournament)
        assert tuple(by_http(scene, None, role, "get", url, None)[0] for role in ROLES) == READ, path
        assert by_http(scene, None, "visitor", "get", f"{url}?code={scene.tournament_code}", None)[0] == 200, path
    for role in ("stranger", "kicked", "member", "host"):
        mine = ok(scene.cast[role].get("/tournaments", mine=True))["tournaments"]
        assert [each["Code"] for each in mine] == [scene.tournament_code] * (role not in OUTSIDERS)


def test_only_insiders_can_follow_and_a_kick_ends_it(server):
    scene = Scene(server, "craps")
    table = scene.table.id
    for role, status in zip(ROLES, READ, strict=True):
        with scene.cast[role].socket() as socket:
            for after in (None, 0, 10**6):
                answer, about_unknown = (socket.ask(Follow=each, After=after) for each in (table, UNKNOWN))
                assert answer["Status"] == (410 if status == 200 and after else status)
                if role in OUTSIDERS:
                    assert answer["Body"]["error"] == about_unknown["Body"]["error"].replace(str(UNKNOWN), str(table))
    with scene.member.socket() as socket, scene.cast["host"].socket() as hosts_socket:
        seq = socket.ok(Follow=table)["Seq"]
        poll = socket.send(Path=f"/tables/{table}/events?after={seq}&wait=20")
        hosts_socket.ok(Path=f"/tables/{table}/kick/{scene.member.id}")
        assert socket.answer().items() >= {"Id": poll, "Code": "unknown_table"}.items()
        assert socket.push()["Ended"] == "unknown_table"


def test_the_lobby_does_not_tell_a_private_table_from_an_unknown_one(server):
    server.table()
    table = Scene(server, "blackjack").table
    for before in (table.id, UNKNOWN):
        assert ok(server.http.get("/tables", params={"sort": "active", "before": before}))["tables"] == []
    assert ok(server.http.get("/tables", params={"q": NAME}))["tables"] == []
